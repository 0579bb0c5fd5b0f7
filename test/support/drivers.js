// How to call each public function on one text. The fuzzer, the growth benchmark and the regex check all use these.
// biome-ignore-all lint/performance/noDynamicNamespaceImportAccess: nothing bundles this file.

import Ajv from "ajv";
import MarkdownIt from "markdown-it";
import * as urikit from "urikit";
import { addUriFormats, formats, uriResolver } from "urikit/ajv";
import * as charsets from "urikit/charsets";
import * as crawl from "urikit/crawl";
import { compactIri, expandCurie } from "urikit/curie";
import { display } from "urikit/display";
import { findHtmlLinks } from "urikit/html";
import * as links from "urikit/links";
import * as lists from "urikit/lists";
import { findMarkdownLinks } from "urikit/markdown";
import markdownItLinks from "urikit/markdown-it";
import * as percent from "urikit/percent";
import remarkLinks from "urikit/remark";
import * as rfc from "urikit/rfc";
import { expand } from "urikit/template";
import uriJs from "urikit/uri-js";
import { URL, URLSearchParams } from "urikit/url";
import * as web from "urikit/web";
import * as xpath from "urikit/xpath";
import { BRAVE, CLEARURLS, OWN_RULES, RULED, WRAPPED } from "../rules/samples.js";
import { SHARED } from "../rules/shared-links.js";
import { IDENTIFIERS, schemes } from "../schemes/examples.js";
import { TEMPLATES } from "./literal-template.js";
import { attempt } from "./outcomes.js";

const BASE = "https://example.com/a/b?c=d";
const WEB = [
  "https://www.example.com/a/b.html?c=d&utm_source=e#f",
  "http://u:p@é.example:80/(s(0))/a;jsessionid=0/b.aspx?cfid=1&cftoken=2",
];
const URLS = [...WEB, "http://[::1.2.3.4]/", "file:///C:/a", "../a?b#c", "a:b", "mailto:a@b.example?cc=c@d.example"];
const ANY_SCHEME = [...URLS, ...IDENTIFIERS];
const HOSTS = ["a.example", "xn--9ca.é.example", "1.2.3.4", "::1"];
const TEXTS = ["a=b%20c&d=é"];
const PROSE = [
  "See (https://u@example.com/a_(b)?c=d#e), www.example.org/a or a.b@example.com.",
  "[a](http://a.example/b) **<URL:ftp://h/a>** mailto:a@example.com tel:+1 urn:a1:b 見て例子.中国/は。",
];
const PAGES = [
  `<base href=/a><a href="b?c&amp;d">e</a><img srcset='f 2x, g'><!-- h --><script>i</script>`,
  `<meta http-equiv=refresh content="0; url='a'"><a ping="b c"><svg><a xlink:href=d>`,
];
const DOCUMENTS = [
  "# [*a*](<b c> \"d\") ![e][f]\n\n> 1. _example.com/g\\_h&amp;i_ <xy:z> <a@b.example>\n\n[f]: /j(k) 'l'\n[^m]: `a.com`",
  "---\na: b.com\n---\n|a|b|\n|-|:-|\n|<a href=c>d</a>|~~e.com/__f__~~|\n\n```\ng.com\n```\n<p>h.com<!-- i -->\n\nj\n=",
];

const CHARSETS = ["utf-8", "windows-1252", "shift_jis", "iso-2022-jp"];
export const COMPONENTS = ["userinfo", "host", "path", "segment", "query", "parameter", "form", "fragment"];
export const SETTERS = "href protocol username password host hostname port pathname search hash".split(" ");
const STANDARDS = [undefined, ...urikit.standards.map(({ id }) => id)];

/** Each has a `name`, such as "urikit/crawl surt", `samples` of what it reads, and `calls`: functions of one text. */
export const DRIVERS = [];

/** `functions` gives a call, or a list of them, under each function's name. */
function drive(entry, samples, functions) {
  for (const [name, calls] of Object.entries(functions))
    DRIVERS.push({ name: `${entry} ${name}`, samples, calls: [calls].flat() });
}

