// Steps in the Clean view, and the command that it is held to.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { onTestFinished } from "vitest";
import { copiedBy, downloadedBy, page, select, settled } from "./page.js";

export const summary = () => page.locator('#summary[role="status"]').textContent();
export const copied = () => copiedBy("Copy");
export const lines = (...all) => all.map((line) => `${line}\n`).join("");
export const numbered = (count) =>
  Array.from({ length: count }, (_, at) => `https://example.com/a/fairly/long/path/${at}`);

export async function choose(name, value) {
  await select(name).selectOption(value);
  await settled();
}

/** Runs the command that the page shows, in a folder that has this content under this name. */
async function runCommand(content, name, edit = (command) => command, shownIn = "#command") {
  const folder = mkdtempSync(join(tmpdir(), "urikit-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, name), content);
  const command = edit(await page.locator(`${shownIn} code`).textContent())
    .replaceAll("urikit", '"$0" "$1"')
    .replace("FILE", '"$2"');
  const words = ["-c", command, process.execPath, resolve("dist/bin/urikit.js"), name];
  return { folder, ...spawnSync("sh", words, { cwd: folder, encoding: "utf8", maxBuffer: 2 ** 26 }) };
}

/** What the command prints without `-o`. */
export async function printedFor(content, name = "input") {
  return (await runCommand(content, name, (command) => command.replace(/ -o \S+$/, ""))).stdout;
}

/** The bytes of the download, and of the file of that name that the command writes. Each byte is one character. */
export async function downloadedAndWritten(content, name = "input", label = "Download", shownIn = undefined) {
  const download = await downloadedBy(label);
  const { folder } = await runCommand(content, name, undefined, shownIn);
  return [download.bytes.toString("latin1"), readFileSync(join(folder, download.name), "latin1")];
}

export async function drop(name, bytes) {
  await page.evaluate(
    ([fileName, content]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(content, (byte) => byte.charCodeAt(0))], fileName));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    },
    [name, Buffer.from(bytes).toString("latin1")],
  );
  await settled();
}
