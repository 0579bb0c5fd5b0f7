import { describe, expect, it } from "vitest";
import { file, lines, shell, urikit } from "./support.js";

const ROWS = 30_000;
const ODD = ["http://[", "https://example.com/é a", "", "  https://example.com/%zz ", "a\tb"];

/** Several blocks of rows, of which every thousandth is odd. */
const urls = Array.from({ length: ROWS }, (_, n) =>
  n % 1000 === 0 ? ODD[(n / 1000) % ODD.length] : `https://example.com/page/${n}?a=${n % 3}`,
);

describe("a command that visits each row", () => {
  const list = file("visited.txt", lines(...urls));
  const table = file("visited.csv", ["n,url", ...urls.map((url, n) => `${n},${url}`), ""].join("\r\n"));

  it.each([
    `edit --set query:a=1 --remove fragment -f ${list}`,
    `edit --append path=b --add-column edited -f ${table}`,
    `check -f ${list}`,
    `check --fix -f ${table}`,
    `parse --get site -f ${list}`,
    `parse --json -f ${table}`,
    `resolve --base https://example.com/ --relative -f ${list}`,
    `convert --to surt --output-format jsonl -f ${table}`,
    `encode -f ${list}`,
    `decode -q -f ${list}`,
  ])("gives the same on any count of threads: %s", (command) => {
    const run = (threads) => urikit([...command.split(" "), "--threads", threads]);
    const alone = run("1");
    expect(alone.stdout.length).toBeGreaterThan(1000);
    expect(run("3")).toEqual(alone);
  });

  it("writes its lines and notes in the order of the rows", () => {
    const { status, stdout, stderr } = urikit(["parse", "--get", "path", "-f", list, "--threads", "3"]);
    const plain = (paths) => paths.filter((path) => path.startsWith("/page/"));
    expect(plain(stdout.split("\n"))).toEqual(plain(urls.map((url) => url.slice(19, -4))));
    const invalid = urls.flatMap((url, n) => (url === ODD[0] || url === ODD[4] ? `${list}:${n + 1}` : []));
    expect([status, stderr.match(/^[^:]+:\d+/gm)]).toEqual([1, invalid]);
  });

  it("stops at the first row that fails, after the notes before it", () => {
    const rows = urls.map((url, n) => (n > 9000 && n % 500 === 0 ? "\xFF" : url.replace("é", "e")));
    const name = file("failing.txt", Buffer.from(lines(...rows), "latin1"));
    const { status, stderr } = urikit(["decode", "-f", name, "--output-format", "xlsx", "--threads", "3"]);
    expect(status).toBe(2);
    expect(stderr).toMatch(/failing.txt:9501:1: invalid-utf-8.*\nurikit: failing.txt:9501: this row is not UTF-8.*\n$/);
  });

  it("counts the rows of all threads", () => {
    const { stderr } = urikit(["check", "-q", "-f", list, "--threads", "3"]);
    expect(stderr.split("\n")[0]).toBe(`${urls.filter((url) => url !== "").length} rows checked:`);
  });
});

describe("a row that the output cannot hold", () => {
  const rows = urls.map((_, n) => `${n},https://example.com/é${n}`);
  const firstBad = 7000;
  const text = lines("n,url", "0,none", ...rows.map((row, n) => (n < firstBad ? row.replace("é", "e") : row)));
  const name = file("unwritable.csv", Buffer.from(text, "latin1"));

  it.each(["normalize -f", "dedupe --where n>=0"])(
    "is named after the notes before it, on any thread: %s",
    (command) => {
      const { status, stderr } = urikit([...command.split(" "), name, "--output-format", "jsonl", "--threads", "3"]);
      expect(status).toBe(2);
      expect(stderr).toMatch(/^\S*unwritable.csv:2:3: /);
      expect(stderr).toContain(`unwritable.csv:${firstBad + 3}: this row is not UTF-8`);
    },
  );
});

describe("help", () => {
  it.each(["--help", "convert --help", "help edit", "--version"])("%s is silent if its reader has gone", (args) => {
    // The loop ends once the pipe is closed.
    const script = `set -o pipefail; (while (echo) 2>/dev/null; do :; done; urikit ${args}) | true`;
    expect(shell(script)).toEqual({ status: 0, stdout: "", stderr: "" });
  });

  it.runIf(process.platform === "linux")("says so if it cannot be written", () => {
    const stderr = "urikit: cannot write the output: no space left on device\n";
    expect(shell("urikit --help >/dev/full")).toEqual({ status: 2, stdout: "", stderr });
    expect(shell("urikit --no-such-flag 2>/dev/full").status).toBe(2);
  });
});
