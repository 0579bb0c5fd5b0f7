// Redirect maps whose rows are a program's own records.

import type { Rule } from "../../meaning/normalize/options.js";
import { valueIn } from "../column-figures.js";
import { ListError } from "../error.js";
import { columnsNamed, KNOWN_NAMES } from "../formats/columns.js";
import type { Keyer, KeyOptions } from "../keys/keyer.js";
import { Row } from "../row.js";
import { followRule, keyerOfMap } from "./follow.js";
import { RedirectGraph } from "./graph.js";
import { type MapOptions, MapReader, sourceColumnIn } from "./map-reader.js";

function namesIn(record: unknown): readonly string[] {
  if (!(record instanceof Row)) return Object.keys(Object(record));
  const { layout, header } = record.origin;
  return header?.names ?? (layout.kind === "fields" ? layout.names : Object.keys(Object(parsed(record.text))));
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text.slice(Math.max(0, text.indexOf("{"))));
  } catch {
    return undefined;
  }
}

/** Finds the columns of records by their names. A pair is a source and a target. */
export class RecordMap<R> {
  readonly #keyer: Keyer;
  readonly #options: MapOptions<R> & { source?: string | number | undefined };
  /** Records may differ in their properties, as when only the redirects of a crawl have a target. */
  readonly #readers = new Map<string, MapReader<R> | undefined>();
  #failure: unknown;

  constructor(keyer: Keyer, options: MapOptions<R> & { source?: string | number | undefined }) {
    this.#keyer = keyer;
    this.#options = options;
  }

  readonly sourceOf = (record: R): string | undefined => {
    const names = namesIn(record);
    const known = Array.isArray(record)
      ? 0
      : (sourceColumnIn(names) ?? names[columnsNamed(names, KNOWN_NAMES)[0] ?? -1]);
    const column = this.#options.source ?? known;
    return column === undefined
      ? record instanceof Row
        ? record.url
        : undefined
      : (valueIn(record, column) as string);
  };

  /** Undefined for a record that has no column of targets. */
  readonly readerOf = (record: R): MapReader<R> | undefined => {
    const names = Array.isArray(record) ? [] : namesIn(record);
    const shape = names.join("\n");
    if (!this.#readers.has(shape))
      this.#readers.set(shape, this.#readerFor(names, Array.isArray(record) ? 1 : undefined));
    return this.#readers.get(shape);
  };

  /** Throws if there were records, and none had a column of targets. */
  requireTargets(): void {
    if (this.#failure !== undefined && ![...this.#readers.values()].some(Boolean)) throw this.#failure;
  }

  #readerFor(names: readonly string[], byPlace: number | undefined): MapReader<R> | undefined {
    try {
      return new MapReader("the map", names, this.#keyer, {
        ...this.#options,
        target: this.#options.target ?? byPlace,
      });
    } catch (error) {
      if (!(error instanceof ListError)) throw error;
      this.#failure ??= error;
      return undefined;
    }
  }
}

/**
 * The rule that follows the redirects in some records. It throws for an unusable record, since there is no callback to
 * report it to.
 */
export function ruleOfMap(records: Iterable<unknown>, options: KeyOptions): Rule {
  if (typeof records === "string" || !(Symbol.iterator in Object(records)))
    throw new TypeError("expected the records of a map in follow; to give the path of a file, use urikit/node");
  const keyer = keyerOfMap(options);
  const graph = new RedirectGraph();
  const refuse = (_: unknown, fault: string): never => {
    throw new ListError("wrong-option", `\`follow\`: ${fault}`);
  };
  const map = new RecordMap(keyer, { followsCanonicals: true, onInvalidTarget: refuse });
  for (const record of records) {
    const reader = map.readerOf(record);
    if (reader === undefined) continue;
    const source = `${map.sourceOf(record) ?? ""}`.trim();
    reader.requireLiteral(record, source);
    const key = keyer.keyOf(source) ?? refuse(record, `a source is invalid: ${keyer.problemIn(source).message}`);
    const redirect = reader.redirectOf(record, keyer.spellingOf(source), key);
    if (redirect !== undefined) graph.add(redirect);
  }
  map.requireTargets();
  return followRule(graph);
}
