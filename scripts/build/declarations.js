// TypeScript takes a declaration file's format from the package.json above it, so CommonJS needs copies of its own.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { posix } from "node:path";

const COMMENT = /\/\*[\s\S]*?\*\//g;
const RELATIVE_IMPORT = /(?:from |import ?\(?)"(\.[^"]*)\.js"/g;
const NOMINAL = /^\s*(?:#private;|private |protected )|\bunique symbol\b/m;

/** The text of the entries' declaration files and of all that they import, by path within dist. */
export function declarationsOf(entries) {
  const texts = new Map();
  const paths = new Set(entries.map((entry) => `entries/${entry}.d.ts`));
  for (const path of paths) {
    const text = readFileSync(`dist/${path}`, "utf8");
    texts.set(path, text);
    for (const [, stem] of text.replace(COMMENT, "").matchAll(RELATIVE_IMPORT))
      paths.add(posix.join(posix.dirname(path), `${stem}.d.ts`));
  }
  return texts;
}

export function writeDeclarations(declarations, folder) {
  for (const [path, text] of declarations) {
    mkdirSync(posix.join(folder, posix.dirname(path)), { recursive: true });
    writeFileSync(posix.join(folder, path), text);
  }
}

/**
 * Two declarations of a class with private members are two types, and a CommonJS library could not hand its `Uri` to an
 * ES module. So only the copy in `folder` stays, and the original points to it.
 */
export function shareClasses(declarations, folder) {
  for (const [path, text] of declarations) {
    if (!NOMINAL.test(text.replace(COMMENT, ""))) continue;
    const copy = posix.relative(posix.dirname(`dist/${path}`), posix.join(folder, path));
    writeFileSync(`dist/${path}`, `export * from "${copy.replace(/\.d\.ts$/, ".js")}";\n`);
  }
}
