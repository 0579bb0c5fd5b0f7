import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { parquetMetadata, parquetReadObjects } from "hyparquet";
import { parquetWriteBuffer } from "hyparquet-writer";
import { snappyCompress } from "hyparquet-writer/src/snappy.js";
import { describe, expect, it } from "vitest";
import { LOCATED } from "../../src/lists/block-layout.js";
import { rowsOf } from "../../src/lists/read-list.js";
import { dedupe } from "../../src/node/files.js";
import { openParquet, parquetAsJsonLines } from "../../src/node/parquet/open.js";
import { parquetEncoder } from "../../src/node/parquet/writer.js";
import { syntaxOf } from "../../src/node/syntax.js";
import { describeShared, readJson, sharedPath } from "../support/shared.js";
import { drain, flipped, scratchFiles } from "./reading.js";

// Both were written by pyarrow. TYPES has the rows of TYPES_AS_JSON, in which null stands for NaN in the first "f".
const TYPES = gunzipSync(
  Buffer.from(
    "H4sIAAAAAAACA42Vz2sTQRTHZyebyaakRVPfuFsXCWKWVNIklkaKpGpDKVhCCSUUkWJI47YNbpo02bT21F6EHjyIF0H0DxB6FP8A9WZ799CzeBLx5EGMM7ObH1tMdUhmknmf933z3rxN8rNL10GGOKRybEFhhGhhGCG0Ydv1m8lkKXnlw5sViW2sAoIw0DgQOMfeRGd7wQhms88v+TCzMg1uRR0rLQirr+2MPeSMfUZkYNqDXlY5SqT2sJRxMSS56xnKcPxk5verFxfdCG1GXIWYBw3POcpciSPTC0LxPix6sIlcF8Ovs+8Wt7eyc5/aCQmlUP9gDimY9HiqFxxPiUy1kcw+JndmZ1x2UJrIL8k/9/yBGKuGI/ydn12HiAcfmXLKe3x0xBT3bzPLNUjEQekhkBcI9vH5Un/NVNA9YqG4YIhgHv9Lagxh9wo6NVVO19QTtASy9ms0jVTSLG+Y1RKoCEJRrPpaDSuKckJfZt+liru2onrucPROuGPAdtN6el53bh8wd31Y2o2Gchb/PgJjwHfMcnSInSITX+Ezt4ggq5VNBENcdg2Bwtd1lGazBRhIjnNpWZWtStMG7IQLmJZZNTdtjgWLxXqjZteKRW7lgvJGw1xzj811qkwH5+KOTvCRuVvcLlktE2R+UqT62I7j6Bf7riclmq6dGEiHkJZG5JwmqgGYErov0QPJKBjKeJw/dTwuYo8VRhmqa0QzMG8k7ilrUYI0VjbhtkSXjWfSXR2Q8MmM/w1tCXSVPjC+nEIR8aKs5l3Zj3iALHZYfhsCXqCLxkvfAOGRDmyWO3naxtdBdMil2fUJepneM07kHkxDWj8+5Ca41k3wrX+AsuKi6wLN0nnjOTmzbNOSJfqj0xfMT6F5WjA+9/sZBGvzmA1PArFeA4nGETFv0axxGOjLBbNcbvRcsRu22msn3kbduN8Cp+IyX9kT1uPrNJ7w5hf0XvFE7j83/aFQYij0IIhikXqpsdUy7YlyvT5RajRqO5Fts9Gs1DYjk+lEKpHSTlgj/88L8Z++PPsv+QOv9oV6UAYAAA==",
    "base64",
  ),
);
// Two row groups of two rows, with page checksums, and a column for each codec.
const CODECS = gunzipSync(
  Buffer.from(
    "H4sIAAAAAAACAwtwDDIUZRDNEfUSnfz+7Ex+GVEWIJdNlE2GgYHBrIQJSLIwigDJjJKSAit9/dSKxNyCnFS95PxcfYMoCQYGiO400VPrLvxH1S3fzcEAAkzMyUkJCQmJIoyTJFVVWcN+/Vop2rmT1XJl1cmfO3+xWRzhZWQx3rrJDKgUbFaMaNOKbdeZUczS2Kr/V8FMl5HhB34XGTIy5NnOhXqovefeGQ4UY6RNgZptUtKdpjAZTGRun5ZS9vHwsRslOtNZ1jau+HF6nc8V4+uMYN1Bot0rJ+WiaP7Pj99uYGAEgBiw8Fw0oeUWCynhaQQKT2NoeN572fONh4zwdLM40stYWnL3DFJ47pz+pZednPA0MkYOz7ULf69mxhGeQgTD89qkDXuZSAlQI1iAGouySOaYMkiwFSdnpOYminIxiPKoMgG5eYkFBZWqDD4gw8BCLOlVmQUoAlXFJSnIAmxJRfklOZnIQsw5VSZQvhiHpI5kjBqDjCiPpCobgyTMDlEmMRaxeYxiNWocnjKioGBlYrARC5Bkk1RjYAHqQ9IBdoIoC0T9DEa1FkaCOkBuFOWB6OhjVJvDREgH1BOiHDBXrWImpAXkSVE+oPo5jGJNjGrLWLBqEJvCJsaixiG2gJUBfzCsYCU1HJawkRoOe9hJDodTHESHA1B9C6PaMU7s4TANFA4rWMUWsTJoKBQkFhWWppboJhcU6CYWFeWXK5SlFhVn5ucpGJnqGegZSMYA0w4yYtgITNgBwJIVADue1LheBQAA",
    "base64",
  ),
);
const TYPES_AS_JSON = String.raw`{"url":"http://a/\"é\\","i":9223372036854775807,"u":18446744073709551615,"ts":"2023-11-14T22:13:20.123456789Z","day":"1970-01-01","dec":12345678901234567890.123,"bin":"/wA=","f":null,"g":0.1,"l":[1,null],"__proto__":{"href":"x"},"m":{"2":"a","1":null}}
{"url":null,"i":-9223372036854775808,"u":0,"ts":"1969-12-31T23:59:59.999999999Z","day":"1969-12-31","dec":-0.001,"bin":"/wA=","f":-0.0,"g":null,"l":[],"__proto__":{"href":null},"m":{}}
{"url":"b","i":null,"u":1,"ts":null,"day":"2022-01-08","dec":0.000,"bin":"","f":-1e999,"g":1,"l":null,"__proto__":null,"m":null}
`;
const CODECS_AS_JSON = [0, 1, 2, 3]
  .map((row) => ["snappy", "gzip", "zstd", "brotli", "lz4"].map((codec) => `"${codec}":"http://example.com/${row}"`))
  .map((members) => `{${members}}\n`)
  .join("");

