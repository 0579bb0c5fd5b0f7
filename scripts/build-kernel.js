// Compiles the vector kernel to WebAssembly, beside the module that loads it. Tests of internals load it from src/.
import { copyFileSync } from "node:fs";
import asc from "assemblyscript/asc";

const KERNEL = "node/kernel/kernel.wasm";

const flags = ["-O3", "--enable", "simd", "--runtime", "stub", "--noAssert", "--use", "abort=", "--memoryBase", "64"];
const { error } = await asc.main(
  ["src/node/kernel/assembly/index.ts", "--outFile", `dist/${KERNEL}`, ...flags],
  process,
);
if (error) process.exit(1);
copyFileSync(`dist/${KERNEL}`, `src/${KERNEL}`);