const each = (names, callsOf) => Object.fromEntries(names.map((name) => [name, callsOf(name)]));
const inEitherPlace = (call) => [(text) => call(text, BASE), (text) => call("../e", text), (text) => call(text, text)];

for (const [entry, api, samples, settings] of [
  [
    "urikit",
    urikit,
    ANY_SCHEME,
    STANDARDS.flatMap((standard) => [{ standard }, { standard, idna: true, strict: true }]),
  ],
  ["urikit/rfc", rfc, URLS, [{}, { standard: "rfc3986" }, { standard: "rfc3987", strict: true }]],
]) {
  drive(entry, samples, {
    ...each(
      ["parse", "tryParse", "isValid", "check", "fix", "normalize", "tryNormalize", "explain", "toUri", "toIri"],
      (name) => settings.map((options) => (text) => api[name](text, options)),
    ),
    ...each(["resolve", "tryResolve", "relativize", "equivalent"], (name) =>
      settings.flatMap((options) => inEitherPlace((a, b) => api[name](a, b, options))),
    ),
  });
}

drive("urikit", URLS, {
  agreedHost: inEitherPlace((text, base) => urikit.agreedHost(text, { base })),
  compareStandards: (text) => urikit.compareStandards(text),
  ...each(["getParam", "removeParam", "setParam", "appendParam", "appendSegments"], (name) => [
    (text) => urikit[name](text, "a", "b"),
    (text) => urikit[name](BASE, text, text),
  ]),
  spliceSegments: [(text) => urikit.spliceSegments(text, 1, 1, "a"), (text) => urikit.spliceSegments(BASE, 0, 1, text)],
  ...each(["Uri#segments", "Uri#params"], (name) => (text) => urikit.parse(text)[name.slice("Uri#".length)]),
  "Uri#with": ["scheme", "userinfo", "host", "port", "path", "query", "fragment"].flatMap((name) =>
    STANDARDS.map((standard) => (text) => urikit.parse(BASE, { standard }).with({ [name]: text })),
  ),
});

drive("urikit/percent", TEXTS, {
  ...each(["decode", "decodeBytes", "parseQuery"], (name) => (text) => percent[name](text)),
  encode: COMPONENTS.map((component) => (text) => percent.encode(text, { component })),
});

drive("urikit/charsets", WEB, {
  ...each(["decode", "encode", "recoveryCandidates"], (name) =>
    CHARSETS.map((charset) => (text) => charsets[name](text, { charset })),
  ),
  transcode: CHARSETS.flatMap((name) => [{ from: name }, { to: name }]).map(
    (options) => (text) => charsets.transcode(text, options),
  ),
  encoding: [
    (text) => charsets.encoding(text),
    ...CHARSETS.flatMap((name) =>
      ["whatwg", "html4"].map(
        (standard) => (text) => urikit.parse(text, { standard, encoding: charsets.encoding(name) }),
      ),
    ),
  ],
});

drive("urikit/xpath", URLS, {
  ...each(["encodeForUri", "escapeHtmlUri", "iriToUri"], (name) => xpath[name]),
  resolveUri: inEitherPlace(xpath.resolveUri),
});

/** Writes the fields of each sample with the text in place of one of them. */
function formatCalls(scheme, samples) {
  const calls = new Map();
  for (const fields of samples.map((sample) => scheme.parse(sample))) {
    for (const [name, value] of Object.entries(fields)) {
      if (typeof value === "string") calls.set(name, (text) => scheme.format({ ...fields, [name]: text }));
      if (typeof value?.[0] === "string" && Array.isArray(value))
        calls.set(name, (text) => scheme.format({ ...fields, [name]: text.split("/") }));
    }
  }
  return [(text) => scheme.format(scheme.parse(text)), ...calls.values()];
}