const file = scratchFiles();
const read = (bytes) => drain(parquetAsJsonLines(file(bytes), "f"));
const withLineFeeds = (records) => Buffer.concat(records.flatMap((record) => [record, Buffer.from("\n")]));

async function collect(items) {
  const all = [];
  for await (const item of items) all.push(item);
  return all;
}

async function packed(bytes, column) {
  const list = await openParquet(file(bytes), "f", { column }, true);
  return { layout: list.origin.layout, rows: await collect(rowsOf(list)) };
}

/** The file with the records that `edit` gives for each row. */
async function rewritten(bytes, { edit = (row) => [row.written], column, addedColumn } = {}) {
  const { layout, rows } = await packed(bytes, column);
  const encoder = parquetEncoder("f", layout, addedColumn);
  return Buffer.concat([...encoder.write(withLineFeeds(rows.flatMap(edit))), ...encoder.end()]);
}

const tableOf = (columns) =>
  Buffer.from(
    parquetWriteBuffer({ columnData: Object.entries(columns).map(([name, data]) => ({ name, data, type: "STRING" })) }),
  );

describe("reading", () => {
  it("spells every type exactly", async () => {
    expect(await read(TYPES)).toEqual({ text: TYPES_AS_JSON });
  });

  it("reads every codec", async () => {
    expect(await read(CODECS)).toEqual({ text: CODECS_AS_JSON });
  });

  it("escapes a character wherever it stands in a string", async () => {
    const url = ["", '"', "\\", "\n", "\x1F", " ", "\x7F", "é", "¢", "Ü"].flatMap((character) =>
      Array.from({ length: 100 }, (_, at) => "a".repeat(at % 10) + character + "#".repeat(at / 10)),
    );
    expect(await read(tableOf({ url }))).toEqual({
      text: url.map((each) => `${JSON.stringify({ url: each })}\n`).join(""),
    });
  });

  it.each([
    ["STRING", "PLAIN", String],
    ["STRING", "RLE_DICTIONARY", (at) => `${at % 7}`],
    ["STRING", "DELTA_BYTE_ARRAY", String],
    ["STRING", "DELTA_LENGTH_BYTE_ARRAY", String],
    ["INT32", "DELTA_BINARY_PACKED", Number],
    ["DOUBLE", "BYTE_STREAM_SPLIT", (at) => at / 8],
    ["BOOLEAN", "PLAIN", (at) => at % 3 === 0],
    ["BOOLEAN", "RLE", (at) => at % 3 === 0],
  ])("reads and keeps %s in %s, with nulls, on several pages", async (type, encoding, valueAt) => {
    const data = Array.from({ length: 2000 }, (_, at) => (at % 5 === 0 ? null : valueAt(at)));
    const bytes = Buffer.from(
      parquetWriteBuffer({ columnData: [{ name: "url", data, type, encoding }], pageSize: 100 }),
    );
    expect(await read(bytes)).toEqual({ text: data.map((url) => `${JSON.stringify({ url })}\n`).join("") });
    const copy = await parquetReadObjects({ file: new Uint8Array(await rewritten(bytes)).buffer });
    expect(copy.map(({ url }) => url)).toEqual(data);
  });

  it("refuses a Snappy page that holds less than its header says", async () => {
    const compressors = { SNAPPY: (page) => snappyCompress(page.subarray(0, -1)) };
    const bytes = parquetWriteBuffer({
      columnData: [{ name: "url", data: ["http://a/"], type: "STRING" }],
      compressors,
    });
    expect((await read(Buffer.from(bytes))).error?.code).toBe("damaged");
  });

  it("throws wherever the file is cut", async () => {
    for (let at = 0; at < CODECS.length; at += 37)
      expect((await read(CODECS.subarray(0, at))).error?.code).toBe("damaged");
  });

  it("gives the earlier row groups and throws, or is right, wherever a bit of a page is flipped", async () => {
    const { row_groups: groups, metadata_length: footer } = parquetMetadata(CODECS);
    const second = groups[1].columns[0].meta_data.data_page_offset;
    for (let at = 0; at < CODECS.length - footer - 8; at += 3) {
      const { text, error } = await read(flipped(CODECS, at));
      if (!error) expect(text, `at ${at}`).toBe(CODECS_AS_JSON);
      else
        expect([error.code, text], `at ${at}`).toEqual([
          "damaged",
          CODECS_AS_JSON.slice(0, at < second ? 0 : CODECS_AS_JSON.length / 2),
        ]);
    }
  });

  it("names a file that cannot be opened", async () => {
    const { error } = await drain(parquetAsJsonLines(`${file("")}.missing`, "f"));
    expect(error).toMatchObject({ code: "unreadable", message: "f: no such file or directory" });
  });
});

