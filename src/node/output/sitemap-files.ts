// Writes one sitemap, or numbered sitemaps and an index if the entries do not fit in one. See sitemaps.org.
import { basename } from "node:path";
import { decode, encode } from "../../lists/bytes.js";
import { inQuotes, ListError } from "../../lists/error.js";
import { locOf } from "../../lists/output/sitemap.js";
import { type Identifier, textOf } from "../../syntax/uri/identifier.js";
import { read } from "../../syntax/uri/read.js";
import { whatwg } from "../../syntax/whatwg/standard.js";
import { isFile, isInPlace, notInPlace } from "../in-place.js";
import type { Encoder, Sink, Target } from "../sink.js";
import { statOf } from "../source.js";
import { packedFileSink } from "../target.js";

// The limits of a sitemap, and of an index too.
const MAX_ENTRIES = 50_000;
const MAX_BYTES = 52_428_800;

/** The entries of one file. They are ASCII, so their length is their size. */
class Entries {
  readonly #root: "urlset" | "sitemapindex";
  readonly #lines: string[] = [];
  #bytes: number;

  constructor(root: "urlset" | "sitemapindex") {
    this.#root = root;
    this.#bytes = this.document().length;
  }

  /** Adds an entry, or gives false if the file is full. */
  add(entry: string): boolean {
    if (this.#lines.length === MAX_ENTRIES || this.#bytes + entry.length + 1 > MAX_BYTES) return false;
    this.#lines.push(entry);
    this.#bytes += entry.length + 1;
    return true;
  }

  document(): Uint8Array {
    const start = `<${this.#root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">`;
    return encode(['<?xml version="1.0" encoding="UTF-8"?>', start, ...this.#lines, `</${this.#root}>`, ""].join("\n"));
  }
}

/** The scheme, host and port of the URL in an entry. */
function siteOf(entry: string): string {
  const start = entry.indexOf("http");
  return entry.slice(start, entry.indexOf("/", entry.indexOf("//") + 2) + 1);
}

export interface SitemapOptions {
  readonly target: Target;
  readonly inputs: readonly string[];
  /** The address of the folder that the files will be served from. */
  readonly base: Identifier | undefined;
}

/** Takes the lines of src/lists/output/sitemap.ts. No file is put in place before all are whole. */
export class SitemapFiles implements Encoder {
  readonly #options: SitemapOptions;
  readonly #index = new Entries("sitemapindex");
  readonly #numbered: Sink[] = [];
  #entries = new Entries("urlset");
  #site: string | undefined;

  constructor(options: SitemapOptions) {
    this.#options = options;
  }

  async write(lines: Uint8Array): Promise<Uint8Array[]> {
    for (const entry of decode(lines).trimEnd().split("\n")) {
      this.#requireOneSite(siteOf(entry));
      if (this.#entries.add(entry)) continue;
      await this.#writeNumbered();
      this.#entries.add(entry);
    }
    return [];
  }

  async *end(): AsyncGenerator<Uint8Array> {
    if (this.#site === undefined)
      throw new ListError("unwritable", "a sitemap needs at least one URL, but there is no URL to write");
    if (this.#numbered.length === 0) return yield this.#entries.document();
    await this.#writeNumbered();
    yield this.#index.document();
    // The index is put in place after this, so it never names a file that is not there.
    for (const sink of this.#numbered) await sink.close();
  }

  dispose(): void {
    for (const sink of this.#numbered) sink.dispose();
  }

  #requireOneSite(site: string): void {
    this.#site ??= site;
    if (site === this.#site) return;
    const fault = `a sitemap holds one host, under one scheme and port, but there are ${inQuotes(this.#site)} and ${inQuotes(site)}`;
    throw new ListError("unwritable", `${fault}; choose one with urikit filter \`prefix\``);
  }

  async #writeNumbered(): Promise<void> {
    const { target, inputs } = this.#options;
    const fault = "one sitemap holds up to 50,000 URLs and 50 MB";
    if (!isFile(target) || statOf(target)?.isFile() === false)
      throw new ListError(
        "too-large",
        `${fault}; name a file with \`output\`, and urikit writes several sitemaps with that file as their index`,
      );
    const path = target.replace(/(?:\.xml)?(?:\.gz)?$/i, (extension) => `-${this.#numbered.length + 1}${extension}`);
    if (isInPlace(path, inputs)) throw notInPlace(path, "a part of the sitemap");
    if (!this.#index.add(`<sitemap><loc>${this.#locOf(path, fault)}</loc></sitemap>`))
      throw new ListError("too-large", "an index holds up to 50,000 sitemaps and 50 MB; split the list");
    const sink = packedFileSink(path);
    this.#numbered.push(sink);
    await sink.write(this.#entries.document());
    await sink.end();
    this.#entries = new Entries("urlset");
  }

  #locOf(path: string, fault: string): string {
    const { base } = this.#options;
    const example = `as in \`base: ${JSON.stringify(this.#site)}\``;
    if (base === undefined)
      throw new ListError(
        "wrong-option",
        `${fault}; for an index of several, say where they will be served, ${example}`,
      );
    const url = read(whatwg, `./${encodeURIComponent(basename(path))}`, { base: textOf(base) });
    const loc = locOf(url?.href ?? textOf(base));
    if (siteOf(loc) === this.#site) return loc;
    throw new ListError("wrong-option", `an index and its sitemaps must be on the site of their URLs, ${example}`);
  }
}
