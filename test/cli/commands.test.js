import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { file, lines, records, succeeded, urikit } from "./support.js";

test("parse shows an empty component and leaves out an absent one", () => {
  expect(urikit(["parse", "app://h/a?"])).toEqual(
    succeeded("href    app://h/a?", "scheme  app", "host    h", "path    /a", 'query   ""'),
  );
});

test("parse --json tells absent from empty", () => {
  const [record] = records(urikit(["parse", "--json", "--standard", "rfc3986", "/a#"]).stdout);
  expect(record).toMatchObject({ href: "/a#", standard: "rfc3986", host: null, query: null, fragment: "" });
});

test("parse --get prints one line for each row", () => {
  const input = lines("https://a.example/?id=%C3%A9", "N/A", "https://b.example/");
  expect(urikit(["parse", "--get", "{host} {query:id}"], input).stdout).toBe(lines("a.example é", "", "b.example "));
});

test("resolve goes both ways", () => {
  const base = ["--base", "https://example.com/docs/"];
  expect(urikit(["resolve", ...base, "../a b"])).toEqual(succeeded("https://example.com/a%20b"));
  expect(urikit(["resolve", ...base, "--relative", "https://example.com/docs/x"])).toEqual(succeeded("x"));
});

test("normalize takes a standard and a level", () => {
  const args = ["normalize", "--standard", "rfc3987", "--level", "syntax", "HTTP://H:80/é/%7e"];
  expect(urikit(args)).toEqual(succeeded("http://h:80/é/~"));
});

test("dedupe keeps the first spelling across files, or prints normal forms", () => {
  const files = [file("a.txt", "HTTP://h/é\n"), file("b.txt", "http://h/%c3%a9\nhttp://h/%E9\n")];
  expect(urikit(["dedupe", ...files])).toEqual(succeeded("HTTP://h/é", "http://h/%E9"));
  expect(urikit(["dedupe", "--normalized", ...files])).toEqual(succeeded("http://h/%C3%A9", "http://h/%E9"));
});

test("dedupe cleans the example list", () => {
  const { status, stdout } = urikit(["dedupe", fileURLToPath(new URL("../../examples/links.txt", import.meta.url))]);
  expect([status, stdout.match(/\n/g).length]).toEqual([0, 10]);
});
