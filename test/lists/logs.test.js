import { describe, expect, it } from "vitest";
import { kernelAgrees, originOf, TEXTS } from "../fuzz/targets/records.js";
import { alb, BASE, caddy, combined, elb, IIS_FIELDS, LOGGED, LOGS } from "./log-samples.js";
import { inPieces, outcomeOf, read, urlsOf } from "./reading.js";

const lines = (...rows) => rows.map((row) => `${row}\n`).join("");
const entries = async (text, options = { base: BASE }) => (await read(text, options)).rows.filter(({ url }) => url);
const shown = ({ rows }) => rows.map(({ url, problem }) => problem?.code ?? url);

describe.each(Object.entries(LOGS))("%s", (name, text) => {
  it("is known by its content, however its chunks fall", async () => {
    const whole = await read(text, { base: BASE });
    expect([shown(whole).filter(Boolean), whole.notes, whole.error]).toEqual([LOGGED, [], null]);
    expect(outcomeOf(await read(inPieces(text, 3), { base: BASE }))).toEqual(outcomeOf(whole));
    expect(urlsOf(await read(text, { base: BASE, format: "log" }))).toEqual(urlsOf(whole));
  });

  it.each([`${BASE}/x?y=%20`, `${BASE}/x`, `${BASE}/x?`, "http://example.net/x?y#z"])("takes %s back", async (url) => {
    const { rows } = await read(text, { base: BASE });
    const edited = lines(...rows.map((row) => (row.url ? row.textWith(url) : row.text)));
    expect((await entries(edited)).map((row) => row.url)).toEqual([url, url]);
  });

  it("is cut off within its last URL", async () => {
    const result = await read(text.slice(0, text.lastIndexOf("caf")), { base: BASE });
    // Nothing follows the URL in that log, so a cut does not show.
    if (name !== "W3C whose fields change") expect(result.error?.code).toBe("damaged");
    expect(urlsOf(result)).toContain(LOGGED[0]);
  });

  // The kernel may decline the lines of these logs.
  if (/RFC 5424|NULs|coloured/.test(name)) return;
  it("is keyed by the kernel", async () => {
    expect(kernelAgrees(await originOf(text, { base: BASE }), Buffer.from(text))).toBeGreaterThan(0);
  });
});

// biome-ignore format: a list
const PIECES = ["", ..." \t\"\\-_:/?#%|{}[],.0Aa\0\r\u00A0\u2028\uFEFF", '""', "  ", "- ", " - ", ": ", "%25", ":80", "\\u0041", "null"];

it.each(Object.entries(TEXTS))(
  "the kernel reads %s as its syntax does after any one edit",
  async (_, text) => {
    const edited = text
      .split(/\r?\n/)
      .filter((line) => !line.startsWith("#"))
      .flatMap((line) =>
        [...line.replace(/\0+/, "\0")].map((_, at, all) =>
          [all.slice(0, at), all.slice(at)].map((part) => part.join("")),
        ),
      )
      .map(([before, after]) =>
        lines(...PIECES.flatMap((piece) => [after, after.slice(1)].map((rest) => before + piece + rest))),
      );
    for (const options of [{}, { base: "http://example.net:81" }]) {
      const origin = await originOf(text, options);
      for (const block of edited) kernelAgrees(origin, Buffer.from(block));
    }
  },
  60_000,
);

it.each([
  ["IIS", "cs(user-agent)", "Bot/1.0+(x)"],
  ["IIS", "url", LOGGED[0]],
  ["CloudFront", "x-edge-location", "FRA2"],
  ["ALB", "sent_bytes", "57"],
  ["ALB", "actions_executed", "forward"],
  ["ELB", "backend:port", "10.0.0.1:80"],
  ["Caddy", "request.method", "GET"],
  ["Caddy under Compose", "status", "200"],
  ["Combined under syslog", "client", "192.0.2.1"],
])("a row of %s has the column %s", async (name, column, value) => {
  expect((await entries(LOGS[name]))[0].cell(column)).toBe(value);
});

