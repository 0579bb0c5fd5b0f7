// Default settings lose no row, give no wrong answer and leak no secret.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import * as lists from "urikit/lists";
import * as files from "urikit/node";
import { describe, expect, it } from "vitest";
import { file, folder, lines, shell, succeeded, urikit } from "./support.js";

const [A, B, C] = ["a", "b", "c"].map((page) => `https://example.com/${page}`);
const contentOf = (name, charset = "utf8") => readFileSync(join(folder, name), charset);
const latin1 = (text) => Buffer.from(text, "latin1");
const refused = (message) => ({ status: 2, stdout: "", stderr: expect.stringMatching(message) });
const pages = (count) => Array.from({ length: count }, (_, page) => `https://example.com/page/${page}\n`).join("");

describe("no row vanishes", () => {
  it.each(["2>&1 >out.txt | head -1 >/dev/null", "2>/dev/full >out.txt"])("when stderr fails: %s", (redirection) => {
    file("big.txt", pages(100_000).repeat(2) + lines(A));
    expect(shell(`urikit dedupe --threads 2 --explain big.txt ${redirection}; wc -l <out.txt`).stdout).toBe("100001\n");
  });

  it("when diff spills, and none is made up", () => {
    const list = file("l.txt", `${pages(100_000)}n/a\n`);
    expect(urikit(["diff", "-q", "--invalid", "keep", "--memory", "4M", list, list]).stdout).toBe("");
  });

  it.each([
    ["a list with the word URL in it", lines(A, B, "URL", C)],
    ["a sorted table", lines(`about,${A}`, `blog,${B}`, "name,url", `zoo,${C}`)],
    ["two exports", lines("Page,Views", `${A},5`, `${B},6`, "URL,Views", `${C},7`)],
    ["first rows without a URL", lines("Gamma\t\t345", "Beta\tn/a\t234", `Acme\t${A}\t123`, `Eps\t${B}\t5`)],
  ])("above something like a header, in %s", (_, content) => {
    const { stdout, status } = urikit(["dedupe", file("t.csv", content)]);
    expect([stdout, status]).toEqual([content, 1]);
  });

  it("above the header, and none is merged into a title", () => {
    const result = urikit(["dedupe", file("t.csv", lines("May", A, "acme,n/a,3", "name,url,n", `a,${A},1`))]);
    expect(result.stdout).toBe(lines("name,url,n", A, "acme,n/a,3", `a,${A},1`));
    expect(result.stderr).toMatch(/^t.csv:1:1: skipped.*\nt.csv:2:1: row-malformed.*\nt.csv:3:6: row-malformed.*\n$/);
  });

  it("but years may head columns", () => {
    const table = file("t.csv", lines("Page,2023,2024", `${A},1,2`, `${B},3,4`));
    expect(urikit(["count", "--sum", "3", table]).stdout).toBe(lines(`1\t4\t${B}`, `1\t2\t${A}`));
  });

  it("and -q counts the lines that it skips", () => {
    const { stderr } = urikit(["dedupe", "-q", file("t.csv", lines("# a", "# b", "# c", "url,n", `${A},1`))]);
    expect(stderr).toBe("t.csv:1:1: skipped: this line stands above the header (and 2 more like this)\n");
  });
});