describe.each([
  ["JSON", false],
  ["packed rows", true],
])("records as %s", (_, isPacked) => {
  const open = (bytes, options) => openParquet(file(bytes), "f", options, isPacked);

  it("have a span only for an identifier that stands there as it is", async () => {
    const url = ["http://a/", "http://a/é", null, "", " http://a/", "http://a/\u00a0", 'http://a/"'];
    const { blocks } = await open(tableOf({ title: url.map(() => "é"), url }), {});
    const spans = [];
    for await (const block of blocks) {
      const spanAt = (at) => Buffer.from(block.bytes).toString("utf8", block.urlStarts[at], block.urlEnds[at]);
      for (let at = 0; at < block.count; at++) spans.push(block.has(at, LOCATED) ? spanAt(at) : null);
    }
    expect(spans).toEqual([url[0], url[1], null, null, null, null, isPacked ? url[6] : null]);
  });

  it.each([
    ["URL", ['http://a/"é\\', "", "b"]],
    ["__proto__.href", ["x", "", ""]],
    ["m.2", ["a", "", ""]],
  ])("have their identifier in %s", async (column, urls) => {
    expect((await collect(rowsOf(await open(TYPES, { column })))).map(({ url }) => url)).toEqual(urls);
  });

  it("give other cells, also on another thread", async () => {
    const list = await open(TYPES, {});
    const [row] = await collect(rowsOf(list));
    const syntax = await syntaxOf(structuredClone(list.origin.layout));
    const cells = ["DEC", "day", "l", "l.0", "l.1", "__proto__.HREF", "none"].map((name) => syntax.cell(name, row));
    expect(cells).toEqual(["12345678901234567890.123", "1970-01-01", "[1,null]", "1", "", "x", undefined]);
  });
});

it("reads no other column if only the identifier is needed", async () => {
  const start = parquetMetadata(CODECS).row_groups[0].columns[0].meta_data.data_page_offset;
  const bytes = Buffer.from(CODECS).fill(0, Number(start), Number(start) + 8);
  const urls = async (options) =>
    (await collect(rowsOf(await openParquet(file(bytes), "f", { column: "gzip", ...options }, false)))).length;
  expect(await urls({ isBrief: true })).toBe(4);
  await expect(urls({ isBrief: true, needsColumns: true })).rejects.toMatchObject({ code: "damaged" });
});

