import { data } from "urikit/schemes";
import { expect, it } from "vitest";
import { parseMimeType, serializeMimeType } from "../../src/meaning/schemes/mime-type.js";
import { attempt } from "../support/outcomes.js";
import { describeShared, readWpt } from "../support/shared.js";

describeShared("web-platform-tests", () => {
  it.each(readWpt("data-urls.json"))("data-urls.json: %j", (input, type, bytes) => {
    const fields = attempt(() => data.parse(input));
    expect(fields ? [serializeMimeType(fields), [...fields.bytes]] : null).toEqual(
      type === null ? null : [type, bytes],
    );
  });

  it.each(readWpt("base64.json"))("base64.json: %j", (input, bytes) => {
    expect(attempt(() => [...data.parse(`data:;base64,${input}`).bytes]) ?? null).toEqual(bytes);
  });

  it.each(readWpt("mime-types.json"))("mime-types.json: $input", ({ input, output }) => {
    const type = parseMimeType(input);
    expect(type && serializeMimeType(type)).toBe(output);
  });
});

it.each(
  [
    ["base64", `data:;base64,${"////".repeat(2_500_000)}`, 7_500_000],
    ["escapes", `data:,${"%FF".repeat(3_400_000)}`, 3_400_000],
  ].map(([name, url, length]) => ({ name, url, length })),
)(
  "decodes 10 MB of $name",
  ({ url, length }) => {
    expect(Buffer.alloc(length, 0xff).equals(data.parse(url).bytes)).toBe(true);
  },
  30_000,
);
