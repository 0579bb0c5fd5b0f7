import { spawnSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { file, folder, lines, MAIN, records, succeeded, urikit } from "./support.js";

describe("a list as people save it", () => {
  const [a, b] = ["https://example.com/é", "https://example.com/b"];

  test.each([
    ["a byte order mark", `\uFEFF${a}\n${b}\n`],
    ["CRLF", `${a}\r\n${b}\r\n`],
    ["CR alone", `${a}\r${b}\r`],
    ["blank lines", `\n${a}\n \n\n${b}\n\n`],
    ["stray spaces", `  ${a}\t\n\u00A0${b} \n`],
    ["no final newline", `${a}\n${b}`],
  ])("with %s gives the clean list's result", (_, content) => {
    expect(urikit(["dedupe", file("list.txt", content)])).toEqual(succeeded(a, b));
  });

  test("keeps its line numbers when CRLF and characters straddle chunks", () => {
    const { stderr } = urikit(["dedupe", file("long.txt", `${"https://example.com/éé\r\n".repeat(40_000)}N/A`)]);
    expect(stderr).toMatch(/^long\.txt:40001:1: /);
  });

  test.each([
    ["utf-16le", 2, Buffer.from("https://example.com/日本\r\n", "utf16le")],
    ["shift_jis", 1, Buffer.from("https://example.com/\x93\xFA\x96\x7B\n", "latin1")],
  ])("in %s is refused, until --encoding names it", (encoding, status, bytes) => {
    const refused = urikit(["dedupe", file("legacy.txt", bytes)]);
    expect(refused).toMatchObject({ status, stderr: expect.stringMatching(/legacy\.txt.*--encoding/) });
    expect(urikit(["dedupe", "legacy.txt", "--encoding", encoding])).toEqual(succeeded("https://example.com/日本"));
  });
});

describe("an invalid row", () => {
  const list = lines("HTTP://a.example", "  http://user:secret@b.example:8o/", "http://c.example");

  test("is kept and named by line and column, without its password", () => {
    expect(urikit(["normalize"], list)).toEqual({
      status: 1,
      stdout: lines("http://a.example/", "http://user:secret@b.example:8o/", "http://c.example/"),
      stderr: "<stdin>:2:32: port-invalid: the port may hold only digits\n",
    });
  });

  test.each([
    ["keep", 3],
    ["drop", 2],
  ])("under --invalid %s is no failure", (choice, count) => {
    const { status, stdout } = urikit(["dedupe", "--invalid", choice], list);
    expect([status, stdout.match(/\n/g).length]).toEqual([0, count]);
  });

  test("is a record with an error in JSON", () => {
    expect(records(urikit(["normalize", "--json"], list).stdout)[1]).toMatchObject({
      line: 2,
      error: { code: "port-invalid", start: 29, end: 31 },
    });
  });

  test("that names a file suggests -f", () => {
    expect(urikit(["normalize", file("links.txt", "")]).stderr).toContain("-f links.txt");
  });
});

test.each([
  [["dedupe", "missing.txt"], "missing.txt: no such file"],
  [["dedupe", "."], "directory"],
  [["dedupe", "--encoding", "utf-9"], "utf-9"],
  [["parse", "--standard", "rfc3968", "a:"], 'did you mean "rfc39'],
  [["parse", "--get", "{hots}", "a:"], 'did you mean "host"'],
  [["count", "--by", "domain"], 'unknown choice "domain"; choose from url, surt, host, site,'],
  [["normalize", "--rule", "dropFragment", "a:"], 'did you mean "drop-fragment"'],
  [["normalize", "--rule", "lowercase-path", "a:"], "sort-query, decode-entities, unwrap,"],
  [["resolve", "a"], "--base"],
  [["resolve", "--base", "docs/", "a"], "--base: missing-scheme"],
  [["normalize", "--level", "all"], "syntax, scheme"],
  [["normalise"], "normalize"],
])("urikit %j exits 2 with a message and no stack trace", (args, message) => {
  const { status, stderr } = urikit(args);
  expect(status).toBe(2);
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test("--default-scheme goes only before a host", () => {
  const input = lines("example.com/a", "example.com:8080", "//cdn.example/x", "tel:+112", "N/A");
  expect(urikit(["normalize", "--default-scheme", "https"], input).stdout).toBe(
    lines("https://example.com/a", "https://example.com:8080/", "https://cdn.example/x", "tel:+112", "N/A"),
  );
});

test("a closed pipe ends the run quietly", () => {
  file("many.txt", "https://example.com/\n".repeat(100_000));
  const script = 'set -o pipefail; "$0" "$1" normalize -f many.txt | head -1';
  const result = spawnSync("bash", ["-c", script, process.execPath, MAIN], { cwd: folder, encoding: "utf8" });
  expect(result).toMatchObject(succeeded("https://example.com/"));
});

test("decoded controls are escaped for the reader", () => {
  expect(urikit(["parse", "--get", "{query:q}", "http://h/?q=%1B[2J%E2%80%AE"])).toEqual(
    succeeded("\\u001B[2J\\u202E"),
  );
});

test.each([
  [["check", "https://u:SEC#RET@h/"]],
  [["check", "postgres://u:SEC/RET@h/db"]],
  [["check", "--standard", "rfc3986", "https://u:SEC@RET@h/"]],
  [["dedupe", "http://u:SECRET@h/"]],
  [["http://u:SECRET@h/"]],
  [["dedupe", "--format", "csv", "--column", "3"], "http://u:SECRET@h/,x\nhttp://h/,y\n"],
])("urikit %j shows no password", (args, input) => {
  const { stdout, stderr } = urikit(args, input);
  expect(stdout + stderr).toMatch(/u:\*+@/);
  expect(stdout + stderr).not.toMatch(/SEC|RET/);
});

test("a port and a later address are no password", () => {
  expect(urikit(["check", "http://h:8080/a b@c"]).stdout).toContain("http://h:8080/a b@c");
});

test("the results are whole though nobody reads the notes", () => {
  file("invalid.txt", "N/A\n".repeat(40_000));
  const script = '"$0" "$1" dedupe invalid.txt 2>&1 >out.txt | head -1 >/dev/null; wc -l <out.txt';
  expect(Number(spawnSync("bash", ["-c", script, process.execPath, MAIN], { cwd: folder }).stdout)).toBe(40_000);
});

test("files of different formats are not written into one list", () => {
  const result = urikit(["dedupe", file("a.txt", "http://h/\n"), file("b.csv", "url\nhttp://h/b\n")]);
  expect(result).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining("lines and csv") });
});

test("parse --get keeps a line for an empty cell", () => {
  expect(urikit(["parse", "--get", "host", "--format", "csv"], lines("url,n", ",1", "http://h/,2")).stdout).toBe(
    lines("", "h"),
  );
});
