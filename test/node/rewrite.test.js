import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { tryNormalize, tryParse } from "urikit";
import { rewrite } from "urikit/node";
import { afterAll, describe, expect, it } from "vitest";

const folder = mkdtempSync(join(tmpdir(), "urikit-"));
afterAll(() => rmSync(folder, { recursive: true }));

const LINES = "HTTP://example.com\nN/A\n";
const TABLE = "url,n\nHTTP://example.com,1\nN/A,2\n";

describe.each([
  ["a string or null", (url) => tryNormalize(url)],
  ["a Uri or null", (url) => tryParse(url)],
])("rewrite with a function that gives %s", (_, change) => {
  it.each([
    [LINES, {}, "http://example.com/\nN/A\n"],
    [TABLE, {}, "url,n\nhttp://example.com/,1\nN/A,2\n"],
    [TABLE, { urls: true }, "http://example.com/\nN/A\n"],
    [TABLE, { addColumn: "new" }, "url,n,new\nHTTP://example.com,1,http://example.com/\nN/A,2,\n"],
  ])("keeps the row that failed, and counts it: %j %j", async (text, options, expected) => {
    const file = join(folder, "list");
    writeFileSync(file, text);
    let written = "";
    const { invalid } = await rewrite(file, { write: (bytes) => (written += Buffer.from(bytes)) }, change, options);
    expect([written, invalid]).toEqual([expected, 1]);
  });
});
