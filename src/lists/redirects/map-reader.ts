// Reads the rows of a redirect map, or of a crawl's export.

import { AUTO } from "../../api/full-edition.js";
import { keyIn } from "../../api/normalizing.js";
import { tryParseIn } from "../../api/parsing.js";
import { redact } from "../../meaning/display/redact.js";
import { cut } from "../../syntax/core/text.js";
import { valueIn } from "../column-figures.js";
import { inQuotes, ListError } from "../error.js";
import { isPlaceholder, requireOne } from "../formats/columns.js";
import type { Keyer, Spelling } from "../keys/keyer.js";
import { COLUMNS } from "../learn/captures.js";
import { Row } from "../row.js";
import type { Redirect } from "./graph.js";

const SOURCES = ["source", "from", "old"];
const TARGETS = ["destination", "to", "target", "new"];

const folded = (name: string): string =>
  name
    .toLowerCase()
    .replace(/[\s_.-]+/g, " ")
    .trim();
/**
 * A column's name without filler words, so that "Old URL" and "oldPath" give "old", and "redirect_from" gives "from".
 */
const keyWordOf = (name: string): string => folded(name).replace(/ |redirect|ur[li]s?|path|page|address|link/g, "");

/** The column of a map's sources, if its name says so. A crawl's export has none, and uses its usual column of URLs. */
export function sourceColumnIn(names: readonly string[]): string | undefined {
  return names.find((name) => SOURCES.includes(keyWordOf(name)));
}

function crawlColumnIn(names: readonly string[], known: readonly string[]): string | undefined {
  return known.flatMap((wanted) => names.filter((name) => folded(name) === wanted))[0];
}

/** Wildcards, placeholders and the marks of regular expressions, as the maps of servers and hosts have them. */
const PATTERN = /\*|^\^|\$$|[$\\]\d|\/:[a-z]|\{[\w:]{1,40}\}|\(\.|\(\[|\(\?|\\[dw.]|\.\+/i;

export interface MapOptions<R> {
  /** The column of the targets. By default it is found by its name. */
  readonly target?: string | number | undefined;
  readonly followsCanonicals?: boolean | undefined;
  /** Called for a target that is not a valid URL. */
  onInvalidTarget(record: R, message: string): void;
}

export class MapReader<R> {
  /** Undefined for a crawl's export that has only canonical links. */
  readonly targetColumn: string | number | undefined;
  readonly #canonicalColumn: string | undefined;
  /** A crawl lists only URLs that were fetched, so a "*" in them is literal and not a wildcard. */
  readonly #isCrawl: boolean;
  readonly #keyer: Keyer;
  readonly #options: MapOptions<R>;

  /** `names` are the columns of the map that is called `file`. */
  constructor(file: string, names: readonly string[], keyer: Keyer, options: MapOptions<R>) {
    const { target, followsCanonicals } = options;
    const ofCrawl = crawlColumnIn(names, COLUMNS.redirect);
    const ofMap = names.find((name) => TARGETS.includes(keyWordOf(name)));
    const isMap = sourceColumnIn(names) !== undefined;
    if (target !== undefined && names.length > 0) requireOne(file, names, target, "`column`");
    this.targetColumn = target ?? (isMap ? (ofMap ?? ofCrawl) : (ofCrawl ?? ofMap));
    this.#canonicalColumn = followsCanonicals ? crawlColumnIn(names, COLUMNS.canonical) : undefined;
    this.#isCrawl = !isMap && this.targetColumn === ofCrawl && crawlColumnIn(names, COLUMNS.status) !== undefined;
    this.#keyer = keyer;
    this.#options = options;
    if ((this.targetColumn ?? this.#canonicalColumn) !== undefined) return;
    const fault = `a redirect map needs a column of targets, named ${[...TARGETS, "redirect"].join(", ")}`;
    const advice = followsCanonicals ? "" : "; or give `column` twice, for the sources and then the targets";
    throw new ListError("wrong-option", `${file}: ${fault}${advice}`);
  }

  /** Throws if a source or a target is a pattern. A pattern can also be a valid URL, so validity is no guide. */
  requireLiteral(record: R, text: string): void {
    const mark = this.#isCrawl ? undefined : PATTERN.exec(text)?.[0];
    if (mark === undefined) return;
    const place = record instanceof Row ? `${record.file}:${record.line}:1: ` : "";
    const fault = `${inQuotes(redact(text).slice(0, 200))} is a pattern, since it has ${inQuotes(mark)}`;
    throw new ListError("unreadable", `${place}${fault}; only a map of literal URLs can be followed`);
  }

  /** Undefined for a row that leads nowhere. Its source must be valid. */
  redirectOf(record: R, source: Spelling, sourceKey: string): Redirect | undefined {
    const target = this.#cellOf(record, this.targetColumn);
    const written = target || this.#cellOf(record, this.#canonicalColumn);
    if (written === "") return undefined;
    if (target !== "") this.requireLiteral(record, target);
    const keyer = this.#keyer;
    // RFC 9110 §10.2.2: a relative target is resolved against the URL that was asked for.
    const from = tryParseIn(AUTO, source.input, source.options)?.href as string;
    const absolute = this.resolve(written, from);
    const targetKey = absolute === undefined || keyer.context.problemIn(written) ? null : keyer.keyOf(absolute);
    if (absolute === undefined || targetKey === null) {
      this.#options.onInvalidTarget(record, `the target ${inQuotes(redact(written).slice(0, 200))} is not a valid URL`);
      return undefined;
    }
    const request = cut(absolute, "#")[0];
    const requestKey = request === absolute ? targetKey : (keyer.keyOf(request) ?? targetKey);
    const { standard } = source.options;
    const isRespelled = (): boolean =>
      target === "" || keyIn(AUTO, from, { standard }) !== keyIn(AUTO, request, { standard });
    const staysInKey = (targetKey === sourceKey || requestKey === sourceKey) && isRespelled();
    return { sourceKey, targetKey, requestKey, written, absolute, staysInKey };
  }

  resolve(target: string, base: string): string | undefined {
    const { context } = this.#keyer;
    return tryParseIn(AUTO, context.inputOf(target), { standard: context.options.standard, base })?.href;
  }

  #cellOf(record: R, column: string | number | undefined): string {
    const cell = column === undefined ? "" : `${valueIn(record, column) ?? ""}`.trim();
    return isPlaceholder(cell) ? "" : cell;
  }
}
