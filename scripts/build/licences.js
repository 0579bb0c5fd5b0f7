import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const PACKAGE_FOLDER = /^.*[\\/]node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/;

/** The folders of the packages that have code in a bundle. */
export function bundledPackages(chunks) {
  const ids = chunks.flatMap((chunk) => chunk.moduleIds ?? []);
  return [...new Set(ids.flatMap((id) => PACKAGE_FOLDER.exec(id)?.[0] ?? []))].sort();
}

/** Each package's name, version and licence in full. */
export function licencesOf(folders) {
  const notices = folders.map((folder) => {
    const read = (file) => readFileSync(join(folder, file), "utf8");
    const { name, version } = JSON.parse(read("package.json"));
    const files = readdirSync(folder).filter((file) => /^(?:licen[cs]e|copying|notice)/i.test(file));
    if (files.length === 0) throw new Error(`${name} has no licence file, so it cannot be bundled`);
    return `${name} ${version}\n\n${files.map(read).join("\n").trim()}\n`;
  });
  return notices.join(`\n${"-".repeat(80)}\n\n`);
}
