// What a program needs to write a list back as the command does.
import { count, dedupe, diff, filter, readList } from "urikit/lists";
import { expect, it } from "vitest";

async function rowsOf(source) {
  const rows = [];
  for await (const row of readList(source)) rows.push(row);
  return rows;
}

it.each([
  ["https://example.com/", "lines", undefined, 'a:b,"c"'],
  ["n,url\n1,https://example.com/", "csv", "n,url", '1,"a:b,""c"""'],
  ["https://example.com/\t1", "tsv", undefined, '"a:b,""c"""\t1'],
  ['{"url": "https://example.com/", "n": 1.0}', "jsonl", undefined, '{"url": "a:b,\\"c\\"", "n": 1.0}'],
  [" CDX a b\nhttps://example.com/ 20240101000000", "cdx", " CDX a b", 'a:b,"c" 20240101000000'],
  ["<urlset><url><loc>https://example.com/</loc></url></urlset>", "lines", undefined, 'a:b,"c"'],
])("a row of %j knows its format and header, and takes another identifier", async (source, ...expected) => {
  const [row] = await rowsOf(source);
  expect([row.format, row.header, row.textWith('a:b,"c"')]).toEqual(expected);
});

it.each(["https://example.com/", "url,n\nhttps://example.com/,1", '{"url": "https://example.com/"}'])(
  "a row of %j takes a URL object, and refuses the null of a function that failed",
  async (source) => {
    const [row] = await rowsOf(source);
    expect(row.textWith(new URL("a:b"))).toBe(row.textWith("a:b"));
    for (const none of [null, undefined]) expect(() => row.textWith(none)).toThrow(TypeError);
  },
);

it("a row that could not be read has no place for an identifier", async () => {
  const [, row] = await rowsOf('{"url": "https://example.com/"}\n{"url": oops}\n');
  expect(row.textWith("")).toBe('{"url": oops}');
  expect(() => row.textWith("a:b")).toThrow("the row has no identifier");
});

it.each([
  ["dedupe", (records, options) => dedupe(records, options)],
  ["dedupe by preference", (records, options) => dedupe(records, { ...options, prefer: "last" })],
  ["diff", (records, options) => diff([], records, options)],
  ["count", (records, options) => count(records, options)],
  ["filter", (records, options) => filter(records, { ...options, host: "example.com" })],
])("%s tells of each invalid record once", async (_, job) => {
  const heard = [];
  const onInvalid = (record, { code, start }) => heard.push([record?.line ?? record, code, start]);
  const [, ...rows] = await rowsOf("n,url\n1,https://example.com/\n2,N/A\n3,a,b\n");
  Array.from(job(["https://example.com/", "http://a:b/", "http://a/\tb", null, ...rows], { onInvalid }));
  expect(heard).toEqual([
    ["http://a:b/", "port-invalid", 9],
    ["http://a/\tb", "tab-or-line-break", 9],
    [null, "identifier-missing", 0],
    [3, "missing-scheme-non-relative-URL", 0],
    [4, "row-too-wide", 0],
  ]);
});
