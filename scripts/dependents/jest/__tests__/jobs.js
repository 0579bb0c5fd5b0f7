// Jest gives each file globals of its own, so what Node's modules make is no instance of them.
const { mkdtempSync, readFileSync, writeFileSync } = require("node:fs");
const { join } = require("node:path");
const { gzipSync } = require("node:zlib");
const { crawl } = require("urikit/crawl");
const lists = require("urikit/lists");
const { dedupe } = require("urikit/node");

const folder = mkdtempSync(join(__dirname, "../files-"));
const URLS = Array.from({ length: 30_000 }, (_, line) => `https://example.com/${line % 10_000}`);
const TEXT = `${URLS.join("\n")}\n`;

function pathTo(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

async function urlsIn(source) {
  const urls = [];
  for await (const row of lists.readList(source)) urls.push(row.url);
  return urls;
}

test("readList takes text and bytes", async () => {
  const bytes = readFileSync(pathTo("one.txt", "https://example.com/é\n"));
  for (const source of [bytes.toString(), bytes, new Uint8Array(bytes), new Uint8Array(bytes).buffer])
    expect(await urlsIn(source)).toEqual(["https://example.com/é"]);
});

// A job has only one thread where the kernel does not load.
test("a job runs on the kernel and on threads", async () => {
  const summary = await dedupe(pathTo("list.txt", TEXT), join(folder, "out.txt"), { rules: crawl, threads: 2 });
  expect(summary).toMatchObject({ read: 30_000, kept: 10_000, threads: 2 });
  expect(await urlsIn(readFileSync(join(folder, "out.txt")))).toEqual(URLS.slice(0, 10_000));
});

test("keys spill to disk, and are remembered", async () => {
  const run = () => dedupe(pathTo("list.txt", TEXT), { write() {} }, { memory: 2 ** 18, seen: join(folder, "keys") });
  expect([(await run()).written, (await run()).written]).toEqual([10_000, 0]);
});

test.each([
  ["a.gz", gzipSync("https://example.com/\n")],
  [
    "a.xz",
    Buffer.from(
      "/Td6WFoAAATm1rRGAgAhARYAAAB0L+WjAQAUaHR0cHM6Ly9leGFtcGxlLmNvbS8KAAAAAEB78xj3FVKZAAEtFS8LcW0ftvN9AQAAAAAEWVo=",
      "base64",
    ),
  ],
  ["a.zst", Buffer.from("KLUv/SAVqQAAaHR0cHM6Ly9leGFtcGxlLmNvbS8K", "base64")],
  [
    "a.bz2",
    Buffer.from("QlpoOTFBWSZTWcpWzqIAAAVZgAAQAAGAECpGzEAgADFMAAEEPUNPRqY3IzS4dduzRQhL4u5IpwoSGUrZ1EA=", "base64"),
  ],
  ["a.csv", "n,url\n1,https://example.com/\n"],
  ["a.json", '[{"url":"https://example.com/"}]'],
  ["a.xml", "<urlset><url><loc>https://example.com/</loc></url></urlset>"],
  ["a.html", '<a href="https://example.com/">'],
])("a job reads %s", async (name, content) => {
  await dedupe(pathTo(name, content), join(folder, "out.txt"), { urls: true });
  expect(readFileSync(join(folder, "out.txt"), "utf8")).toBe("https://example.com/\n");
});

test("a job writes Parquet, and reads it", async () => {
  const parquet =
    "UEFSMRUGFTAVNFwVAhUAFQIVABUAFQAAABhcFAAAAGh0dHBzOi8vZXhhbXBsZS5jb20vFQYVBBUIXBUCFQAVAhUAFQAVAAAAAgT/8RUGFQoVDlwVAhUAFQIVABUAFQAAAAUQAQAAAP8VBBlMSARyb290FQYAFQwlABgDdXJsJQAAFQ4VBBUAGAFuJQoVAhUGABUMJQAYAWIAFgIZHBk8JggcFQwZFQAZGAN1cmwVAhYCFloWXiYIAAAmZhwVDhkVABkYAW4VAhYCFi4WMiZmAAAmmAEcFQwZFQAZGAFiFQIWAhY0FjgmmAEAABa8ARYCNsgBACgJaHlwYXJxdWV0GTwcAAAcAAAcAAAAowAAAFBBUjE=";
  await dedupe(pathTo("a.parquet", Buffer.from(parquet, "base64")), join(folder, "b.parquet"));
  await dedupe(join(folder, "b.parquet"), join(folder, "out.jsonl"));
  expect(readFileSync(join(folder, "out.jsonl"), "utf8")).toBe('{"url":"https://example.com/","n":-1.5,"b":"/w=="}\n');
});