for (const [name, scheme] of Object.entries(schemes)) {
  const samples = [...IDENTIFIERS, "snews://u:p@example.com/a.b"].filter(
    (text) => scheme.parse && attempt(() => scheme.parse(text)),
  );
  if (samples.length === 0) continue;
  drive("urikit/schemes", samples, {
    [`${name}.parse`]: scheme.parse,
    [`${name}.format`]: formatCalls(scheme, samples),
  });
}
drive("urikit/schemes", ANY_SCHEME, { parseScheme: schemes.parseScheme });
for (const [name, samples] of [
  ["toPath", ["file:///C:/a/b", "file://h/a/b"]],
  ["fromPath", ["/a/b", "C:\\a\\b", "\\\\h\\a\\b", "\\\\?\\UNC\\h\\a"]],
]) {
  const calls = ["posix", "windows"].map((platform) => (text) => schemes.file[name](text, { platform }));
  drive("urikit/schemes", samples, { [`file.${name}`]: calls });
}

const applying = (rules) => (text) => urikit.normalize(text, { rules });
drive("urikit/crawl", WEB, {
  ...Object.fromEntries(
    Object.entries(crawl)
      .filter(([, rule]) => typeof rule === "object" && "apply" in rule)
      .map(([name, rule]) => [`${name}.apply`, applying([rule])]),
  ),
  ...each(["dropParams", "keepParams"], (name) => applying([crawl[name](["a", "*a*a*b", "utm_*"])])),
  onHosts: applying(crawl.onHosts(["*.example.com", "é.example"], crawl.loose)),
  dedupe: [undefined, crawl.crawl, crawl.loose].map((rules) => (text) => [...crawl.dedupe([text, text], { rules })]),
  registrableDomain: crawl.registrableDomain,
  surt: (text) => crawl.surt(text),
});

drive("urikit/crawl", WRAPPED, { clean: applying(crawl.clean) });
drive("urikit/crawl", SHARED, { "clean on platforms": applying(crawl.clean) });

const RULE_FILES = [OWN_RULES, CLEARURLS, BRAVE].map((file) => JSON.stringify(file));

/** The result, or null after a `ListError`. */
export function unlessRefused(read) {
  try {
    return read();
  } catch (error) {
    if (error instanceof lists.ListError) return null;
    throw error;
  }
}

/** The rules of a text, or null if it is refused. */
export function tryLoadRules(text) {
  return unlessRefused(() => lists.loadRules(text));
}

export const ROBOTS = [
  "User-agent: *\nDisallow: /a\nAllow: /a/*.pdf$ # b\nDisallow: /*?b=%2F\nDisallow: /é\nDisallow: /*[\nDisallow: /*%\n",
  "\uFEFFuser-agent : a/1\r\nCrawl-delay: 1\rUser agent: b\nDisallow:*b\nSitemap: https://example.com/s.xml",
];
export const BLOCKLISTS = [
  "# a\n0.0.0.0 a.example b.example # c\n::1 localhost\n*.é.example\nexample.com/a?b\nhttp://1.2.3.4:81/c\n1.2.3.0/24",
  "[Adblock]\n! a\n||example.com^$important\n@@||example.com/a\nexample.com##b\n/c/$script\nd.com",
];

drive("urikit/crawl", ROBOTS, {
  parseRobots: [
    (text) => crawl.parseRobots(text).allows(BASE, "a"),
    (text) => unlessRefused(() => [...lists.filter([BASE], { robots: text })]),
  ],
});
drive("urikit/crawl", WEB, { "parseRobots().allows": (text) => crawl.parseRobots(ROBOTS[0]).allows(text) });
drive("urikit/lists", BLOCKLISTS, {
  "filter({ block })": (text) => unlessRefused(() => [...lists.filter([BASE], { block: text })]),
});

drive("urikit/lists", RULE_FILES, { loadRules: tryLoadRules });
drive("urikit/lists", [...WEB, ...RULED], {
  "loadRules().apply": RULE_FILES.map((file) => applying(lists.loadRules(file))),
  learn: (text) =>
    lists.learn([BASE, text, `${text}/`, `${text}?a=1`].map((url) => ({ url, digest: "a", timestamp: text }))),
});