describe("a file that is written", () => {
  const top = "\uFEFFsep=;\r\nReport for https://example.com/\r\n\r\nURL;Title\r\n";
  const table = `${top}${A};"Caf\né"\r\n${A}#x;Thé\r\n`;

  it("in place keeps its mark, its titles and its line ends", () => {
    expect(urikit(["dedupe", "--preset", "crawl", file("t.csv", table), "-o", "t.csv"])).toEqual(succeeded());
    expect(contentOf("t.csv")).toBe(`${top}${A};"Caf\né"\r\n`);
  });

  it.each([
    ["a table's mark and line ends", "t.csv", `\uFEFFMay\r\nurl,n\r\n${A},é\r\n`, [], `\uFEFFurl,n\r\n${A},é\r\n`],
    [
      "Excel's sep= line",
      "t.csv",
      `\uFEFFsep=;\r\nMay\r\nurl;n\r\n${A};é\r\n`,
      [],
      `\uFEFFsep=;\r\nurl;n\r\n${A};é\r\n`,
    ],
    [
      "no sep= line above another separator",
      "t.csv",
      `sep=;\nurl;n\n${A};é\n`,
      ["--output-format", "tsv"],
      `url\tn\n${A}\té\n`,
    ],
    ["a list's", "t.txt", `\uFEFF${A}\r\n${B}`, [], `\uFEFF${A}\r\n${B}\r\n`],
    ["a new mark", "t.csv", latin1(`url,n\n${A},é\n`), ["--encoding", "latin1"], `\uFEFFurl,n\n${A},é\n`],
    ["neither, for URLs alone", "t.csv", `\uFEFFurl,n\r\n${A},é\r\n`, ["--urls"], `${A}\n`],
  ])("elsewhere has %s", (_, name, content, flags, expected) => {
    urikit(["dedupe", file(name, content), ...flags, "-o", "out"]);
    expect(contentOf("out")).toBe(expected);
  });

  it.each([
    [[], lines(A, "www.example.com/b")],
    [["--invalid", "drop"], lines(A)],
  ])("in place by filter %j loses only what was asked", (flags, expected) => {
    const list = file("f.txt", lines(A, "www.example.com/b", "https://example.org/"));
    urikit(["filter", "--site", "example.com", ...flags, list, "-o", list]);
    expect(contentOf(list)).toBe(expected);
  });

  it.each([
    ["a feed", "dedupe", `<rss><channel><item><link>${A}</link></item></channel></rss>`],
    ["a page", "dedupe", `<!doctype html><a href="${A}">a</a>`],
    ["a JSON array", "dedupe", JSON.stringify([A, A], null, 1)],
    ["compressed text", "dedupe", gzipSync(lines(A))],
    ["a list by its counts", "count", lines(A)],
    ["a text by its links", "extract", `See ${A}.`],
  ])("does not replace %s", (_, command, content) => {
    expect(urikit([command, file("saved", content), "-o", "./saved"])).toEqual(refused(/would be replaced by/));
    expect(contentOf("saved", null)).toEqual(Buffer.from(content));
  });
});

it.each([
  ["dedupe", `url,catégorie\n${A},Café\n${A},Thé\n`, `url,catégorie\n${A},Café\n`],
  ["normalize -f", "é,url,n\nè,HTTP://example.com,à\n", "é,url,n\nè,http://example.com/,à\n"],
  ["normalize --add-column k -f", `url,é\n${A},è\n`, `url,é,k\n${A},è,${A}\n`],
  ["normalize --format jsonl -f", '{"t":"é","url":"HTTP://a.example"} \n', '{"t":"é","url":"http://a.example/"}\n'],
])("%s carries the bytes of other cells", (command, content, expected) => {
  expect(shell(`urikit ${command} ${file("t.csv", latin1(content))} >out`)).toEqual(succeeded());
  expect(contentOf("out", "latin1")).toBe(expected);
});

describe("of two readings, the one that merges less counts", () => {
  it.each([`${A}?ll=1,`, `${A};id=`, `${A}?family=A|`])("for %s in a list saved as .csv", (start) => {
    const list = lines(`${start}1`, `${start}2`);
    const stderr = expect.stringContaining("format-ambiguous");
    expect(urikit(["dedupe", file("l.csv", list)])).toEqual({ status: 0, stdout: list, stderr });
  });

  it.each([
    [["--format", "csv"], `${A},1`],
    [[], `${A},A title`],
    [[], `"${A}",1`],
    [[], "https://example.com,1"],
  ])("unless %j or the row %s shows a table", (flags, row) =>
    expect(urikit(["dedupe", ...flags, file("l.csv", lines(row, `${row}0`))]).stdout).toBe(lines(row)),
  );

  it("or the run stops, where a later column may be half a URL", () => {
    expect(urikit(["dedupe", file("t.csv", lines(`a,${A}?ll=1,2`, `b,${A}?ll=1,3`))]).stderr).toMatch(/--column 2\n$/);
  });

  const remarks = ["Status: pending", "Error:404", "note:see above", "C:\\docs\\a.pdf", "example.com:8080/a"];
  it.each([...remarks, `${A}#x ${B}`, `${A},${B}`, `${A}?utm_source=x|${B}`])("%s is no URL", (text) => {
    expect(urikit(["dedupe", "--preset", "crawl"], lines(A, text, text)).stdout).toBe(lines(A, text, text));
    expect([...lists.dedupe([text, text])]).toEqual([text, text]);
  });

  it.each([`${A}?urls=${B},${C}`, `https://web.archive.org/web/2020/${A}`, "sip:a@example.com", `${A}/Smith, J.pdf`])(
    "%s is one",
    (url) => expect(urikit(["dedupe"], lines(A, url, url))).toEqual(succeeded(A, url)),
  );
});

