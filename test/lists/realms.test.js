import { runInNewContext } from "node:vm";
import { readList } from "urikit/lists";
import { expect, it } from "vitest";
import { explained } from "../../src/node/errors.js";
import { isDate } from "../../src/syntax/core/realm.js";

it.each(["bytes", "bytes.buffer", "[bytes]"])("readList takes %s of another realm", async (expression) => {
  const codes = Buffer.from("https://example.com/\n");
  const source = runInNewContext(`const bytes = Uint8Array.from(codes); ${expression}`, { codes });
  expect((await readList(source).next()).value.url).toBe("https://example.com/");
});

it("another realm's dates and errors are known for what they are", () => {
  expect(isDate(runInNewContext("new Date(0)"))).toBe(true);
  expect(explained(runInNewContext('new RangeError("Array buffer allocation failed")')).code).toBe("too-large");
});