drive("urikit/lists", WEB, {
  keyOf: ["url", "surt", "host", "site", "path", "params", "pattern", "folder:2", "ext", "{site} {query:c}"].map(
    (by) => (text) => lists.keyOf(text, { by, defaultScheme: "https" }),
  ),
  ...each(["Seen", "Seen#add", "Seen#has", "Seen#size", "Seen#delete", "Seen.from"], () => (text) => {
    const seen = new lists.Seen();
    return [seen.add(text), seen.has(text), lists.Seen.from(seen).size, seen.delete(text)];
  }),
  ...each(["report", "reportPage"], () => (text) => lists.reportPage(lists.report([text, `${text}#a`, text]))),
  diff: (text) => [...lists.diff([text], [text, BASE])],
  count: ["site", "param"].map((by) => (text) => lists.count([text, text], { by })),
  join: (text) => [
    ...lists.join([[{ link: text, n: text }], [{ link: text, n: 1 }]], {
      url: ({ link }) => link,
      sum: "n",
      where: "n!=0",
    }),
  ],
  redirects: (text) =>
    unlessRefused(() => [
      ...lists.redirects([
        [text, BASE],
        [BASE, text],
      ]),
    ]),
  filter: [
    { scope: ["example.com", "*.a*.example", "example.org/a", "com,example)/"] },
    { public: true },
    { noTraps: true },
    { ext: "a", scheme: "https" },
    { match: "a" },
    { block: BLOCKLISTS[0], robots: ROBOTS[0], rules: crawl.crawl },
  ].map((conditions) => (text) => [...lists.filter([text], conditions)]),
  dedupe: (text) => [...lists.dedupe([text, `${text}#`, text], { rules: crawl.crawl, onMerge() {} })],
});

drive("urikit/links", PROSE, {
  findLinks: [true, false].map((tailoring) => (text) => links.findLinks(text, { tailoring })),
  linkify: (text) => links.linkify(text),
});
drive("urikit/links", URLS, { formatLink: links.formatLink });
drive("urikit/html", PAGES, { findHtmlLinks: (text) => findHtmlLinks(text, { base: BASE }) });
drive("urikit/markdown", DOCUMENTS, {
  findMarkdownLinks: (text) => findMarkdownLinks(text, { base: BASE, code: true }),
});
const markdownIt = new MarkdownIt().use(markdownItLinks);
drive("urikit/markdown-it", PROSE, { default: (text) => markdownIt.renderInline(text) });
// The tree is made here, since the growth of remark's own parser is not ours to measure.
const linkTree = remarkLinks.call({ data: () => ({}) });
drive("urikit/remark", PROSE, {
  default: (text) => linkTree({ type: "paragraph", children: [{ type: "text", value: text }] }, text),
});
drive("urikit/display", [...URLS, "view-source:https://u@é.example/b", "xmpp:a@é.example/b@аррӏе.com"], {
  display: (text) => display(text),
});

drive("urikit/url", URLS, {
  URL: inEitherPlace((text, base) => new URL(text, base)),
  ...each(["URL.parse", "URL.canParse"], (name) => inEitherPlace(URL[name.slice("URL.".length)])),
  ...Object.fromEntries(
    SETTERS.map((name) => [
      `URL#${name}`,
      [BASE, "file:///C:/a", "a://h/b"].map((href) => (text) => Object.assign(new URL(href), { [name]: text })[name]),
    ]),
  ),
  "URL#origin": (text) => new URL(`blob:${text}`).origin,
  // As many calls as the text has pairs, so that a cost per call that grows with the list shows.
  "URL#searchParams": (text) => {
    const url = new URL(BASE);
    for (const name of text.split("&")) url.searchParams.append(name, "");
    return url.href;
  },
});
drive("urikit/url", TEXTS, {
  URLSearchParams: (text) => String(new URLSearchParams(text)),
  ...Object.fromEntries(
    [
      ...["append", "delete", "get", "getAll", "has", "set", "sort"].map((name) => [
        name,
        (list) => list[name]("a", ""),
      ]),
      ...["entries", "keys", "values"].map((name) => [name, (list) => [...list[name]()]]),
      ["forEach", (list) => list.forEach(String)],
      ["size", (list) => list.size],
    ].map(([name, call]) => [`URLSearchParams#${name}`, (text) => call(new URLSearchParams(text))]),
  ),
});

