import { spawn, spawnSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { Command } from "commander";
import { beforeAll, describe, expect, it } from "vitest";
import { outlineOf } from "../../src/cli/completion/outline.js";
import { zshScript } from "../../src/cli/completion/zsh.js";
import { file, folder, urikit } from "./support.js";

const lacksZsh = !process.env.CI && spawnSync("zsh", ["--version"]).status !== 0;

/** What is typed after "urikit ", and the arguments that the command then gets. X shows whether a space was added. */
const CASES = [
  ["ded\tX", "dedupe|X"],
  ["--vers\t", "--version"],
  ["help redi\t", "help|redirects"],
  ["completion z\t", "completion|zsh"],
  ["dedupe --norm\tX", "dedupe|--normalized|X"],
  ["count --norm\t", "count|--norm"],
  ["dedupe --preset cr\t", "dedupe|--preset|crawl"],
  ["dedupe --preset=lo\tX", "dedupe|--preset=loose|X"],
  ["dedupe --preset 'cr\t", "dedupe|--preset|crawl"],
  ["dedupe --decimal=\tp\t", "dedupe|--decimal=point"],
  ["dedupe --output-format si\t", "dedupe|--output-format|sitemap"],
  ["extract --format mark\t", "extract|--format|markdown"],
  ["check --standard json-\t", "check|--standard|json-ld"],
  ["dedupe --by pat\tt\t", "dedupe|--by|pattern"],
  ["dedupe --by par\t", "dedupe|--by|params"],
  ["count --by par\t", "count|--by|param"],
  ["dedupe --skip-rule drop-frag\t", "dedupe|--skip-rule|drop-fragment"],
  ["dedupe --rule force-h\t --rule=keep-p\tX", "dedupe|--rule|force-https|--rule=keep-params=X"],
  ["dedupe --prefer ma\tX", "dedupe|--prefer|max:X"],
  ["dedupe my\t", "dedupe|my links.txt"],
  ["dedupe my\\ l\t", "dedupe|my links.txt"],
  ["dedupe 'my l\t", "dedupe|my links.txt"],
  ["dedupe sub\ti\t", "dedupe|sub folder/inner.csv"],
  ["dedupe --stats my\t", "dedupe|--stats|my links.txt"],
  ["dedupe --preset=crawl my\t", "dedupe|--preset=crawl|my links.txt"],
  ["dedupe --base https://example.com:8/ my\t", "dedupe|--base|https://example.com:8/|my links.txt"],
  ["dedupe --output=my\t", "dedupe|--output=my links.txt"],
  ["diff my\t my\t", "diff|my links.txt|my links.txt"],
  ["filter --robots my\t", "filter|--robots|my links.txt"],
  ["parse -f my\t", "parse|-f|my links.txt"],
  ["parse < my\t", "parse"],
  ["parse my\t", "parse|my"],
  ["dedupe --column my\t", "dedupe|--column|my"],
  ["dedupe -- --norm\t", "dedupe|--|--norm"],
];

/** Types lines into an interactive shell on a pseudo-terminal, each at a fresh prompt, and gives what each showed. */
function type(shell, setup, typed) {
  // With an empty PATH, a completion that needed another program would fail.
  const start = `urikit() { local IFS='|'; echo "<<$*>>"; }; ${setup}; PATH=/none; PS1='rea''dy> '`;
  const env = { PATH: process.env.PATH, HOME: folder, TERM: "dumb", INPUTRC: "/dev/null" };
  const child = spawn("script", ["-qec", `stty cols 300 rows 200; ${shell}`, "/dev/null"], { cwd: folder, env });
  const queue = [...typed, "exit"];
  const screens = [];
  let screen = "";
  child.stdin.write(`${start}; echo '<''<>>'\n`);
  child.stdout.setEncoding("utf8").on("data", (text) => {
    screen += text;
    if (!/(?:>>|No such file.*)\r\n.*ready> /s.test(screen) || queue.length === 0) return;
    screens.push(screen);
    screen = "";
    child.stdin.write(`${queue.length > 1 ? "urikit " : ""}${queue.shift()}\n`);
  });
  const timer = setTimeout(() => child.kill(), 15_000);
  return new Promise((resolve) =>
    child.on("close", () => {
      clearTimeout(timer);
      resolve([...screens.slice(1), screen]);
    }),
  );
}

const COMPINIT = "autoload compinit; compinit -uD; unsetopt auto_menu";

beforeAll(() => {
  for (const name of ["sub folder", "functions"]) mkdirSync(join(folder, name));
  file("my links.txt", "");
  file("sub folder/inner.csv", "");
  file("bash-script", urikit(["completion", "bash"]).stdout);
  file("functions/_urikit", urikit(["completion", "zsh"]).stdout);
});

describe.for([
  ["bash", "bash --norc", "set -u; source <(cat bash-script)"],
  ["zsh", "zsh -f", `${COMPINIT}; source <(cat functions/_urikit)`],
  ["zsh, from fpath", "zsh -f", `fpath=($PWD/functions $fpath); ${COMPINIT}`],
])("%s", ([, shell, setup]) => {
  it.skipIf(shell.startsWith("zsh") && lacksZsh)("completes on Tab", { timeout: 30_000 }, async () => {
    const typed = CASES.map(([keys]) => keys);
    const screens = await type(shell, setup, typed);
    expect(typed.map((keys, index) => [keys, /<<(.*)>>/.exec(screens[index])?.[1]])).toEqual(CASES);
    expect(screens.join("")).not.toMatch(/not found|_urikit|_arguments/);
  });
});

it.skipIf(lacksZsh)("zsh shows descriptions as they are, whatever they hold", { timeout: 30_000 }, async () => {
  const text = `it's "a" [b]: $(echo c) \`echo d\` $HOME 50%d \\ * {e,f}`;
  const program = new Command("urikit");
  program.command("one").description(text).option("--first <a:b>", text).option("--second", "plain");
  file("odd-script", zshScript(outlineOf(program, () => undefined)));
  const [commands, flags] = await type("zsh -f", `${COMPINIT}; source odd-script`, ["\t", "one --\t"]);
  expect(commands).toContain(`-- ${text}`);
  expect(flags).toContain(`-- ${text}`);
});

it.skipIf(lacksZsh)("zsh can list the flags of every command", { timeout: 30_000 }, async () => {
  const names = urikit(["--help"]).stdout.match(/(?<=^ {2})(?!help|completion)\w+(?= {2})/gm);
  const typed = names.map((name) => `${name} --\t`);
  const screens = await type("zsh -f", `${COMPINIT}; LISTMAX=999; source functions/_urikit`, typed);
  expect(names.filter((_, index) => !screens[index]?.includes("-- write JSON Lines: one"))).toEqual([]);
});

it("completion names the shells that it knows", () => {
  expect(urikit(["completion", "fish"])).toMatchObject({ status: 2, stderr: expect.stringContaining("bash, zsh") });
});
