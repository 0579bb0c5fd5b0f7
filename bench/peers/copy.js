// The floor for a Node command: it reads the bytes of a file and writes them, and looks at none.
import { openSync, readSync, writeSync } from "node:fs";

const file = openSync(process.argv[2]);
const bytes = Buffer.allocUnsafe(1 << 20);

for (let length = readSync(file, bytes); length > 0; length = readSync(file, bytes)) {
  for (let written = 0; written < length; ) written += writeSync(1, bytes, written, length - written);
}
