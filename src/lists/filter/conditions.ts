// Reads the conditions of `filter`, once, into the data that every thread tests rows by (verdict.ts).
import { AUTO } from "../../api/full-edition.js";
import { normalAsUriIn } from "../../api/normalizing.js";
import type { NormalizeOptions } from "../../meaning/normalize/options.js";
import { cut } from "../../syntax/core/text.js";
import { ListError } from "../error.js";
import type { Note } from "../list.js";
import { CONDITIONS } from "../option-names.js";
import { type Blocklist, blocklistOf } from "./blocklist.js";
import { entriesOfFiles, entriesOfValues, unwatched, type Watch } from "./read-scope.js";
import { type RobotsRules, type RobotsText, robotsRulesOf } from "./robots.js";
import { type Scope, scopeOf } from "./scope.js";
import { type Normalizer, ScopeReader } from "./scope-entries.js";
import { listOf, type NamedText, textsOf, type Values } from "./texts.js";

/**
 * The conditions that `filter` tests on a row's normal form. Every option that is given must hold. An option with
 * several values holds if any value does.
 *
 * @example
 * const conditions: Conditions = { site: "example.com", ext: ["pdf", "doc"] };
 * [...filter(["https://docs.example.com/a.PDF", "https://example.org/a.pdf"], conditions)]; // => ["https://docs.example.com/a.PDF"]
 */
export interface Conditions {
  scheme?: Values;
  /** In Unicode or Punycode. `*` stands for any text. */
  host?: Values;
  /** A registrable domain, with all its hosts. A host below one, such as `blog.example.com`, is refused. */
  site?: Values;
  /** The start of a URL, or of a SURT key. */
  prefix?: Values;
  /** A scope file, whole or as its lines: each a host, a site or a prefix. Any other line but a comment is refused. */
  scope?: Values<string | NamedText>;
  /** The extension of the last segment, in any letter case. */
  ext?: Values;
  match?: Values<string | RegExp>;
  /** An http(s) URL whose host is a public address, or a name under a public top-level domain. Nothing is looked up. */
  public?: boolean | undefined;
  /** A path that repeats no run of segments, and is neither very deep nor very long. */
  noTraps?: boolean | undefined;
  /** Blocklists, whole or as their lines. A row that is at or below an entry, before or after the rules, is dropped. */
  block?: Values<string | NamedText>;
  /**
   * A robots.txt that must allow the row's URL before any rules. If the file has no `host`, a row on a second host
   * throws.
   */
  robots?: Values<string | Uint8Array | RobotsText>;
  /** The crawler whose groups of `robots` apply. By default, those for `*` do. */
  agent?: string | undefined;
}

/** Conditions as plain data. Long lists are indexed in shared memory, so another thread neither reads nor copies them. */
export interface Criteria {
  readonly schemes: readonly string[] | undefined;
  readonly scopes: readonly { readonly option: string; readonly scope: Scope }[];
  readonly endings: readonly string[] | undefined;
  readonly match: readonly RegExp[] | undefined;
  readonly public: boolean;
  readonly noTraps: boolean;
  readonly block: Blocklist | undefined;
  readonly robots: RobotsRules | undefined;
}

type Options = Conditions & NormalizeOptions & { onNote?: ((note: Note) => void) | undefined };

function regexOf(source: string | RegExp): RegExp {
  try {
    // The flags g and y are removed, since they would carry `lastIndex` from one row to the next.
    return new RegExp(source, typeof source === "string" ? "" : source.flags.replace(/[gy]/g, ""));
  } catch (error) {
    throw new ListError("wrong-option", `\`match\`: ${(error as Error).message}`);
  }
}

function schemesOf(scheme: Values, normalize: Normalizer, watch: Watch): string[] {
  const schemes = listOf(scheme).map((name) => cut(name, ":")[0].toLowerCase());
  function requireDistinct(): void {
    if (normalize("http://example.com/")?.startsWith("https"))
      throw new ListError(
        "wrong-option",
        "`scheme` cannot tell http from https under the rule force-https; leave that rule out (on files, with `skipRule`)",
      );
  }
  if (schemes.includes("http") !== schemes.includes("https")) watch(1, requireDistinct, () => "`scheme`");
  return schemes;
}

function scopesOf(options: Options, normalize: Normalizer, watch: Watch): Criteria["scopes"] {
  const given = (["host", "site", "prefix", "scope"] as const).filter((option) => options[option] !== undefined);
  return given.map((option) => {
    const reader = new ScopeReader(option, normalize, Boolean(options.rules?.length));
    const read = reader[option].bind(reader);
    const batches =
      option === "scope"
        ? entriesOfFiles(textsOf(option, options.scope), read, watch)
        : [entriesOfValues(option, listOf(options[option]), read, watch)];
    return { option, scope: scopeOf(batches) };
  });
}

/** Compiles the conditions among the options; undefined if there are none. `watch` guards against rules that hang. */
export function criteriaOf(options: Options, watch: Watch = unwatched): Criteria | undefined {
  const { standard, level, idna, rules, scheme, ext, match, block, robots, agent, onNote } = options;
  if (agent !== undefined && robots === undefined)
    throw new ListError("wrong-option", "`agent` chooses the groups of a robots.txt, so it needs `robots`");
  if (CONDITIONS.every((name) => (options[name as keyof Conditions] ?? false) === false)) return undefined;
  const normalizing = { standard, level, idna, rules };
  const normalize: Normalizer = (url) => normalAsUriIn(AUTO, url, normalizing);
  return {
    schemes: scheme === undefined ? undefined : schemesOf(scheme, normalize, watch),
    scopes: scopesOf(options, normalize, watch),
    endings: ext === undefined ? undefined : listOf(ext).map((name) => `.${name.replace(/^\*?\./, "").toLowerCase()}`),
    match: match === undefined ? undefined : listOf(match).map(regexOf),
    public: Boolean(options.public),
    noTraps: Boolean(options.noTraps),
    block: block === undefined ? undefined : blocklistOf(textsOf("block", block), onNote),
    robots: robots === undefined ? undefined : robotsRulesOf(listOf(robots), agent, onNote),
  };
}
