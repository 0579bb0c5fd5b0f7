import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { parse as parseHtml } from "parse5";
import { clean, crawl, dropParams, loose } from "urikit/crawl";
import { count, keyOf, readList, report, reportPage } from "urikit/lists";
import { report as reportOnFiles } from "urikit/node";
import { describe, expect, it } from "vitest";
import { file, folder, lines, shell, urikit } from "../cli/support.js";

const SITE = "https://example.com";
const PRESETS = { none: [], crawl, clean, loose };
const NOWHERE = { write() {} };

const pick = (...items) => fc.constantFrom(...items);
const pair = pick(
  "a=1",
  "a=2",
  "%61=1",
  "b",
  "b=",
  "c+d=1",
  "c%20d=2",
  "utm_source=x",
  "",
  "amp;a=1",
  "a=1;b=2",
  "f[]=1",
);
const url = fc
  .tuple(
    pick(SITE, "http://example.com", "HTTPS://www.example.com:443", "https://example.org", "https://youtu.be"),
    pick("", "/", "/a", "/a/", "/a/7", "/a/b/8/index.html", "/%61", "/é"),
    fc.array(pair, { maxLength: 3 }).map((pairs) => (pairs.length === 0 ? "" : `?${pairs.join("&")}`)),
    pick("", "", "#x", "#/route"),
  )
  .map((parts) => parts.join(""));
const list = fc.array(url, { maxLength: 14 });
const forAll = (arbitrary, holds) => fc.assert(fc.property(arbitrary, holds), { seed: 30, numRuns: 300 });
const distinctUnder = (urls, rules) => new Set(urls.map((each) => keyOf(each, { rules }))).size;

describe("the figures", () => {
  it("are those of dedupe and count", () => {
    forAll(list, (urls) => {
      const overview = report(urls);
      for (const [step, rules] of Object.entries(PRESETS))
        expect(overview.distinct[step]).toBe(distinctUnder(urls, rules));
      const keys = { sites: "site", folders: "folder", patterns: "pattern" };
      for (const [kind, by] of Object.entries(keys)) expect(overview[kind]).toEqual(count(urls, { by }));
      const isSecond = ({ key }) => key.split("/").length === "https://host/a/b/".split("/").length;
      expect(overview.subfolders).toEqual(count(urls, { by: "folder:2" }).filter(isSecond));
      for (const { name, saves } of overview.params)
        expect(saves).toBe(overview.distinct.none - distinctUnder(urls, [dropParams([name])]));
    });
  });

  it("come with a sample wherever a preset merges, whose URLs only that preset makes equal", () => {
    forAll(list, (urls) => {
      const { distinct, merges } = report(urls);
      for (const [step, earlier] of Object.entries({ crawl: "none", clean: "crawl", loose: "crawl" })) {
        if (distinct[step] < distinct[earlier]) expect(merges[step].length).toBeGreaterThan(0);
        for (const merge of merges[step]) expect(distinctUnder(merge.urls, PRESETS[earlier])).toBe(2);
        if (step !== "clean")
          for (const merge of merges[step]) expect(distinctUnder(merge.urls, PRESETS[step])).toBe(1);
      }
    });
  });

  it("count a parameter once for a row, under its decoded name", () => {
    const urls = ["?f[]=1&f%5B%5D=2", "?f[]=1", "?f[]=1", "?id=1"].map((query) => `${SITE}/${query}`);
    expect(report(urls).params).toEqual([
      { name: "f[]", rows: 3, values: 2, saves: 1 },
      { name: "id", rows: 1, values: 1, saves: 0 },
    ]);
  });

  it("have the status of a table, a log and an object", async () => {
    const statusesOf = async (text) => (await report(readList(text))).sites[0].statuses;
    const expected = { "2xx": 1, "3xx": 0, "4xx": 1, "5xx": 0 };
    expect(await statusesOf(lines("Address,Status Code", `${SITE}/a,200`, `${SITE}/b,404`, `${SITE}/c,`))).toEqual(
      expected,
    );
    const objects = [200, "404"].map((status) => ({ url: SITE, status }));
    expect(await statusesOf(lines(...objects.map((each) => JSON.stringify(each))))).toEqual(expected);
    expect(report(objects, { url: "url" }).statuses).toEqual(expected);
    expect(report([SITE])).not.toHaveProperty("statuses");
    const spaced = await report(readList(lines("url, status", `${SITE}/, 404`)));
    expect(spaced.problems[0].reasons[0].reason).toBe("status=404");
  });

  it("are the same from files, on any threads and in any memory", async () => {
    const urls = fc
      .sample(url, { numRuns: 12_000, seed: 30 })
      .map((each, index) => each.replace("/a", `/${index % 7000}x`));
    const path = join(folder, file("long.txt", lines(...urls, "N/A", "mailto:a@example.com", "http://10.0.0.1/a/a/a")));
    const expected = await report(readList(readFileSync(path)), { name: path });
    const stages = new Set();
    const onProgress = ({ stage }) => void stages.add(stage);
    expect(await reportOnFiles(path, NOWHERE, { threads: 2 })).toEqual(expected);
    expect(await reportOnFiles(path, NOWHERE, { memory: 2 ** 22, onProgress })).toEqual(expected);
    expect([...stages]).toEqual(["reading", "merging"]);
  }, 60_000);
});