const URI_JS_OPTIONS = [undefined, {}, { iri: true, unicodeSupport: true }, { domainHost: true, tolerant: true }];
drive("urikit/uri-js", [...URLS, "urn:uuid:0-a", "wss://h/a?b", "mailto:a@b,c@d?cc=e@f&X=%41&body=g"], {
  ...each(["parse", "normalize"], (name) => URI_JS_OPTIONS.map((options) => (text) => uriJs[name](text, options))),
  ...each(["escapeComponent", "unescapeComponent"], (name) => [
    uriJs[name],
    (text) => uriJs[name](text, { iri: true }),
  ]),
  ...each(["resolve", "equal"], (name) => inEitherPlace(uriJs[name])),
  resolveComponents: inEitherPlace((a, b) => uriJs.resolveComponents(uriJs.parse(a), uriJs.parse(b))),
  serialize: [
    (text) => uriJs.serialize(uriJs.parse(text)),
    (text) => uriJs.serialize({ scheme: "mailto", to: [text], body: text }, { unicodeSupport: true }),
    ...["userinfo", "host", "path", "query"].map((name) => (text) => uriJs.serialize({ host: "h", [name]: text })),
  ],
});

for (const [name, format] of Object.entries(formats))
  drive("urikit/ajv", name === "uri-template" ? TEMPLATES : /ri/.test(name) ? URLS : HOSTS, {
    [`formats.${name}`]: format,
  });
const validateIri = addUriFormats(new Ajv({ meta: false, validateSchema: false })).compile({
  type: "string",
  format: "iri",
});
drive("urikit/ajv", URLS, {
  addUriFormats: (text) => validateIri(text),
  "uriResolver.parse": uriResolver.parse,
  "uriResolver.serialize": (text) => uriResolver.serialize(uriResolver.parse(text)),
  "uriResolver.resolve": inEitherPlace(uriResolver.resolve),
});

const validateWebUrl = web.webUrl({ hosts: ["*.example.com", "[::1]:80"], public: true })["~standard"].validate;
drive("urikit/web", URLS, {
  origin: web.origin,
  ...each(["sameOrigin", "sameSite"], (name) => inEitherPlace(web[name])),
  safeRedirect: (text) => web.safeRedirect(text, { base: BASE, hosts: ["*.example.com"] }),
  webUrl: validateWebUrl,
  parseTarget: web.parseTarget,
  joinPath: [(text) => web.joinPath(text, "a"), (text) => web.joinPath(BASE, text)],
  setParams: (text) => web.setParams(text, { c: [1, 2], cfid: undefined, e: null }),
});
drive("urikit/web", SHARED, { stripTracking: web.stripTracking });
drive("urikit/web", HOSTS, { classifyHost: web.classifyHost });
drive("urikit/web", [...WEB, "db://u:1/2@h:1,i/?a=u%3Ap%40h;pwd={a}", "jdbc:a:u/p@h token='a'"], {
  redact: web.redact,
});
drive("urikit/template", TEMPLATES, {
  expand: [(text) => expand(text, { a: "é", b: [1, 2] }), (text) => expand("{a}{+a:9}{?b*}", { a: text, b: { text } })],
});
const PREFIXES = { "": BASE, a: "https://www.example.com/" };
drive("urikit/curie", ["[a:b/c#d]", "_:a", ...WEB], {
  expandCurie: (text) => expandCurie(text, PREFIXES),
  compactIri: [false, true].map((turtle) => (text) => compactIri(text, PREFIXES, { turtle })),
});
