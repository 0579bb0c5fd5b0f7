import { constants, gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { file, lines, records, succeeded, urikit } from "./support.js";

const [A, B] = ["https://example.com/a", "https://example.org/b"];
const LOUD = "HTTPS://EXAMPLE.com/a";
const CLEAN = lines("id,url,note", `1,${A},x`, `2,${LOUD},y`, `3,${B},z`);
const TABBED = CLEAN.replaceAll(",", "\t");

describe("a table gives the clean file's result", () => {
  it.each([
    ["semicolons", "t.csv", CLEAN.replaceAll(",", ";").replace(";x", ";1,5")],
    ["a BOM and CRLF", "t.csv", `\uFEFFurl,id\r\n${A},1\r\n${LOUD},2\r\n${B},3`],
    ["quoted line breaks", "t.csv", CLEAN.replace(",y", ',"y\r\n""y"",\ny"')],
    ["empty rows and cells", "t.csv", `\n,,\n${CLEAN.replace(",x\n", ",\n\n,,\n")},,\n`],
    ["a title above the header", "t.csv", `Links of May,,\n,,\n${CLEAN}`],
    ["a title that is a column's name", "t.csv", `Link\n${CLEAN}`],
    ["a sep= line", "t.csv", `sep=;\r\n${CLEAN.replaceAll(",", ";")}`],
    ["an upper-case extension and name", "T.CSV", CLEAN.replace("url", " URL ")],
    ["gzip", "t.csv.GZ", gzipSync(CLEAN)],
    ["UTF-16", "t.tsv", Buffer.from(`\uFEFF${TABBED}`, "utf16le"), "--encoding", "utf-16le"],
    ["TSV with stray quotes", "t.tsv", TABBED.replace("\tx", '\t"x').replace("\ty", '\t5"').replace("\tz", '\t"z" z')],
    [
      "TSV with quoted cells",
      "t.tsv",
      TABBED.replace("\tx", '\t"x\n""x"').replace("\tz", '\t"z\tz"').replace(B, `"${B}"`),
    ],
    ["no header", "t.csv", CLEAN.replace("id,url,note\n", ""), "--column", "2"],
    ["another name", "t.csv", CLEAN.replace("url", "Address"), "--column", "address"],
    ["another extension", "t.txt", CLEAN, "--format", "csv"],
    ["JSON Lines", "t.ndjson", `{"URL":"${A}"}\r\n\r\n{"n":1,"url":"${LOUD}"}\r\n"${B}"`],
  ])("with %s", (_, name, content, ...flags) => {
    const { status, stdout } = urikit(["dedupe", "--json", ...flags, file(name, content)]);
    expect([status, records(stdout).map(({ result }) => result)]).toEqual([0, [A, B]]);
  });
});

describe("the output has the input's form", () => {
  it.each([
    ["other cells", "t.csv", ['"id";url;note', `007;"${LOUD}";"a\n""b"""`], ['"id";url;note', `007;"${A}";"a\n""b"""`]],
    ["one column with commas", "t.csv", ["url", `${A},1`, `${A},2`], ["url", `${A},1`, `${A},2`]],
    ["stray quotes", "t.tsv", ["note\turl", `"a\t${LOUD}`], ["note\turl", `"a\t${A}`]],
    [
      "big numbers and nested members",
      "t.jsonl",
      [`{"id": 12345678901234567890, "o": {"url": "}"}, "url": "${LOUD}"}`],
      [`{"id": 12345678901234567890, "o": {"url": "}"}, "url": "${A}"}`],
    ],
  ])("%s", (_, name, input, output) => {
    expect(urikit(["normalize", "-f", file(name, lines(...input))])).toEqual(succeeded(...output));
  });

  it("never starts a formula in a cell that it writes", () => {
    const table = file("t.csv", lines("url,n", "%3D1%2B1,=A1", "%40a%2Cb,2", "%2Bx,3", "-x,4"));
    expect(urikit(["decode", "-f", table])).toEqual(succeeded("url,n", "'=1+1,=A1", `"'@a,b",2`, "'+x,3", "-x,4"));
  });

  it("has one header for several files", () => {
    const { stdout } = urikit(["dedupe", file("1.csv", lines("url", A)), file("2.csv", lines("URL", A, B))]);
    expect(stdout).toBe(lines("url", A, B));
  });
});

describe("what cannot be read is named", () => {
  it.each([
    ["no column with URLs", "t.csv", lines("id,page", "1,home"), 2, /no column .* 1 "id", 2 "page"/, ""],
    ["a cell that says link", "t.csv", lines("page,type", `${A},link`), 0, /column-chosen: reading column 1 "page"/],
    ["two usual columns", "t.csv", lines("url,link", `${A},${B}`), 2, /more than one column/, ""],
    ["an open quote in the header", "t.csv", lines('"url', A), 2, /t\.csv.*(quote|column)/, ""],
    ["an open quote", "t.csv", lines("url,n", `${A},1`, `${B},"2`), 2, /t\.csv:3:1: .*quote/, lines("url,n", `${A},1`)],
    ["a stray quote", "t.csv", lines("url,n", `${A},"1`, `${B},5" disk`), 1, /t\.csv:2:1: stray-quote/],
    ["an unquoted comma", "t.csv", lines("url,n", `${A},1`, `${A},b,2`), 1, /t\.csv:3:1: row-too-wide/],
    ["an empty cell", "t.csv", lines("n,url", `"1\n1",${A}`, "2,"), 1, /t\.csv:4:1: identifier-missing/],
    ["broken JSON", "t.jsonl", lines(`{"url":"${A}"}`, '{"url":"h', `{"url":"${B}"}`), 1, /t\.jsonl:2:1: invalid-json/],
    ["a header past the limit", "t.csv", lines(`url,${"n".repeat(1 << 20)}`, `${A},1`), 2, /limit of 1 MiB/, ""],
  ])("%s", (_, name, content, status, message, stdout = content) => {
    expect(urikit(["dedupe", file(name, content)])).toEqual({ status, stdout, stderr: expect.stringMatching(message) });
  });

  it.each([
    ["t.txt.gz", lines(A, B)],
    ["t.csv.gz", lines("url,n", `${A},1`, `${B},2`)],
    ["t.tsv.gz", lines("url\tn", `${A}\t1`, `${B}\t2`)],
  ])("a cut-off %s, after its whole rows", (name, whole) => {
    const cutOff = gzipSync(`${whole}https://example.net/cu`, { finishFlush: constants.Z_SYNC_FLUSH });
    const stderr = expect.stringContaining(`${name}: the gzip data is cut off`);
    expect(urikit(["dedupe", file(name, cutOff)])).toEqual({ status: 2, stdout: whole, stderr });
  });
});

describe("where a chunk ends makes no difference", () => {
  it("to a long table, with its line numbers", () => {
    const rows = Array.from({ length: 5000 }, (_, index) => `"é\r\n${index}";${A}/${index}`);
    const { stdout, stderr } = urikit(["dedupe", file("t.csv", ["n;url", ...rows, ...rows, "x;"].join("\r\n"))]);
    expect(stdout).toBe(lines("n;url", ...rows, "x;"));
    expect(stderr).toMatch(/^t\.csv:20002:1: identifier-missing/);
  });
});
