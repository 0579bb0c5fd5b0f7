import { readdirSync } from "node:fs";
import { Command } from "commander";
import { describe, expect, it } from "vitest";
import { urikit } from "./support.js";

const NAMES = readdirSync(new URL("../../src/cli/commands", import.meta.url)).map((file) => file.replace(".ts", ""));
const headingsOf = (help) => help.match(/^\S.*:$/gm);
/** Examples are left out, since they must stay on one line to be pasted. */
const longLinesOf = (help) => help.split("\n").filter((line) => line.length > 80 && !line.startsWith("  urikit "));

it("the program's help has every command under a heading", () => {
  const { stdout } = urikit(["--help"]);
  expect(stdout.match(/(?<=^ {2})\w+(?= {2})/gm).sort()).toEqual([...NAMES, "help"].sort());
  expect(headingsOf(stdout)).not.toContain("Commands:");
  expect(longLinesOf(stdout)).toEqual([]);
});

describe.each(NAMES)("%s", async (name) => {
  const { define } = await import(`../../src/cli/commands/${name}.ts`);

  it("has every flag in a group, and says which flags are repeatable", () => {
    const command = new Command(name);
    define(command);
    expect(command.options.filter((option) => !option.helpGroupHeading).map(({ long }) => long)).toEqual([]);
    for (const option of command.options) {
      const sample = option.argChoices?.[0] ?? { "--memory": "1M", "--default-scheme": "a" }[option.long];
      const value = option.parseArg?.(sample ?? (name === "edit" && option.flags.includes("target") ? "query:a" : "1"));
      expect(option.description.includes("(repeatable)"), option.long).toBe(Array.isArray(value));
    }
  });

  it("has help that fits 80 columns, with an example", () => {
    const { stdout } = urikit([name, "--help"]);
    expect(longLinesOf(stdout)).toEqual([]);
    expect(stdout).toMatch(new RegExp(`Examples:\n.*urikit ${name}`));
  });
});

it("the common flags come first, and choices are listed", () => {
  const { stdout } = urikit(["dedupe", "--help"]);
  expect(headingsOf(stdout).slice(0, 3)).toEqual(["Arguments:", "Common options:", "Choosing the rows to keep:"]);
  expect(stdout).toContain("Common options:\n  --preset");
  expect(stdout.replace(/\s+/g, " ")).toContain(
    "the format to write: csv, tsv, jsonl, xlsx, parquet, sitemap (default:",
  );
});
