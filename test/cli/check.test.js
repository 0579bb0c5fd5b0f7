import { describe, expect, test } from "vitest";
import { file, lines, records, succeeded, urikit } from "./support.js";

const rfc = ["--standard", "rfc3987"];

describe("check", () => {
  test("marks the span, under wide characters too", () => {
    expect(urikit(["check", ...rfc, "/日本/a b"])).toEqual({
      status: 1,
      stdout: lines(
        "<argument>:1:6: error: invalid-character: a space is not allowed in the path",
        "  /日本/a b",
        "         ^ write %20",
      ),
      stderr: "",
    });
  });

  test("shows no password in the fix for a URL in brackets", () => {
    const { stdout } = urikit(["check", "<https://ada:hunter2@example.com/>"]);
    expect(stdout).toContain("write https://");
    expect(stdout).not.toContain("hunter2");
  });

  test("--fix unwraps a URL, and adds no default scheme", () => {
    expect(urikit(["check", "--fix", "--default-scheme", "https", "“example.com/a b” "])).toEqual(
      succeeded("example.com/a%20b"),
    );
  });

  test.each([
    [["http://example.com/a b"], 0],
    [["--strict", "http://example.com/a b"], 1],
    [[...rfc, "a/b"], 0],
    [[...rfc, "--absolute", "a/b"], 1],
  ])("%j exits %i", (args, status) => {
    expect(urikit(["check", ...args]).status).toBe(status);
  });

  test("shows no password, and no raw control", () => {
    const { stdout } = urikit(["check", ...rfc, "http://ada:hunter^2@example.com/\x1B[2J\u202E"]);
    expect(stdout).toContain("ada:********@");
    expect(stdout).not.toMatch(/hunter|%5E|[\x1B\u202E]/);
  });

  test("counts each code at the end of a list", () => {
    const { stderr } = urikit(["check", ...rfc], lines("a b c", "ok", "100%"));
    expect(stderr).toBe(
      lines("3 rows checked:", "  2  error  invalid-character", "  1  error  invalid-percent-encoding"),
    );
  });

  test("--fix repairs what is certain, past the limit on problems, and notes the rest", () => {
    const { status, stdout, stderr } = urikit(["check", ...rfc, "--fix"], lines(`a${"|".repeat(250)}`, "//h:x/ b"));
    expect([status, stdout]).toEqual([1, lines(`a${"%7C".repeat(250)}`, "//h:x/%20b")]);
    expect(stderr).toContain("<stdin>:2:5: port-invalid");
  });

  test("--json gives a record for each row", () => {
    expect(records(urikit(["check", "--json", ...rfc, "a", "a b"]).stdout)).toMatchObject([
      { valid: true, problems: [] },
      { valid: false, problems: [{ code: "invalid-character", start: 1, end: 2, fix: "%20" }] },
    ]);
  });
});

describe("check on N-Triples", () => {
  const dump = lines(
    "# <not an IRI>",
    '<a:s> <a:p> "a <b c> \\" # d"^^<a:t|> . # <e f>',
    "<a:\\u00E9\\U0001F600\\u0020> <a:p> <relative> <a:graph> .",
    "<< <a:s> <a:p> _:b >> <a:p> <a:unclosed",
  );

  test("skips literals and comments, decodes escapes, and goes on after errors", () => {
    const { status, stdout } = urikit(["check", "-f", file("dump.NQ", dump)]);
    expect(status).toBe(1);
    expect(stdout.match(/^dump\.NQ:\S+ error: [\w-]+/gm)).toEqual([
      "dump.NQ:2:35: error: invalid-character",
      "dump.NQ:3:20: error: invalid-character",
      "dump.NQ:3:35: error: scheme-missing",
      "dump.NQ:4:29: error: term-unclosed",
    ]);
  });

  test("--fix changes nothing but the faults", () => {
    expect(urikit(["check", "--format", "nt", "--fix"], dump).stdout).toBe(dump.replace("t|", "t%7C"));
  });
});

describe("compare", () => {
  test.each([
    ["http://h/", "http://h/", "string"],
    ["HTTP://h/%7e", "http://h/~", "syntax"],
    ["http://h:80", "http://h/", "scheme"],
    ["http://h/a", "http://h/b", "different"],
  ])("%s and %s: %s", (a, b, level) => {
    expect(urikit(["compare", a, b])).toMatchObject({ status: level === "different" ? 1 : 0, stdout: lines(level) });
  });

  test("groups the standards by their reading", () => {
    expect(urikit(["compare", "http://a.example\\@b.example/"]).stdout).toMatch(
      /^whatwg\n.*host +a\.example.*leiri.*host +b\.example.*disagree on: valid, userinfo, host, path/s,
    );
  });
});

test.each([
  [["convert", "--to", "uri", "--idna", "http://é.example/é"], "http://xn--9ca.example/%C3%A9"],
  [["convert", "--to", "iri", "--charset", "sjis", "/%93%FA%96%7B%2F"], "/日本%2F"],
  [["encode", "--component", "path", "a b/é"], "a%20b/%C3%A9"],
  [["encode", "--charset", "koi8-r", "я"], "%D1"],
  [["decode", "--component", "form", "a+%C3%A9"], "a é"],
  [["decode", "--charset", "windows-1251", "%FF"], "я"],
])("urikit %j", (args, result) => {
  expect(urikit(args)).toEqual(succeeded(result));
});

test("decode names escapes that are not UTF-8, and keeps the row", () => {
  expect(urikit(["decode", "caf%E9"])).toMatchObject({
    status: 1,
    stdout: "caf%E9\n",
    stderr: expect.stringContaining("1:4"),
  });
});

test("an unknown charset is a usage error", () => {
  expect(urikit(["decode", "--charset", "shift-jsi", "a"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("shift_jis"),
  });
});

test("standards lists the profiles with their aliases", () => {
  expect(records(urikit(["standards", "--json"]).stdout)).toHaveLength(23);
  expect(urikit(["standards"]).stdout).toMatch(/^rfc3987 .*json-ld/ms);
});

describe("check --fix on N-Triples leaves alone", () => {
  test.each([
    ["a valid IRI that is not in NFC", "<a:s> <a:p> <a:cafe\\u0301> .", "not-nfc"],
    ["a term that runs into the next", "<a:s <a:p> <a:o> .", "term-unclosed"],
  ])("%s", (_, statement, code) => {
    expect(urikit(["check", "--format", "nt", "--fix"], statement)).toMatchObject({
      stdout: lines(statement),
      stderr: expect.stringContaining(code),
    });
  });
});

test("check counts rows that have no identifier", () => {
  expect(urikit(["check", "--format", "csv"], lines("url,n", ",1", "http://h/,2")).stderr).toMatch(
    /2 rows checked:\n +1 +error +identifier-missing/,
  );
});
