import { isDeepStrictEqual } from "node:util";
import fc from "fast-check";
import { check, equivalent, isValid, parse, tryNormalize } from "urikit";
import * as rfc from "urikit/rfc";
import { describe, expect, it } from "vitest";
import { strip } from "../../src/syntax/whatwg/strip.js";
import { attempt } from "../support/outcomes.js";
import { BTIH, IDENTIFIERS, MD4, schemes } from "./examples.js";
import { holdsRoundTrip } from "./laws.js";

const { array, constant, constantFrom: oneOf, option, record, tuple } = fc;
const holds = (numRuns, ...args) => fc.assert(fc.property(...args), { seed: 4, numRuns });

const UNITS = [..."/?#[]@:!$&'()*+,;=%|\\\" <>.-~aZ0é日😀", "%41", "%2F", "/../", "&cc=", ";type=a", "?="];
// A value that is only "." or ".." has no spelling that survives in a path.
const textOf = (units) =>
  array(oneOf(...units), { minLength: 1, maxLength: 6 })
    .map((parts) => parts.join(""))
    .filter((value) => !/^\.\.?$/.test(value));
const without = (pattern) => textOf(UNITS.filter((unit) => !pattern.test(unit)));
const text = textOf(UNITS);
const octets = textOf([...UNITS, "\uDCFF"]);
const list = (item) => array(item, { maxLength: 3 });
const pairs = list(tuple(text, text));
const server = { host: oneOf("example.com", "192.0.2.1", "[2001:db8::7]"), port: oneOf(1, 21, 70, 80, 443, 65535) };
const login = { ...server, user: text, password: option(text) };
const address = fc
  .oneof(
    without(/[,;@" ]/),
    without(/["\\]/).map((local) => `"${local}"`),
  )
  .map((local) => `${local}@example.com`);
const params = fc.dictionary(oneOf("a", "b-1", "z"), option(text), { noNullPrototype: true });
const degrees = (limit) => fc.double({ min: -limit, max: limit, noNaN: true }).map((value) => value + 0);
const segments = array(octets, { minLength: 1, maxLength: 3 });
const web = record({ ...server, segments, query: option(oneOf("", "a=%26&b=+?/")), fragment: option(text) });
const socket = record({ ...server, resourceName: oneOf("/", "/a%2Fb?c=%23") });
const chat = record({
  ...login,
  target: option(text.map((name) => `#${name}`)),
  flags: list(without(/[A-Z]/)),
  options: pairs,
});

const FIELDS = {
  http: web,
  https: web,
  ws: socket,
  wss: socket,
  irc: chat,
  ircs: chat,
  ftp: record({ ...login, directories: list(octets), name: octets, type: oneOf(null, "a", "i", "d") }),
  gopher: record({ ...server, itemType: oneOf(..."07?/%"), selector: octets, search: text, gopherPlus: option(text) }),
  nntp: record({ ...server, group: text, articleNumber: option(fc.maxSafeNat()) }),
  news: fc.oneof(
    record({ ...server, groupPattern: without(/@/) }),
    record({ messageId: without(/>/).map((id) => `a${id}@b`) }),
  ),
  snews: record({ ...login, groupPattern: without(/@/) }),
  telnet: record(login),
  wais: fc.oneof(
    record({ ...server, database: text, search: option(text) }),
    record({ ...server, database: text, wtype: text, wpath: octets }),
  ),
  prospero: record({ ...server, hsoname: octets, fields: pairs }),
  mailto: record({
    to: list(address),
    cc: list(address),
    bcc: list(address),
    subject: option(text),
    body: option(textOf([...UNITS, "\r\n"])),
    headers: list(tuple(without(/[^!-9;-~]|[A-Z]/), text)),
  }),
  file: record({ host: oneOf(null, "nas.example"), drive: oneOf(null, "c"), segments }),
  ed2k: fc.oneof(
    record({ kind: constant("server"), ...server }),
    record({
      name: octets,
      size: fc.nat(),
      hash: constant(MD4),
      aich: oneOf(null, "A".repeat(32)),
      partHashes: list(constant(MD4)),
      webSources: list(text),
      sources: list(record(server)),
    }),
  ),
  ldap: record({
    ...server,
    dn: text,
    attributes: list(text),
    scope: oneOf("base", "one", "sub"),
    filter: text,
    extensions: list(record({ type: text, value: option(text), critical: fc.boolean() })),
  }),
  tel: record({
    number: oneOf("+1816", "*21#"),
    ext: oneOf(null, "7"),
    isub: option(text),
    phoneContext: oneOf("example.com", "+1"),
    params,
  }),
  urn: record({ nid: constant("example"), nss: octets, r: option(text), q: option(text), f: option(text) }),
  doi: record({ prefix: constant("10.1000"), suffix: text }),
  xmpp: record({
    account: option(text.map((node) => `${node}@example.org`)),
    node: option(text),
    domain: oneOf("example.com", "é.example"),
    resource: option(text),
    action: text,
    params: pairs,
    fragment: option(text),
  }),
  cid: record({ contentId: text }),
  mid: record({ messageId: text, contentId: option(text) }),
  pack: record({
    packageUri: without(/#/).map((path) => `http://h/${path}`),
    partName: option(without(/[/\\%]/).map((name) => `/a/${name}z`)),
    fragment: option(text),
  }),
  data: record({
    mediaType: constant("image/svg+xml"),
    params: oneOf({}, { charset: "utf-8" }),
    base64: fc.boolean(),
    bytes: fc.uint8Array(),
  }),
  magnet: record({
    topics: text.map((name) => [BTIH, `urn:example:${name}`]),
    name: option(text),
    trackers: list(text),
    peers: list(text),
    selectOnly: list(fc.nat(999)),
    params: pairs,
  }),
  geo: record({
    latitude: degrees(90),
    longitude: degrees(180),
    altitude: option(degrees(1e30)),
    uncertainty: option(fc.nat()),
    params,
  }),
};

it("has fields for every scheme", () => {
  expect([...Object.keys(FIELDS), "parseScheme"].sort()).toEqual(Object.keys(schemes).sort());
});

it.each(Object.keys(FIELDS))(
  "%s: format writes a URI that has just those fields, even after the URL Standard",
  (name) => {
    const scheme = schemes[name];
    holds(150, FIELDS[name], (fields) => {
      const href = scheme.format(fields);
      const read = scheme.parse(href);
      expect(read).toEqual({ ...read, ...fields });
      holdsRoundTrip(href);
      // No generic grammar accepts the bars.
      if (name === "ed2k") return;
      expect(isValid(href, { standard: "rfc3986" }), href).toBe(true);
      // It escapes more of a userinfo, which only `written` shows.
      expect({ ...scheme.parse(parse(href).href), written: undefined }).toEqual(read);
    });
  },
);

const edit = tuple(
  fc.nat(),
  fc.nat(2),
  oneOf(...UNITS, "", "//", "%2e", "%09", "%FF", "%2C", "%7C", "%3F", "%40", "\t", "\n", "\uD800"),
);
const edited = (input, [position, length, unit]) => {
  const start = position % (input.length + 1);
  return input.slice(0, start) + unit + input.slice(start + length);
};
const mutated = tuple(oneOf(...IDENTIFIERS), array(edit, { minLength: 1, maxLength: 3 })).map(([input, edits]) =>
  edits.reduce(edited, input),
);

it("throws nothing but UriError, and keeps spans inside the input", () => {
  holds(4000, mutated, (input) => {
    const fields = attempt(() => schemes.parseScheme(input));
    attempt(() => schemes[fields?.scheme]?.format(fields));
    attempt(() => schemes.file.toPath(input, { platform: "windows" }));
    return check(input).every(({ start, end }) => start >= 0 && start <= end && end <= input.length);
  });
});

const lower = (value) => JSON.stringify(value).toLowerCase();
const folding =
  (...names) =>
  (fields) => ({ ...fields, ...Object.fromEntries(names.map((name) => [name, lower(fields[name] ?? null)])) });
const domainsFolded = (addresses) => addresses.map((item) => item.replace(/@[^@]*$/, (domain) => domain.toLowerCase()));
const unescaped = (value) => value?.replace(/%[\da-f]{2}/gi, unescape);

/** The fields, less what each scheme says does not count. The others must keep every field. */
const MEANINGS = {
  http: (fields) => ({
    ...fields,
    segments: fields.segments.length > 0 ? fields.segments : [""],
    query: unescaped(fields.query),
  }),
  https: (fields) => MEANINGS.http(fields),
  ws: (fields) => ({ ...fields, resourceName: unescaped(fields.resourceName) }),
  wss: (fields) => MEANINGS.ws(fields),
  nntp: ({ host, port, group, articleNumber }) => ({ host, port, group, articleNumber }),
  news: ({ host, port, groupPattern, messageId }) => ({
    host,
    port,
    group: groupPattern ?? `<${messageId}>`,
    articleNumber: null,
  }),
  mailto: (fields) => ({ ...fields, to: domainsFolded(fields.to), cc: domainsFolded(fields.cc) }),
  file: (fields) => ({ ...fields, segments: fields.segments.length > 0 ? fields.segments : [""] }),
  ed2k: (fields) => folding("hash")({ ...fields, url: fields.url && unescaped(unescaped(encodeURI(fields.url))) }),
  tel: folding("number", "phoneContext", "params"),
  urn: ({ nid, nss }) => ({ nid, nss: /^(?:is[bs]n|uuid|ietf)$/.test(nid) ? null : nss }),
  doi: folding("prefix", "suffix"),
  pack: folding("partName"),
  data: folding("params"),
  magnet: folding("topics"),
  geo: (fields) => ({ ...fields, longitude: Math.abs(fields.latitude) === 90 ? 0 : fields.longitude }),
};

function meaningOf(href) {
  const { written: _, ...fields } = attempt(() => schemes.parseScheme(href)) ?? {};
  return fields.scheme in FIELDS ? (MEANINGS[fields.scheme]?.(fields) ?? fields) : undefined;
}

describe.each([undefined, "whatwg", "rfc3986", "rfc3987"])("normalize under the standard %s", (standard) => {
  it("is idempotent, and equivalent to its input", () => {
    holds(3000, mutated, (input) => {
      const normal = tryNormalize(input, { standard });
      if (normal === null) return;
      expect(tryNormalize(normal, { standard })).toBe(normal);
      expect(equivalent(input, normal, { standard })).toBe(true);
    });
  });

  it("keeps the fields, so it merges no two that differ", () => {
    holds(3000, mutated, (input) => {
      const normal = tryNormalize(input, { standard });
      // These paths are hierarchies, whose dot segments are meant to go.
      if (normal === null || /^(?:ftp|wss?|file):.*\/(?:\.|%2e)/is.test(input)) return;
      const read = attempt(() => parse(input, { standard }).href);
      const meanings = [read, standard === undefined ? strip(input) : undefined].filter(Boolean).map(meaningOf);
      if (meanings.length === 0 || meanings.includes(undefined)) return;
      const kept = meaningOf(normal);
      expect(
        meanings.some((meaning) => isDeepStrictEqual(meaning, kept)),
        normal,
      ).toBe(true);
    });
  });
});

it.each(["rfc3986", "rfc3987"])("urikit and urikit/rfc agree under %s", (standard) => {
  holds(2000, mutated, (input) => tryNormalize(input, { standard }) === rfc.tryNormalize(input, { standard }));
});
