import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { parquetMetadata } from "hyparquet";
import { describe, expect, it } from "vitest";
import { parquetAsJsonLines } from "../../src/node/formats/parquet.js";
import { parquetEncoder } from "../../src/node/formats/parquet-writer.js";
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
const read = (bytes, keepsTypes = false) => drain(parquetAsJsonLines(file(bytes), "f", { keepsTypes }));

async function rewritten(bytes, edit = (text) => text, addedColumn = undefined) {
  const { text } = await read(bytes, true);
  const encoder = await parquetEncoder([{ path: file(bytes), name: "f" }], addedColumn);
  return Buffer.concat([...encoder.write(Buffer.from(edit(text))), ...encoder.end()]);
}

describe("reading", () => {
  it("spells every type exactly", async () => {
    expect(await read(TYPES)).toEqual({ text: TYPES_AS_JSON });
  });

  it("reads every codec", async () => {
    expect(await read(CODECS)).toEqual({ text: CODECS_AS_JSON });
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
    const { error } = await drain(parquetAsJsonLines(`${file("")}.missing`, "f", { keepsTypes: false }));
    expect(error).toMatchObject({ code: "unreadable", message: "f: no such file or directory" });
  });
});

describe("writing", () => {
  it("keeps every value", async () => {
    const output = await rewritten(TYPES);
    expect(await read(output, true)).toEqual(await read(TYPES, true));
    expect(await read(output)).toEqual({ text: TYPES_AS_JSON });
  });

  it("takes a nested edit and an added column", async () => {
    const edit = (text) =>
      text.replace('"href":"x"', '"href":"y\\\\"').replace(/\}\n/g, (_, at) => `,"key":${at < 400 ? '"k"' : null}}\n`);
    const { text } = await read(await rewritten(TYPES, edit, "key"), true);
    expect(text).toBe(edit((await read(TYPES, true)).text));
  });

  it("writes a valid file of no rows", async () => {
    expect(await read(await rewritten(TYPES, () => ""))).toEqual({ text: "" });
  });

  it("hands over each row group as it fills", async () => {
    const encoder = await parquetEncoder([{ path: file(CODECS), name: "f" }], undefined);
    const lines = CODECS_AS_JSON.repeat(15_000);
    const early = encoder.write(Buffer.from(lines));
    expect(early).toHaveLength(1);
    expect((await read(Buffer.concat([...early, ...encoder.end()]))).text === lines).toBe(true);
  });

  it("refuses other schemas, a column twice, and a row that does not fit", async () => {
    const sources = [
      { path: file(TYPES, "a"), name: "a" },
      { path: file(CODECS, "b"), name: "b" },
    ];
    await expect(parquetEncoder(sources, undefined)).rejects.toMatchObject({ code: "wrong-option" });
    await expect(parquetEncoder([sources[0]], "url")).rejects.toMatchObject({ code: "wrong-option" });
    await expect(rewritten(TYPES, (text) => text.replace('"NaN"', '"x"'))).rejects.toMatchObject({
      code: "unwritable",
    });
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
