import { Locator, type Place } from "../../find/links/locator.js";
import type { Decoded } from "../../find/values/decoded.js";
import type { DocumentFault, LinkStream } from "../../find/values/stream.js";
import { type XmlHandler, XmlWalker } from "../../find/xml/walker.js";
import { textOf } from "../../syntax/uri/identifier.js";
import { read } from "../../syntax/uri/read.js";
import { schemeOf } from "../../syntax/uri/split.js";
import { whatwg } from "../../syntax/whatwg/standard.js";
import { decode } from "../bytes.js";
import { readLinks } from "../input/links.js";
import { feedStart } from "../input/markup.js";
import { TextReader } from "../input/text.js";
import { MAX_DEPTH, MAX_RECORD_BYTES } from "../limits.js";
import type { Open, OpenOptions, Placed } from "../list.js";
import { linesOrigin } from "./lines.js";

const ROOTS = ["urlset", "sitemapindex", "rss", "RDF", "feed", "opml"];

// Generators mix up the two kinds of sitemap.
const SITEMAP_ENTRIES = ["urlset/url", "urlset/sitemap", "sitemapindex/sitemap", "sitemapindex/url"];
const ENTRIES = [...SITEMAP_ENTRIES, "rss/channel/item", "RDF/item", "feed/entry"];
/** These elements show that a document without entries is an empty feed, and not other XML with the same root. */
const FRAMES = ["rss/channel", "RDF/channel", "feed/id", "feed/title", "feed/updated", "opml/head", "opml/body"];

/** The elements whose text is a page's URL. A sitemap's images and a feed's own address are not among them. */
const IN_TEXT = [...SITEMAP_ENTRIES.map((entry) => `${entry}/loc`), "rss/channel/item/link", "RDF/item/link"];
const RSS_GUID = "rss/channel/item/guid";

const ATOM_LINKS = ["feed/entry/link", "rss/channel/item/atom:link"];

/**
 * The known paths, by the parent's path and then the name. Looking a path up is faster than joining and comparing
 * strings.
 */
const KNOWN_PATHS = new Map<string, Map<string, string>>();
for (const path of [...ENTRIES, ...FRAMES, ...IN_TEXT]) {
  const slash = path.lastIndexOf("/");
  const children = KNOWN_PATHS.get(path.slice(0, slash)) ?? new Map<string, string>();
  KNOWN_PATHS.set(path.slice(0, slash), children.set(path.slice(slash + 1), path));
}

function pathOf(parent: string, name: string): string {
  return KNOWN_PATHS.get(parent)?.get(name) ?? `${parent.slice(0, 64)}/${name}`;
}

type Attributes = ReadonlyMap<string, Decoded>;

/** Generators spell the attributes of RSS and OPML in any letter case. */
function named(attributes: Attributes, wanted: string): string | undefined {
  return [...attributes].find(([name]) => name.toLowerCase() === wanted)?.[1].text;
}

/** RFC 4287 §4.2.7.2: a link without a relation is an alternate one, and a name stands for its IRI at IANA. */
function isAlternate(attributes: Attributes): boolean {
  const relation = attributes.get("rel")?.text.trim() || "alternate";
  return /^(?:http:\/\/www\.iana\.org\/assignments\/relation\/)?alternate$/i.test(relation);
}

/** §4.1.2 allows an alternate for each media type. The entry's address is the one that is a page. */
function isPage(attributes: Attributes): boolean {
  return /^(?:$|text\/html|application\/xhtml)/i.test(attributes.get("type")?.text.trim() ?? "");
}

function urlOfOutline(path: string, attributes: Attributes): string | undefined {
  if (!path.startsWith("opml/") || !path.endsWith("/outline")) return undefined;
  return named(attributes, "xmlurl") || named(attributes, "url") || named(attributes, "htmlurl");
}

interface Entry extends Place {
  text: string;
}