describe("a W3C log", () => {
  const urlOf = async (fields, row, options) => shown(await read(lines(`#Fields: ${fields}`, row), options))[1];

  it.each([
    ["cs-host s-port cs-uri-stem", "h.example 443 /a", "https://h.example/a"],
    ["cs-host s-port cs-uri-stem", "h.example 80 /a", "http://h.example/a"],
    ["cs-host s-port cs-uri-stem", "h.example 81 /a", "//h.example:81/a"],
    ["cs-host s-port cs-uri-stem", "[::1]:443 81 /a", "https://[::1]/a"],
    ["cs-host s-port cs-uri-stem", "u@h.example/b 443 /a", "row-malformed"],
    ["cs-host s-port cs-uri-stem", "h.example 8443.0 /a", "//h.example:8443/a"],
    ["s-port cs-uri", "443 h.example/a", "https://h.example/a"],
    ["cs-uri-stem cs-uri-query", "/a#b?c\\d e", "/a%23b%3Fc%5Cd?e"],
    ["cs-uri-stem cs-uri-query", "/a?e -", "/a%3Fe"],
    ["cs-uri cs-uri-query", "/a?e -", "/a?e"],
    ["cs-uri-stem", "/a?e", "/a?e"],
    ["cs-uri-stem cs-uri-query", "/a?e e", "/a?e"],
    ["cs-uri-stem cs-uri-query", "/a b c", "row-too-wide"],
    ["cs-uri-stem cs-uri-query", "/a", "row-malformed"],
    ["x y cs-uri-stem", "a b\t\t/a", "/a"],
    ["cs-method cs-uri-stem", "OPTIONS *", ""],
  ])("with %s reads %s", async (fields, row, url) => {
    expect(await urlOf(fields, row)).toBe(url);
  });

  it("gives a field that is asked for, without the query", async () => {
    const rows = await entries(LOGS.IIS, { base: BASE, column: "cs-uri-stem" });
    expect(rows[0].url).toBe(`${BASE}/a`);
  });

  it("counts lines across a change of fields", async () => {
    expect((await entries(LOGS["W3C whose fields change"])).map(({ line }) => line)).toEqual([2, 5]);
  });

  it("does not read entries under a #Fields that follows them", async () => {
    const { rows } = await read(lines("/a /b", "#Fields: x cs-uri", "1 /c"), { format: "log" });
    expect(rows.map(({ problem }) => problem?.code)).toEqual(["row-malformed", undefined, undefined]);
  });

  it("is refused without a field for the URL", async () => {
    expect((await read(lines("#Fields: date action", "1 DROP"))).error.message).toMatch(/no cs-uri-stem/);
  });

  it("is not a list that starts with a version", async () => {
    expect(urlsOf(await read(lines("#Version: 1.0", BASE)))).toEqual(["#Version: 1.0", BASE]);
  });

  it("keeps a cell between the path and the query that is not UTF-8", async () => {
    const [, row] = (await read(Buffer.from("#Fields: cs-uri-stem x cs-uri-query\n/a \xE9 b\n", "latin1"))).rows;
    expect(Buffer.from(row.bytesWith("/c?d")).toString("latin1")).toBe("/c \xE9 d");
  });
});

it("a load balancer's lines without a request have no URL", async () => {
  expect(shown(await read(lines(elb("- - - "), elb("- http://example.com:80- -"))))).toEqual(["", ""]);
});

it("a load balancer's log is cut off within a later string", async () => {
  expect((await read(alb(`GET ${BASE}/ HTTP/1.1`).split("Root")[0])).error.code).toBe("damaged");
});

describe("a JSON log", () => {
  const json = (...values) => lines(...values.map((value) => JSON.stringify(value)));

  it("passes over the server's own messages, and not over other objects", async () => {
    const log = json({ level: "info", msg: "serving" }, caddy("example.com", "/a", null), { id: 1 });
    expect(shown(await read(log))).toEqual(["", "http://example.com/a", "identifier-missing"]);
  });

  it.each([
    [{ url: `${BASE}/a`, host: "example.net", status: 200 }, `${BASE}/a`],
    [{ Loc: `${BASE}/a`, path: "/b", status: 200 }, `${BASE}/a`],
    [{ uri: "/a?e", args: "", status: 200 }, "/a%3Fe"],
    [{ request_uri: "/a?e", args: "", status: 200 }, "/a?e"],
    [{ path: "/a", host: "example.net" }, "/a"],
    [{ url: "/a", host: "example.net", status: 200 }, "//example.net/a"],
  ])("reads %j as %s", async (value, url) => {
    expect(shown(await read(json(value)))).toEqual([url]);
  });

  it("gives the member that is asked for", async () => {
    expect(urlsOf(await read(LOGS.Caddy, { column: "request.headers.Referer.0" }))[0]).toBe("https://example.net/");
  });
});

it("a service's log may start with its own messages", async () => {
  const log = lines("web-1  | /docker-entrypoint.sh: ready", `web-1  | ${combined("/a")}`);
  expect(shown(await read(log, { base: BASE }))).toEqual(["row-malformed", `${BASE}/a`]);
});

it.each([["\0".repeat(64)], [`${"\0".repeat(64)}${BASE}\n`]])("NULs before no log are refused", async (text) => {
  expect((await read(text)).error.code).toBe("unreadable");
});

it("a hole of NULs may be longer than a record", async () => {
  function* chunks() {
    const zeros = new Uint8Array(2 ** 20);
    for (let count = 0; count < 65; count++) yield zeros;
    yield lines(IIS_FIELDS, "1 GET /a - 80 - - 200");
  }
  expect((await entries(chunks()))[0].url).toBe(`${BASE}/a`);
});
