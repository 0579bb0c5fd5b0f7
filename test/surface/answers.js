// Prints what every entry makes of each pair in inputs.json, a line to an answer. scripts/check-runtimes.js runs it in
// each runtime, beside the installed package.
import { readFileSync } from "node:fs";

const CALLS = {
  urikit: {
    parse: ({ parse }, input, base) => parse(input, { base }).params,
    check: ({ check }, input, base) => check(input, { base }),
    normalize: ({ normalize }, input, base) => normalize(input, { base }),
    toIri: ({ toIri }, input) => toIri(input, { idna: true }),
    compareStandards: ({ compareStandards }, input, base) => compareStandards(input, { base }),
    agreedHost: ({ agreedHost }, input, base) => agreedHost(input, { base }),
  },
  "urikit/rfc": {
    explain: ({ explain }, input, base) => explain(input, { base }),
    relativize: ({ relativize }, input, base) => relativize(input, base ?? "http://example.com/a/b"),
  },
  "urikit/percent": {
    encode: ({ encode }, input) => encode(input),
    decode: ({ decode }, input) => decode(input),
  },
  "urikit/charsets": {
    encode: ({ encode }, input) => encode(input, { charset: "gb18030" }),
    decode: ({ decode }, input) => decode(input, { charset: "shift_jis" }),
  },
  "urikit/xpath": { resolveUri: ({ resolveUri }, input, base) => resolveUri(input, base) },
  "urikit/schemes": { parseScheme: ({ parseScheme }, input) => parseScheme(input) },
  "urikit/crawl": {
    surt: ({ surt }, input, base) => surt(input, { base }),
    registrableDomain: ({ registrableDomain }, input) => registrableDomain(input),
    dedupe: ({ dedupe, loose }, input) => [...dedupe([input, `${input}#a`, input.toLowerCase()], { rules: loose })],
  },
  "urikit/links": {
    findLinks: ({ findLinks }, input) => findLinks(`See ${input}.`),
    formatLink: ({ formatLink }, input) => formatLink(input),
  },
  "urikit/html": { findHtmlLinks: ({ findHtmlLinks }, input, base) => findHtmlLinks(`<a href="${input}">`, { base }) },
  "urikit/markdown": {
    findMarkdownLinks: ({ findMarkdownLinks }, input) => findMarkdownLinks(`[a](<${input}>) ${input}`),
  },
  // These need their host packages, and call nothing but the finder.
  "urikit/markdown-it": {},
  "urikit/remark": {},
  "urikit/lists": { keyOf: ({ keyOf }, input) => keyOf(input, { by: "site" }) },
  "urikit/node": {},
  "urikit/web": {
    safeRedirect: ({ safeRedirect }, input) => safeRedirect(input, { base: "http://example.com/" }),
    redact: ({ redact }, input) => redact(input),
  },
  "urikit/template": { expand: ({ expand }, input) => expand("{a}{+a:9}", { a: input }) },
  "urikit/curie": { compactIri: ({ compactIri }, input) => compactIri(input, { e: "http://example.com/" }) },
  "urikit/display": { display: ({ display }, input, base) => display(input, { base }) },
  "urikit/url": { URL: ({ URL }, input, base) => [URL.parse(input, base), URL.parse(input, base)?.origin] },
  "urikit/uri-js": { parse: ({ parse, normalize }, input) => [parse(input), normalize(input)] },
  "urikit/ajv": { formats: ({ formats }, input) => Object.values(formats).map((accepts) => accepts(input)) },
};

/** A refusal is an answer. Any other error ends the run. */
function answer(call) {
  try {
    return call();
  } catch (error) {
    if (error.name !== "UriError") throw error;
    return [error.code, error.start, error.end, error.message];
  }
}

const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));
const inputs = readJson("inputs.json");
const subpaths = Object.keys(readJson("node_modules/urikit/package.json").exports);

const lines = [];
for (const specifier of subpaths.filter((path) => !path.endsWith(".json")).map((path) => path.replace(".", "urikit"))) {
  const entry = await import(specifier);
  if (!(specifier in CALLS)) throw new Error(`nothing calls ${specifier}`);
  for (const [name, call] of Object.entries(CALLS[specifier])) {
    for (const [input, base] of inputs) {
      lines.push(JSON.stringify([specifier, name, input, base, answer(() => call(entry, input, base ?? undefined))]));
    }
  }
}
process.stdout.write(lines.join("\n"));