const MESSY = [
  ...[`${SITE}/a?it's=1`, `${SITE}/a`, `${SITE}/a#x`, `${SITE}/b/c`, `${SITE}/b/c?it's=1`],
  ...["no url", "mailto:a@example.com", "http://192.168.0.1/", `${SITE}/x/y/x/y/x`, `${SITE}/in?token=s3cret`],
];

describe("the commands", () => {
  const name = file("-my $list's.txt", lines(...MESSY));
  const overview = JSON.parse(urikit(["report", "--json", "--", name]).stdout);

  it.each([
    ["invalid", "no url"],
    ["credentials", "s3cret"],
    ["private", "192.168"],
    ["trap", "/x/y/x"],
    ["scheme", "mailto"],
  ])("mend the rows of the kind %s when they are pasted", (kind, text) => {
    const { rows, command } = overview.problems.find((problem) => problem.kind === kind);
    const { stdout } = shell(command);
    expect([rows, stdout.includes(text), stdout.includes(`${SITE}/b/c`)]).toEqual([1, false, true]);
  });

  it("on the page all run", () => {
    const commands = textsOf(parseHtml(reportPage(overview)), "pre");
    expect(commands.length).toBeGreaterThan(8);
    for (const command of commands)
      expect([command, shell(command).status]).toEqual([command, expect.toSatisfy((status) => status < 2)]);
  }, 30_000);

  it("read the file as the report did", () => {
    const table = file("two.csv", lines("a,b", `${SITE}/,example.org/x`, `${SITE}/,example.org/x#y`));
    const { stdout } = urikit(["report", table, "--column", "b", "--default-scheme", "https"]);
    expect(stdout).toContain("urikit dedupe --preset crawl --column b --default-scheme https two.csv");
    expect(urikit(["report", table, "--column", "b"]).stdout).toContain(
      "urikit report --default-scheme https --column b two.csv",
    );
  });

  it("do not suggest dropping an id while another parameter multiplies", () => {
    const urls = [1, 2, 3, 4, 5, 6].flatMap((id) => ["a", "b"].map((view) => `${SITE}/?item=${id}&view=${view}`));
    expect(urikit(["report"], lines(...urls)).stdout.match(/drop-params=\w+/g)).toEqual(["drop-params=view"]);
  });

  it("do not suggest dropping a parameter that has a value for each page", () => {
    const urls = [1, 2, 3, 4, 5, 6].map((id) => `${SITE}/playlist?list=${id}`);
    for (const flags of [[], ["--html"]])
      expect(urikit(["report", ...flags], lines(...urls)).stdout).not.toMatch(/drop-params|differ only/);
  });

  it("say that a file without the status column passes whole", () => {
    const names = [file("status.csv", lines("url,status", `${SITE}/,404`)), file("plain.txt", lines(SITE))];
    expect(urikit(["report", "--html", ...names]).stdout).toContain("any file that lacks the column");
    expect(urikit(["report", "--html", names[0]]).stdout).not.toContain("lacks the column");
  });

  it("remove every secret of a URL that has several", () => {
    const name = file("several.txt", lines("https://ada:s3cret@example.com/?token=s3cret&a=1&api_key=s3cret"));
    const [{ command }] = JSON.parse(urikit(["report", "--json", name]).stdout).problems;
    expect(shell(command).stdout).toBe(lines(`${SITE}/?a=1`));
    expect(urikit(["report", name]).stdout).not.toContain("may not remove");
  });

  it.each([
    ["is in a path", [`${SITE}/a;jsessionid=0123456789abcdef`, `${SITE}/?token=s3cret`]],
    ["is a whole query", [`${SITE}/?eyJhbGciOiJub25lIn0.eyJs3cret`, `${SITE}/?token=s3cret`]],
    ["has a rare name", [..."abcdefg"].map((letter) => `${SITE}/?${letter}_token=s3cret`)],
  ])("say that they leave a secret that %s", (_, urls) => {
    const screen = urikit(["report"], lines(...urls)).stdout;
    expect(screen).toContain("may not remove");
    expect(screen).not.toMatch(/--remove query\s/);
    expect(reportPage(report(urls))).toContain("may not remove");
  });

  it.each([
    ["example.com/a", "report --default-scheme https"],
    ["10.0.0.1:8080/a", "report --default-scheme https"],
    ["localhost/a", "report --default-scheme https"],
    ["detail.php?pid=1", "report --base https://example.com"],
    ["img/logo.png", "report --base https://example.com"],
    ["/about", "report --base https://example.com"],
    ["N/A", "filter --invalid drop"],
  ])("for the invalid row %s are %s", (row, command) => {
    expect(report([row]).problems[0].command).toBe(`urikit ${command} list.txt`);
  });
});