/** Finds the URLs of the pages that a document lists, a chunk at a time. */
class Entries implements XmlHandler, LinkStream<Entry> {
  fault: LinkStream["fault"];
  readonly #file: string;
  readonly #options: OpenOptions;
  readonly #locator = new Locator();
  readonly #walker = new XmlWalker(this, MAX_DEPTH);
  readonly #found: Entry[] = [];
  #root: string | undefined;
  #rootPrefix = "";
  /** The name of the first element under the root. */
  #firstChild: string | undefined;
  /** Whether an element has been seen that only a sitemap, a feed or OPML has. */
  #isList = false;
  /** For each open element: the names that lead to it, less the root's prefix, and its base URI. */
  readonly #scopes: { path: string; base: string | undefined }[] = [];
  /** The URL that is being read from an element's text. */
  #unfinished: Entry | undefined;
  /**
   * The entry that is being read. Its guid, or a link to something other than a page, is used only if it has no better
   * link.
   */
  #current: { place?: Place; permalink?: Entry; otherLink?: Entry; hasLink?: boolean } = {};
  /** How many entries gave no URL, and where the first of them is. */
  readonly #withoutUrl: { count: number; first?: Place | undefined } = { count: 0 };

  /** How many characters of PHP's warnings remain to be skipped before the XML starts. */
  #preamble: number;

  constructor(file: string, options: OpenOptions, preamble: number) {
    this.#preamble = preamble;
    this.#file = file;
    this.#options = options;
  }

