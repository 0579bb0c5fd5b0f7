import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { urikit } from "../cli/support.js";
import { describeShared, readJson } from "../support/shared.js";

describeShared("texts in which other tools found links wrongly", () => {
  const folder = mkdtempSync(join(tmpdir(), "urikit-links-"));
  afterAll(() => rmSync(folder, { recursive: true }));

  it.each(readJson("cases/links.json"))("$kind", async ({ entry, call, args, file, expect: expected }) => {
    if (entry !== undefined) return expect(new Function("m", `return ${call}`)(await import(entry))).toEqual(expected);
    const path = join(folder, file.name);
    writeFileSync(path, file.text);
    expect(urikit(args.map((arg) => arg.replace("{file}", path)))).toMatchObject({ stdout: expected, status: 0 });
  });
});

it("extract takes the finder's options", () => {
  const input = "ssh://git@example.com/a s3://b/c 192.0.2.1 README.md www.example.org\n";
  expect(urikit(["extract", "--schemes", "ssh,s3", "--ips", "--www"], input).stdout).toBe(
    "ssh://git@example.com/a\ns3://b/c\nhttp://192.0.2.1/\nhttps://www.example.org/\n",
  );
});

it("extract notes an invalid target in Markdown, and fails only if it has a base to resolve by", () => {
  const run = (...flags) => urikit(["extract", "--format", "markdown", ...flags], "<http://localhost:port> [a](b)\n");
  expect(run()).toMatchObject({ status: 0, stdout: "", stderr: expect.stringContaining(":1:2: skipped") });
  expect(run("--base", "https://example.com/")).toMatchObject({
    status: 1,
    stdout: "http://localhost:port\nhttps://example.com/b\n",
  });
});