describe("the screen", () => {
  const screenFor = async (rows, screen) => {
    const path = join(folder, file("screen.txt", lines(...rows)));
    await reportOnFiles(path, `${path}.txt`, { screen });
    return readFileSync(`${path}.txt`, "utf8").trimEnd().split("\n");
  };

  it("gives presets that merge nothing no line of their own", async () => {
    expect(await screenFor([`${SITE}/a`, `${SITE}/a/`])).toEqual(
      expect.arrayContaining([
        "Distinct 2 ██████████ no rules = crawl = clean",
        "         1 █████      loose: -1 by drop-trailing-slash",
      ]),
    );
  });

  it("has subfolders under their folder, and accounts for rows without a status", async () => {
    const screen = await screenFor([
      "url,status",
      `${SITE}/a/b/1,200`,
      `${SITE}/a/b/2,`,
      `${SITE}/c/1,`,
      `${SITE}/d/1,`,
    ]);
    expect(screen[0]).toBe("Rows     4 rows, none invalid, 2xx 25%, no status 75%");
    expect(screen.slice(3, 5)).toEqual([
      "Folders  2 █████      example.com/a/",
      "         2 █████        example.com/a/b/",
    ]);
  });

  it.each([30, 40, 60, 120])("of %i columns cuts all but commands, which pick only what it shows", async (columns) => {
    const roots = Array.from({ length: 40 }, (_, index) => `https://example${index % 10}.org/`);
    const screen = await screenFor([...roots, ...MESSY], { columns, rows: 40 });
    expect(screen.filter((line) => line.length > columns && !line.includes("urikit "))).toEqual([]);
    expect(screen.join("\n")).toContain("example.com");
    expect(screen.join("\n")).not.toContain("--prefix");
  });
});

function nodesOf(node) {
  return [node, ...(node.childNodes ?? []).flatMap(nodesOf)];
}

function textsOf(document, name) {
  return nodesOf(document).flatMap((node) => (node.nodeName === name ? node.childNodes[0].value : []));
}

