// The files that commands are measured on. They last until the suite ends. If BENCH_INPUTS names a folder, they are
// kept there for later runs instead: empty it when the code that makes them changes.
import { appendFileSync, existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const WRITE_LENGTH = 1_000_000;

function temporaryFolder() {
  const path = mkdtempSync(join(tmpdir(), "urikit-bench-"));
  process.on("exit", () => rmSync(path, { recursive: true }));
  return path;
}

const FOLDER = process.env.BENCH_INPUTS ?? temporaryFolder();

/** The path of the file `name`. If it is not there yet, `make` is given a path to write it to. */
export function inputFile(name, make) {
  const path = join(FOLDER, name);
  if (existsSync(path)) return path;
  const unfinished = join(FOLDER, `unfinished-${name}`);
  mkdirSync(FOLDER, { recursive: true });
  rmSync(unfinished, { force: true });
  make(unfinished);
  renameSync(unfinished, path);
  return path;
}

/** The path of a file of these lines, which may be more than memory holds. */
export function fileOfLines(name, lines) {
  return inputFile(name, (path) => {
    let text = "";
    for (const line of lines) {
      text += `${line}\n`;
      if (text.length < WRITE_LENGTH) continue;
      appendFileSync(path, text);
      text = "";
    }
    appendFileSync(path, text);
  });
}

/** `make(item, index)` for each item, on demand. */
export function* mapped(items, make) {
  let index = 0;
  for (const item of items) yield make(item, index++);
}
