import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { ListError } from "../../src/lists/error.js";
import { decompress } from "../../src/node/compression/decompress.js";
import { describeShared, sharedPath } from "../support/shared.js";
import { drain, flipped } from "./reading.js";

const TEXT = Array.from({ length: 40 }, (_, index) => `https://example.com/${index * index}\n`).join("");
// TEXT as each format's own program packs it.
const PACKED = {
  gzip: gzipSync(TEXT),
  zstd: Buffer.from(
    "KLUv/QRY9QQA4gUSFqA3HYBczBVMdlXJsVLuJNNOSaZqCnkEWzYsSRKJv7PZ6Tn/qZbZNm9cc1bt726XSPPPN9XzTILKURAUBgE5AgejFIABSZJBJyBAwxmxA3oSFEkSxBhS4/mCzJZ1K2zdqNaN0tZCwRVMwRSsWaVRGqVBaXO18A3fgA/P1fhWM1+jNFDaXC3OauzDPvzh+7DWD3M//LFP7ruSrk0hSP73",
    "base64",
  ),
  xz: Buffer.from(
    "/Td6WFoAAATm1rRGAgAhAQwAAACPmEGc4AO5AJ5dADQdCtbRF65e9FILJRnrDyihjddhZvG/Dzc2GyxF0ifChRlwXD8AUqi3X1nEqHLlZ7ODeg6HBG6+JUsLHwn1LnQW/trTBPJV8Yd/Qnct7ROwjcSUN0P2w6oLeCa+bigQKegsq8Psp+/q6j995KLy7dgbUa+CHo1ke8eRHYNogpheybscIZCFT0HMZwlJLLKC+DYohnyO9kE6O2lxR+z0AAAAVL3yppw/pg0AAboBugcAAAV15DKxxGf7AgAAAAAEWVo=",
    "base64",
  ),
  bzip2: Buffer.from(
    "QlpoOTFBWSZTWY+uYcwAAQFZgAAQAAH/8CpGzEAwAMMCUymU9TQjQAFAANAyZAVKSeiaYQaYaTKL4xtsqmklglN4kpVimqbxE12Ag6gQeQIN4CCYrS2cc7O3oOIKUbsevWzFo05vEKtRZtUS1WEigbTd7EvOSXUKnWWa28vWWFaXeMKVpjdyIsI/COBFRGwjoR0I4EciNxFhF4igiwiwjsXckU4UJCPrmHMA",
    "base64",
  ),
};
const XZ_WITH_SHA256 = Buffer.from(
  "/Td6WFoAAArh+wyhAgAhARYAAAB0L+WjAQABYQoAAACHQo/FIoA9MQZee8488D/kdQlmMeXge716D95gxM8lxwABMgJ2gPgjGJtLmgEAAAAAClla",
  "base64",
);

async function* pieces(bytes, size) {
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}
const read = (kind, parts, size = 65_536) => drain(decompress(kind, pieces(Buffer.concat(parts), size), "f"));

describe.each(Object.entries(PACKED))("%s", (kind, packed) => {
  const damage = new RegExp(`^f: the ${kind} data is cut off or damaged \\(.+\\)$`);

  it.each([1, 7, 65_536])("reads every member past padding, in chunks of %i", async (size) => {
    const parts = [packed, packed, Buffer.alloc(8), packed, Buffer.alloc(512)];
    expect(await read(kind, parts, size)).toEqual({ text: TEXT.repeat(3) });
  });

  it.each([1, 2, 3, 5])("takes %i zeros at the end for padding", async (length) => {
    for (const size of [1, 65_536])
      expect(await read(kind, [packed, Buffer.alloc(length)], size)).toEqual({ text: TEXT });
  });

  it.each(["x", "garbage that is longer than a header", "\0\0\0\0x"])("throws after the rows at %j", async (end) => {
    const { text, error } = await read(kind, [packed, Buffer.from(end)]);
    expect([text, error.code]).toEqual([TEXT, "damaged"]);
    expect(error.message).toMatch(damage);
  });

  it("gives a prefix and throws wherever it is cut", async () => {
    for (let at = 1; at < packed.length; at++) {
      const { text, error } = await read(kind, [packed, packed.subarray(0, at)]);
      expect(text.startsWith(TEXT) && TEXT.repeat(2).startsWith(text), `at ${at}`).toBe(true);
      expect(error?.message, `at ${at}`).toMatch(damage);
    }
  });

  it("throws after the sound member, or is right, wherever a bit is flipped", async () => {
    for (let at = 0; at < packed.length; at++) {
      const { text, error } = await read(kind, [packed, flipped(packed, at)]);
      if (error) expect(error instanceof ListError && text.startsWith(TEXT), `at ${at}`).toBe(true);
      else expect(text, `at ${at}`).toBe(TEXT.repeat(2));
    }
  });

  it("passes on the error of its source, after the rows", async () => {
    const failure = new ListError("unreadable", "f: gone");
    async function* failing() {
      yield packed;
      throw failure;
    }
    const { text, error } = await drain(decompress(kind, failing(), "f"));
    expect(text).toBe(TEXT);
    expect(error).toBe(failure);
  });

  it("closes its source when it is left early, and can be used again", async () => {
    let open = 0;
    async function* endless() {
      open++;
      try {
        for (;;) yield packed;
      } finally {
        open--;
      }
    }
    for (let round = 0; round < 3; round++) for await (const _ of decompress(kind, endless(), "f")) break;
    expect(open).toBe(0);
    expect(await read(kind, [packed])).toEqual({ text: TEXT });
  });

  // The bzip2 decoder waits for a full block of input, or for its end.
  if (kind === "bzip2") return;
  it("yields what it has before it waits for more", async () => {
    async function* stalling() {
      yield packed;
      await new Promise(() => {});
    }
    for await (const chunk of decompress(kind, stalling(), "f"))
      return expect(Buffer.from(chunk).toString()).toBe(TEXT);
  });
});

it("reads large gzip members in chunks of bounded size", async () => {
  const text = TEXT.repeat(5000);
  const chunks = [];
  const packed = Buffer.concat([gzipSync(text), gzipSync(text, { level: 0 }), PACKED.gzip]);
  for await (const chunk of decompress("gzip", pieces(packed, 100_000), "f")) chunks.push(chunk);
  expect(Buffer.concat(chunks).toString() === text + text + TEXT).toBe(true);
  expect(Math.max(...chunks.map((chunk) => chunk.length))).toBeLessThanOrEqual(512 * 1024);
});

it("skips zstd's skippable frames", async () => {
  const skippable = Buffer.from("5e2a4d1803000000616263", "hex");
  expect(await read("zstd", [skippable, PACKED.zstd, skippable], 1)).toEqual({ text: TEXT });
});

it.each([
  ["xz", XZ_WITH_SHA256, /SHA-256/],
  ["zstd", Buffer.from("28b52ffd00a8", "hex"), /window/],
  ["zstd", Buffer.from("28b52ffd015807", "hex"), /dictionary/],
])("does not call %s damaged for a feature that it lacks", async (kind, packed, message) => {
  const { error } = await read(kind, [packed]);
  expect(error).toMatchObject({ code: "unreadable", message: expect.stringMatching(message) });
});

describeShared("gzip cases", () => {
  it("reads the member after zero padding", async () => {
    const { text, error } = await read("gzip", [readFileSync(sharedPath("cases/lists/mmzero.txt.gz"))]);
    expect([text.split("\n").length - 1, error]).toEqual([5, undefined]);
  });
});
