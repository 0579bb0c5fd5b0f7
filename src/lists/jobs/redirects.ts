import { AUTO } from "../../api/full-edition.js";
import { tryParseIn } from "../../api/parsing.js";
import { decode } from "../bytes.js";
import { Numbers } from "../keys/stores.js";
import { RedirectGraph } from "../redirects/graph.js";
import type { MapReader } from "../redirects/map-reader.js";
import type { Entry, Job } from "./job.js";

/**
 * Where one row of a redirect map leads.
 *
 * @example
 * const [first]: Redirection[] = [...redirects([{ from: "/a", to: "/b" }, { from: "/b", to: "/c" }], { base: "https://example.com" })];
 * first; // => { record: { from: "/a", to: "/b" }, final: "/c", hops: 2, problem: "chain" }
 */
export interface Redirection<T = unknown> {
  record: T;
  /** The last target, as the map spells it. Null for a row without a valid redirect, and in a loop or a conflict. */
  final: string | null;
  hops: number | null;
  /**
   * `chain`: the redirect takes several hops. `loop`: it never ends. `conflict`: it meets a source with two targets.
   */
  problem: "chain" | "loop" | "conflict" | null;
}

/**
 * Holds every row until the end, since a later row may continue any chain. `readerOf` gives the reader of a row's list.
 */
export function redirectsJob<R>(
  readerOf: (record: R) => MapReader<R> | undefined,
  { invalid, onRead }: { invalid?: string | undefined; onRead?(): void },
): Job<R, Redirection<R>> {
  return {
    needs: {},
    start(shelf) {
      const graph = new RedirectGraph();
      /** For each row, the number of its redirect plus one. */
      const numbers = new Numbers();
      let size = 0;

      function redirectionOf(entry: Entry<R>, number: number): Redirection<R> {
        const { record } = entry;
        const ending = number < 0 ? { problem: null } : graph.endingOf(number);
        if ("problem" in ending) return { record, final: null, hops: null, problem: ending.problem };
        const { written, absolute } = graph.targetOf(ending.last);
        const { input, options } = entry.spelling;
        // The last target may be relative to another host or folder. It is kept as written only if it means the same
        // here.
        const isPortable =
          readerOf(record)?.resolve(written, tryParseIn(AUTO, input, options)?.href as string) === absolute;
        return {
          record,
          final: isPortable ? written : absolute,
          hops: ending.hops,
          problem: ending.hops > 1 ? "chain" : null,
        };
      }

      return {
        take(entry) {
          if (entry.kind === "passive") return false;
          const { record } = entry;
          const reader = readerOf(record);
          reader?.requireLiteral(record, entry.url);
          const redirect =
            entry.kind === "valid" ? reader?.redirectOf(record, entry.spelling, decode(entry.key)) : undefined;
          if (redirect !== undefined) numbers.set(size, graph.add(redirect) + 1);
          if (entry.kind === "valid" || invalid !== "drop") shelf.put(size++, entry);
          return false;
        },
        *finish() {
          onRead?.();
          for (let place = 0; place < size; place++) {
            const entry = shelf.get(place) as Entry<R>;
            yield { value: redirectionOf(entry, numbers.get(place) - 1), order: entry.order };
          }
        },
      };
    },
  };
}
