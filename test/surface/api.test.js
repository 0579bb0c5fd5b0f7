// The snapshots are the package's promise. Adding to them is a minor release and any other change a major one; record
// either with `npx vitest run test/surface --update`.
import { execFileSync } from "node:child_process";
import { Command } from "commander";
import { expect, it } from "vitest";
import { docOf, exportsOf, mentionedBy, textOf } from "./declarations.js";
import { COMMAND, ENTRIES } from "./support.js";

it("the entries export what they promised", async () => {
  const exported = new Set(ENTRIES.flatMap(([, path]) => exportsOf(path).map(([, declaration]) => declaration)));
  const homes = new Map();
  const lines = [];
  for (const [specifier, path] of ENTRIES) {
    const values = Object.keys(await import(specifier)).sort();
    lines.push(`## ${specifier}`, "", "At run time:", ...values.map((name) => `  ${name}`), "");
    for (const [name, declaration] of exportsOf(path)) {
      const home = homes.get(declaration);
      if (home === undefined) homes.set(declaration, `${declaration.name} of ${specifier}`);
      if (home !== undefined || name !== declaration.name) lines.push(`${name} = ${homes.get(declaration)}`);
      if (home === undefined) lines.push(textOf(declaration));
    }
    lines.push("");
  }

  // A Set's iterator also visits what is added on the way.
  const reached = new Set(exported);
  for (const declaration of reached) for (const other of mentionedBy(declaration)) reached.add(other);
  const unexported = [...reached].filter((declaration) => !exported.has(declaration));
  lines.push("## Reached, but not exported", "", ...unexported.map(textOf).sort(), "");

  await expect(lines.join("\n")).toMatchFileSnapshot("snapshots/entries.txt");
});

it.each(ENTRIES)("each export of %s has a description and an example", (_, path) => {
  const isDocumented = (declaration) => /^\*\s+\* [^@].*\* @example\n/s.test(docOf(declaration));
  expect(exportsOf(path).flatMap(([name, declaration]) => (isDocumented(declaration) ? [] : name))).toEqual([]);
});

/** An argument or option as one line. Its description may be reworded, so only a one-word default is taken from it. */
function lineOf(usage, { argChoices, defaultValue, description, mandatory, conflictsWith = [] }) {
  const fallback = defaultValue ?? /\(default: ([\w-]+)[;)]/.exec(description)?.[1];
  const facts = [
    mandatory && "required",
    argChoices && `one of ${argChoices.join(", ")}`,
    fallback !== undefined && `default ${fallback}`,
    description.includes("(repeatable)") && "repeatable",
    conflictsWith.length > 0 && `not with ${conflictsWith.join(", ")}`,
  ];
  return `  ${[usage, ...facts.filter(Boolean)].join("; ")}`;
}

it("the commands take what they promised", async () => {
  const help = execFileSync(process.execPath, [COMMAND, "--help"], { encoding: "utf8" });
  const lines = ["urikit", ...help.match(/^ {2}-\w, --\S+/gm), ""];
  for (const name of help.match(/(?<=^ {2})(?!help\b)\w+(?= {2})/gm).sort()) {
    const command = new Command(name);
    (await import(`../../src/cli/commands/${name}.ts`)).define(command);
    const help = command.createHelp();
    const options = command.options.map((option) => lineOf(option.flags, option));
    const parameters = command.registeredArguments.map((argument) => lineOf(help.argumentTerm(argument), argument));
    lines.push(`urikit ${name} ${command.usage()}`, ...parameters, ...options.sort(), "");
  }
  await expect(lines.join("\n")).toMatchFileSnapshot("snapshots/commands.txt");
});