describe("the column", () => {
  it.each([B, "/b"])("is not guessed among several, as with %s", (page) => {
    const table = file("t.csv", lines("id,referrer,landing_page", `1,${A},${page}`));
    expect(urikit(["dedupe", table])).toEqual(refused(/several .* 2 "referrer", 3 "landing_page"\n$/));
  });

  it.each([
    ["dotted words and hosts", lines("file,site,page", `a.pdf,example.com,${A}`), 3],
    ["placeholders", lines("id,Website", "1,n/a", "2,N/A", "3,none given", "4,ask", `5,${A}`), 2],
  ])("is found beside %s", (_, content, column) => {
    expect(urikit(["dedupe", file("t.csv", content)]).stderr).toContain(`reading column ${column}`);
  });

  it("holds bare hosts only under --default-scheme", () => {
    const table = file("t.csv", lines("id,site", "1,example.com", "2,EXAMPLE.com"));
    expect(urikit(["dedupe", table])).toEqual(refused(/no column/));
    expect(urikit(["dedupe", "--default-scheme", "https", table]).stdout).toBe(lines("id,site", "1,example.com"));
  });

  it("is found in a .tsv that has commas", () => {
    const table = lines("url,n", `${A},1`);
    expect(urikit(["dedupe", file("t.tsv", `${table}${A},2\n`)])).toEqual({ status: 0, stdout: table, stderr: "" });
  });
});

describe("options", () => {
  it.each([
    ["parse", "--get", "{host}", "--get", "{path}"],
    ["dedupe", "--preset=crawl", "--preset=loose"],
    ["dedupe", "-o", "a", "--output", "b"],
  ])("of one value are not given twice: %s %s", (...args) => expect(urikit(args)).toEqual(refused(/given twice/)));

  it("that are unknown are refused", async () => {
    const options = { hosts: ["example.com"] };
    const calls = [lists.dedupe, lists.count, lists.filter].map((job) => () => job([A], options));
    calls.push(
      () => lists.diff([], [], options),
      () => lists.keyOf(A, options),
      () => new lists.Seen(options),
    );
    for (const call of calls) expect(call).toThrow('no option "hosts"');
    for (const job of [files.dedupe, files.count, files.filter, files.learn])
      await expect(job("examples/links.txt", { write() {} }, options)).rejects.toThrow('no option "hosts"');
    for (const { readList } of [lists, files]) await expect(readList(A, options).next()).rejects.toThrow('"hosts"');
  });

  it("of urikit/node name rules as the flags do", async () => {
    const kept = async (options) => (await files.dedupe("examples/tagged.txt", { write() {} }, options)).kept;
    expect(await kept({ preset: "crawl" })).toBe(2);
    expect(await kept({ preset: "crawl", skipRule: "drop-fragment" })).toBe(3);
    expect(await kept({ rule: ["drop-fragment", "drop-tracking-params"] })).toBe(2);
    await expect(kept({ preset: "crwal" })).rejects.toThrow('did you mean "crawl"');
  });

  it("of urikit/node take no path for a scope", async () => {
    const written = async (scope) => (await files.filter("examples/frontier.txt", { write() {} }, { scope })).written;
    await expect(written("examples/scope.txt")).rejects.toThrow('"examples/scope.txt" is a file\'s path');
    expect(await written("example.org")).toBe(2);
    expect(await written(["examples/scope.txt"])).toBe(0);
  });

  it.each(["User-agent: *", "disallow:/private"])("take no robots.txt for a scope: %s", (line) => {
    expect(urikit(["filter", "--scope", file("s.txt", lines(line))], lines(A))).toEqual(refused(/s.txt:1:1: .*robots/));
  });
});

it("a note stars the secret in a cell", () => {
  const { stderr } = urikit(["count", "--sum", "n", file("t.csv", lines("url,n", `${A},${B}?token=SECRET`))]);
  expect(stderr).toContain("?token=******");
});