describe("the list's text", () => {
  it("has its secrets starred everywhere", () => {
    const secrets = [
      "https://ada:s3cret@example.com/a/b",
      `${SITE}/?password=x&s3cret`,
      `${SITE}/?api_key=s3cret#top`,
      `${SITE}/?api_key=s3cret`,
      "https://discord.com/api/webhooks/123456789012345678/s3cret",
      "https://api.telegram.org/bot123456:s3cret/getMe/x",
      "https://ada:s3cret@exa mple.com/",
      "postgres://ada:s3cret@db/main",
      `${SITE}/?eyJhbGciOiJub25lIn0.eyJs3cret`,
    ];
    const name = file("secrets.txt", lines(...secrets, ...secrets));
    for (const flags of [[], ["--json"], ["--html"]]) {
      const { stdout, stderr } = urikit(["report", name, "--base", "https://ada:s3cret@example.com/", ...flags]);
      expect([stdout.includes("credentials"), stdout + stderr]).toEqual([true, expect.not.stringContaining("s3cret")]);
    }
  });

  it("stays text on the page and on the screen", () => {
    const markup = '"><img src=x onerror=alert(1)>\x1B[2J\u202E';
    const rows = [markup, `${SITE}/?${encodeURIComponent(markup)}=1`, `${SITE}/`, `x:${markup}`, `x:${markup}#a`];
    const name = file("<b>\x1B[2J.txt", lines(...rows));
    const page = urikit(["report", name, "--html"]).stdout;
    const names = new Set(nodesOf(parseHtml(page)).map(({ nodeName }) => nodeName));
    expect([...names].filter((each) => ["img", "script"].includes(each))).toEqual([]);
    expect(textsOf(parseHtml(page), "h1")).toEqual(["<b>\\u001B[2J.txt"]);
    expect(page + urikit(["report", name]).stdout).not.toMatch(/[^\n\P{Cc}]|\u202E/u);
  });

  it("cannot make the page large, or overfill the screen", () => {
    const long = (index) => `${index}${"'&\"".repeat(900)}`;
    const rows = Array.from({ length: 150 }, (_, index) => [
      `https://${"a".repeat(60)}.example${index}.com/${long(index)}/${long(index)}/?${encodeURIComponent(long(index))}=1`,
      `${"x".repeat(3000)}${index}:${long(index)}`,
      long(index),
    ]).flat();
    const name = file("large.txt", lines(...rows, ...rows, ...MESSY));
    expect(urikit(["report", name, "--html"]).stdout.length).toBeLessThan(500_000);
    const screen = urikit(["report", name]).stdout.trimEnd().split("\n");
    expect(screen.reduce((sum, { length }) => sum + Math.ceil(length / 80), 0)).toBeLessThan(24);
  });
});

describe("the output", () => {
  const name = file("messy.txt", lines(...MESSY));

  it("follows its file's name, and invalid rows are no failure", () => {
    for (const [output, start] of Object.entries({ "r.html": "<!doctype", "r.json": '{"rows":10', "r.txt": "Rows" })) {
      expect(urikit(["report", name, "-o", output])).toEqual({ status: 0, stdout: "", stderr: "" });
      expect(readFileSync(join(folder, output), "utf8").startsWith(start)).toBe(true);
    }
  });

  it.each([
    [["-o", "r.csv"], "a report cannot be written in this format"],
    [["-o", "messy.txt"], "a report"],
    [["--json", "--html"], "either JSON or a page"],
    [["missing.txt", "-o", "none.html"], "missing.txt"],
  ])("is refused for %j", (flags, message) => {
    const { status, stderr } = urikit(["report", name, ...flags]);
    expect([status, stderr, existsSync(join(folder, "none.html"))]).toEqual([
      2,
      expect.stringContaining(message),
      false,
    ]);
  });

  it("says that an empty list is empty", () => {
    expect(urikit(["report"])).toEqual({ status: 0, stdout: "Rows     0 rows, none invalid\n", stderr: "" });
  });
});
