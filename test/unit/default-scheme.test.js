import * as urikit from "urikit";
import { surt } from "urikit/crawl";
import { display } from "urikit/display";
import { keyOf } from "urikit/lists";
import * as rfc from "urikit/rfc";
import { describe, expect, it } from "vitest";

const { agreedHost, check, compareStandards, explain, fix, parse, relativize, toIri, toUri, tryNormalize } = urikit;
const https = { defaultScheme: "https" };

describe("defaultScheme", () => {
  it.each([
    ["example.com", "https://example.com/"],
    ["example.com:8080/a", "https://example.com:8080/a"],
    ["example.com?a=b@c", "https://example.com/?a=b@c"],
    ["localhost:3000", "https://localhost:3000/"],
    ["192.0.2.1:81", "https://192.0.2.1:81/"],
    ["[::1]/a", "https://[::1]/a"],
    ["bücher.example", "https://xn--bcher-kva.example/"],
    ["//host", "https://host/"],
    ["  example.com \n", "https://example.com/"],
    [" //host/a", "https://host/a"],
    ["README.md", "https://readme.md/"],
    ["http://example.com", "http://example.com/"],
    ["mailto:a@example.com", "mailto:a@example.com"],
    ["tel:112", "tel:112"],
    ["com.example.app:/a", "com.example.app:/a"],
    ["163.com/a", "https://163.com/a"],
    ["1.2.example", "https://1.2.example/"],
    ...["3.14", "1.2.3", "01.02.2024", "1.5.", "10.1000/182", "2.0/index.html", "12.30:45"].map((text) => [text, null]),
    ...["user@example.com", "N/A", "host", "/a.b", "./a.b", "", " ", "a b.c", '"a.com"', "“a.com”"].map((text) => [
      text,
      null,
    ]),
  ])("reads %j as %j, and so do the lists", (input, normal) => {
    expect(tryNormalize(input, https)).toBe(normal);
    expect(keyOf(input, https)).toBe(normal);
  });

  it.each([
    ["page.html", "https://page.html/"],
    ["//host/a", "https://host/a"],
    ["./page.html", "http://example.org/d/page.html"],
    ["page", "http://example.org/d/page"],
  ])("comes before a base for %j, as in the lists", (input, href) => {
    const options = { ...https, base: "http://example.org/d/" };
    expect([parse(input, options).href, keyOf(input, options)]).toEqual([href, href]);
  });

  describe.each([
    ["urikit", urikit],
    ["urikit/rfc", rfc],
  ])("in %s", (_, entry) => {
    const names = "parse tryParse isValid check normalize tryNormalize toUri toIri".split(" ");

    it.each(names)("gives %s what the full URL gives", (name) => {
      const options = { ...https, absolute: true, strict: true };
      expect(entry[name]("example.com:8080/%C3%A9", options)).toEqual(entry[name]("https://example.com:8080/%C3%A9"));
    });

    it("serves the functions of two identifiers", () => {
      expect(entry.equivalent("example.com", "https://example.com/", https)).toBe(true);
      expect(entry.resolve("example.com/a", "http://example.org/", https)).toBe("https://example.com/a");
      expect(entry.relativize("example.com:81/a/b", "https://example.com:81/a/", https)).toBe("b");
    });

    it.each(["https://", "https:", "", "a b", 1, true, null, ["https"]])(
      "refuses the value %j, needed or not",
      (defaultScheme) => {
        for (const name of [...names, "fix", "explain"]) {
          expect(() => entry[name]("https://example.com/", { defaultScheme })).toThrow(
            "defaultScheme must be a scheme",
          );
        }
      },
    );
  });

  it("refuses a bad value in the lists", () => {
    expect(() => keyOf("https://example.com/", { defaultScheme: "https://" })).toThrow("defaultScheme must be");
  });

  it("serves the functions that take only some options", () => {
    expect(agreedHost("Example.com:8080/a", https)).toBe("example.com");
    expect(agreedHost("a.example\\b.example", https)).toBe(null);
    expect(display("xn--bcher-kva.example", https)).toBe("https://bücher.example/");
    expect(surt("www.example.com/a", https)).toBe("com,example)/a");
    expect(toUri("bücher.example/é", { ...https, idna: true })).toBe("https://xn--bcher-kva.example/%C3%A9");
    expect(toIri("example.com/%C3%A9", https)).toBe("https://example.com/é");
    expect(relativize("example.org:81/a", "https://example.com/", https)).toBe("//example.org:81/a");
    const { readings } = compareStandards("example.com/a", { ...https, standards: ["whatwg", "rfc2396"] });
    expect(readings.map(({ components }) => components.host)).toEqual(["example.com", "example.com"]);
  });

  it("is a step of explain", () => {
    expect(explain("Example.com/", { ...https, base: "http://example.org/" }).steps).toEqual([
      { rule: "add-default-scheme", before: "Example.com/", after: "https://Example.com/" },
      { rule: "lowercase-host", before: "https://Example.com/", after: "https://example.com/" },
    ]);
  });

  it.each([
    ["example.com/a b", "rfc3986", [" "]],
    ["  example.com/a|b", "rfc3986", ["  ", "|"]],
    [" //example.com/a b", "whatwg", [" ", " "]],
    ["example.com:99999/", "whatwg", ["99999"]],
    ["аррӏе.com:99999", "whatwg", ["99999", "аррӏе.com"]],
  ])("places the problems of %j in that text", (input, standard, spans) => {
    expect(check(input, { ...https, standard }).map(({ start, end }) => input.slice(start, end))).toEqual(spans);
  });

  it("places an error and a fix in the text as typed", () => {
    const input = "example.com:99999";
    expect(() => parse(input, https)).toThrow(expect.objectContaining({ input, start: 12, end: 17 }));
    expect(fix(" <example.com/a b> ", { ...https, standard: "rfc3986" })).toBe("example.com/a%20b");
  });

  it("does not count towards maxLength", () => {
    expect(agreedHost("example.com", { ...https, maxLength: 11 })).toBe("example.com");
    expect(check("example.com", { ...https, maxLength: 10 })).toMatchObject([{ code: "too-long", start: 10, end: 11 }]);
  });
});
