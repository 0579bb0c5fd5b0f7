import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";

/** All that a reader yields, as text, and what it then throws. */
export async function drain(chunks) {
  const parts = [];
  let error;
  try {
    for await (const chunk of chunks) parts.push(Buffer.from(chunk));
  } catch (thrown) {
    error = thrown;
  }
  return { text: Buffer.concat(parts).toString(), error };
}

export function flipped(bytes, at) {
  const copy = Buffer.from(bytes);
  copy[at] ^= 1 << (at % 8);
  return copy;
}

/** Gives a function that writes a file, in a folder that goes when the suite ends. */
export function scratchFiles() {
  const folder = mkdtempSync(join(tmpdir(), "urikit-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  return (bytes, name = "file") => {
    writeFileSync(join(folder, name), bytes);
    return join(folder, name);
  };
}
