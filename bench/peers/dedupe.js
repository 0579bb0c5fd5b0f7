// De-duplication with Node alone: readline, URL and Set. It writes in batches, so that output is not what is measured.
import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";

const seen = new Set();
let batch = "";

function keyOf(line) {
  try {
    return new URL(line).href;
  } catch {
    return line;
  }
}

createInterface({ input: createReadStream(process.argv[2]), crlfDelay: Number.POSITIVE_INFINITY })
  .on("line", (line) => {
    const key = keyOf(line);
    if (seen.has(key)) return;
    seen.add(key);
    batch += `${line}\n`;
    if (batch.length < 65_536) return;
    process.stdout.write(batch);
    batch = "";
  })
  .on("close", () => process.stdout.write(batch));