it.each(["PLAIN", "RLE_DICTIONARY"])("gives the same identifiers alone as in whole rows, from %s", async (encoding) => {
  const odd = ["", " ", " http://a/ ", 'http://a/"\\', "http://a/\n1", "http://a/é"].map((text) => Buffer.from(text));
  odd.push(null, Buffer.from("http://a/\xFF", "latin1"), Buffer.from("http://a/x#\xC3", "latin1"));
  const data = Array.from({ length: 12_000 }, (_, at) =>
    at % 100 < odd.length ? odd[at % 100] : Buffer.from(`http://a/${"b".repeat(40)}/${at % 9000}`),
  );
  const path = file(
    Buffer.from(parquetWriteBuffer({ columnData: [{ name: "url", data, type: "BYTE_ARRAY", encoding }] })),
  );
  async function outcome(options) {
    const pieces = [];
    const notes = [];
    const onNote = ({ line, code }) => notes.push([line, code]);
    const summary = await dedupe(
      path,
      { write: (bytes) => void pieces.push(bytes) },
      { ...options, urls: true, onNote },
    );
    return { summary, notes, text: Buffer.concat(pieces).toString("latin1") };
  }
  const alone = await outcome({ preset: "crawl" });
  expect(alone.summary.read).toBe(data.length);
  // A condition on a column makes it read whole rows.
  expect(alone).toEqual(await outcome({ preset: "crawl", where: "url!=none" }));
});

describe("writing", () => {
  it("keeps every value", async () => {
    const output = await rewritten(TYPES);
    expect(await read(output)).toEqual({ text: TYPES_AS_JSON });
    // JSON does not tell NaN from null.
    const [{ f }] = await parquetReadObjects({ file: new Uint8Array(output).buffer, columns: ["f"] });
    expect(f).toBeNaN();
  });

  it.each([
    ["__proto__.href", '"href":"x"', '"href":"y\\n"'],
    ["m.2", '"2":"a"', '"2":"y\\n"'],
  ])("takes another identifier in %s", async (column, before, after) => {
    const edit = (row) => [row.url ? row.bytesWith("y\n") : row.written];
    expect(await read(await rewritten(TYPES, { edit, column }))).toEqual({
      text: TYPES_AS_JSON.replace(before, after),
    });
  });

  it("takes an added column", async () => {
    const values = ["k", null, ""];
    const edit = (row, index) => [row.bytesWithColumn("key", values[index])];
    const { text } = await read(await rewritten(TYPES, { edit, addedColumn: "key" }));
    expect(text).toBe(TYPES_AS_JSON.replace(/\}\n/g, () => `,"key":${JSON.stringify(values.shift())}}\n`));
  });

  it("writes a valid file of no rows", async () => {
    expect(await read(await rewritten(TYPES, { edit: () => [] }))).toEqual({ text: "" });
  });

  it("hands over each row group as it fills, and keeps no view of the caller's bytes", async () => {
    const { layout, rows } = await packed(CODECS, "gzip");
    const encoder = parquetEncoder("f", layout, undefined);
    const bytes = Buffer.concat(Array(15_000).fill(withLineFeeds(rows.map((row) => row.written))));
    const early = encoder.write(bytes);
    bytes.fill(0);
    expect(early).toHaveLength(1);
    expect((await read(Buffer.concat([...early, ...encoder.end()]))).text === CODECS_AS_JSON.repeat(15_000)).toBe(true);
  });

  it("refuses other schemas, a column twice, and a row that does not fit", async () => {
    const a = file(tableOf({ url: ["http://a/"], title: ["A"] }), "a.parquet");
    const b = file(tableOf({ title: ["B"], url: ["http://b/"] }), "b.parquet");
    const target = `${a}.out.parquet`;
    const refusal = (words) => ({ code: "wrong-option", message: expect.stringContaining(words) });
    await expect(dedupe([a, b], target)).rejects.toMatchObject(refusal("schema differs"));
    await expect(dedupe(a, target, { addColumn: "url" })).rejects.toMatchObject(refusal("already"));
    for (const edit of [() => [Buffer.from("http://a/")], (row) => [row.bytesWithColumn("key", "k")]])
      await expect(rewritten(TYPES, { edit })).rejects.toMatchObject({ code: "unwritable" });
  });
});

describeShared("a published file", () => {
  it("is read, and written back", async () => {
    const bytes = readFileSync(sharedPath("lists/test_1000.parquet"));
    const { webUrls, first, last } = readJson("lists/expected.json")["test_1000.parquet"];
    const { text } = await read(bytes);
    const lines = text.trimEnd().split("\n");
    expect(lines).toHaveLength(webUrls);
    expect(Object.values(JSON.parse(lines[0]))).toContain(first);
    expect(Object.values(JSON.parse(lines.at(-1)))).toContain(last);
    expect(await read(await rewritten(bytes))).toEqual({ text });
  });
});
