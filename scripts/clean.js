// tsc leaves the output of a file that has moved or gone, and it would be packed.
import { rmSync } from "node:fs";

for (const folder of ["dist", "packages/uri-js/dist"]) rmSync(folder, { recursive: true, force: true });