  write(chunk: string): Entry[] {
    this.#locator.add(chunk);
    // The preamble is replaced by spaces, so that offsets stay right.
    const blanks = Math.min(this.#preamble, chunk.length);
    this.#preamble -= blanks;
    this.#walker.write(blanks === 0 ? chunk : " ".repeat(blanks) + chunk.slice(blanks));
    return this.#take();
  }

  end(isCut: boolean): Entry[] {
    if (isCut) this.#walker.flush();
    else this.#walker.end();
    const entries = this.#take();
    if (isCut) return entries;
    if (this.#root === undefined) this.#fail("damaged", "the XML is cut off or damaged (it has no element)");
    if (this.#firstChild !== undefined && !this.#isList)
      this.#refuse(`<${this.#firstChild.slice(0, 40)}> and no entries in its <${this.#root}>`);
    const { count, first } = this.#withoutUrl;
    const message = count === 1 ? "this entry has no URL" : `${count} entries have no URL, and this is the first`;
    if (first) this.#options.onNote?.({ file: this.#file, ...first, code: "skipped", message });
    return entries;
  }

  onOpen(name: string, attributes: ReadonlyMap<string, Decoded>, offset: number): void {
    const parent = this.#scopes.at(-1);
    const prefix = name.slice(0, name.indexOf(":") + 1);
    if (parent === undefined) this.#rootPrefix = prefix;
    else this.#firstChild ??= name;
    // A sitemap's extensions lie too deep to be mistaken for its own elements, whatever their prefix.
    const isOwn = this.#root === "urlset" || this.#root === "sitemapindex" || prefix === this.#rootPrefix;
    const local = isOwn ? name.slice(prefix.length) : name;
    this.#root ??= local;
    if (!ROOTS.includes(this.#root)) this.#refuse(`the root <${local.slice(0, 40)}>`);
    const path = parent === undefined ? local : pathOf(parent.path, local);
    const declared = attributes.get("xml:base")?.text;
    // XML Base §4.2: the outermost one is resolved against the document's own URI.
    const base = declared ? resolved(declared, parent?.base ?? this.#options.base) : parent?.base;
    this.#scopes.push({ path, base });

    const url = urlOfOutline(path, attributes);
    if (path === "sitemapindex") {
      const message = "this is a sitemap index, which lists sitemaps and no pages; for the pages, name those sitemaps";
      this.#options.onNote?.({ file: this.#file, ...this.#locator.moveTo(offset), code: "sitemap-index", message });
    }
    this.#isList ||= url !== undefined || ENTRIES.includes(path) || FRAMES.includes(path);
    if (ENTRIES.includes(path)) this.#current = { place: this.#locator.moveTo(offset) };
    if (url) this.#add(this.#entryAt(resolved(url, base), offset));
    if (ATOM_LINKS.includes(path) && isAlternate(attributes)) this.#addAlternate(attributes, base, offset);
    const isPermalink = path === RSS_GUID && !/^\s*false/i.test(named(attributes, "ispermalink") ?? "");
    if (IN_TEXT.includes(path) || isPermalink) this.#unfinished = this.#entryAt("", offset);
  }

  #entryAt(text: string, offset: number): Entry {
    const { line, column } = this.#locator.moveTo(offset);
    return { text, line, column };
  }

  #addAlternate(attributes: Attributes, base: string | undefined, offset: number): void {
    const reference = attributes.get("href")?.text.trim();
    // RFC 3986 §4.4: an empty reference stands for the base. The feed's own address is no entry's.
    const text = reference === "" ? base : reference && resolved(reference, base);
    if (text === undefined) return;
    if (this.#root === "feed" && isPage(attributes)) this.#add(this.#entryAt(text, offset));
    else this.#current.otherLink ??= this.#entryAt(text, offset);
  }

  onText({ text, start }: Decoded): void {
    if (this.#unfinished?.text === "") Object.assign(this.#unfinished, this.#locator.moveTo(start));
    if (this.#unfinished) this.#unfinished.text += text;
  }

  onClose(): void {
    const { path, base } = this.#scopes.pop() as { path: string; base: string | undefined };
    if (this.#unfinished && (IN_TEXT.includes(path) || path === RSS_GUID)) {
      const entry = this.#unfinished;
      entry.text = resolved(entry.text.trim(), base);
      this.#unfinished = undefined;
      if (path === RSS_GUID) this.#current.permalink = entry;
      else if (entry.text !== "") this.#add(entry);
    }
    const { place, permalink, otherLink, hasLink } = this.#current;
    if (hasLink || !ENTRIES.includes(path)) return;
    const fallback = otherLink ?? permalink;
    if (fallback?.text) this.#add(fallback);
    else if (this.#withoutUrl.count++ === 0) this.#withoutUrl.first = place;
  }

  #add(entry: Entry): void {
    this.#found.push(entry);
    this.#current.hasLink = true;
  }

  #take(): Entry[] {
    const { fault, isTooLong, settled } = this.#walker;
    if (fault !== undefined) this.#fail("damaged", `the XML is cut off or damaged (${fault})`);
    if (isTooLong || (this.#unfinished?.text.length ?? 0) > MAX_RECORD_BYTES)
      this.#fail("too-large", `too-long: a tag or a URL has over ${MAX_RECORD_BYTES} bytes`);
    this.#locator.moveTo(settled);
    return this.#found.splice(0);
  }

  #fail(code: DocumentFault["code"], message: string): void {
    this.fault ??= { code, message, ...this.#locator.moveTo(this.#walker.settled) };
  }

  #refuse(what: string): void {
    const advice = "for the links in any XML, use urikit extract";
    this.#fail("unreadable", `this XML has ${what}, and is not a sitemap, a feed or OPML; ${advice}`);
  }
}

/** XML Base §4.3. An absolute URL stays as it is written. */
function resolved(reference: string, base: OpenOptions["base"]): string {
  if (base === undefined || reference === "" || schemeOf(reference) !== null) return reference;
  return read(whatwg, reference, { base: textOf(base) })?.href ?? reference;
}

/** Sitemaps and their indexes, RSS, Atom and OPML. */
export const openXml: Open = async (input, options) => {
  const reader = new TextReader();
  const start = await feedStart(input);
  const preamble = decode((await input.peek(() => true)).subarray(0, start)).length;
  async function* records(): AsyncGenerator<Placed[]> {
    for await (const entries of readLinks(input.name, reader.read(input), new Entries(input.name, options, preamble)))
      yield reader.isDamaged ? entries.map((entry) => ({ ...entry, text: reader.encode(entry.text) })) : entries;
  }
  return { origin: linesOrigin(input.name), records: records() };
};
