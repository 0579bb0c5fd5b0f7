import { statOf, totalSizeOf } from "../node/source.js";

/** With less input than this, V8 compiles too little for the flag to matter. */
const MIN_BYTES = 100_000_000;

/**
 * Makes V8 11 wait longer before it optimises a function. When the WebAssembly kernel does nearly all of a job,
 * optimising the JavaScript around it wastes up to a fifth of the run. Later versions of V8 lack the flag. It affects
 * the whole process, so only the command sets it, and never the library.
 */
export async function optimizeOnlyHotCode(paths: readonly string[]): Promise<void> {
  const bytes = totalSizeOf(paths.map(statOf));
  if (bytes >= MIN_BYTES && process.versions.v8.startsWith("11."))
    (await import("node:v8")).setFlagsFromString("--interrupt-budget=4000000");
}
