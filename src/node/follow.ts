import { ListError } from "../lists/error.js";
import { isPassive, type KeyOptions } from "../lists/keys/keyer.js";
import type { Note } from "../lists/list.js";
import { rowsOf } from "../lists/read-list.js";
import { followRule, keyerOfMap } from "../lists/redirects/follow.js";
import { RedirectGraph } from "../lists/redirects/graph.js";
import { MapReader, sourceColumnIn } from "../lists/redirects/map-reader.js";
import type { Row } from "../lists/row.js";
import type { Rule } from "../meaning/normalize/options.js";
import { Sources } from "./source.js";

/**
 * The rule that follows the redirects and canonical links in some files. `options` has the rules that run before this
 * rule.
 */
export async function readMaps(
  paths: readonly string[],
  options: KeyOptions,
  onNote?: (note: Note) => void,
): Promise<Rule> {
  const keyer = keyerOfMap(options);
  const graph = new RedirectGraph();
  const sources = new Sources();
  const skip = ({ file, line }: Row, fault: string): void =>
    onNote?.({ file, line, column: 1, code: "skipped", message: `${fault}, so this row is not followed` });
  try {
    for (const path of paths) {
      const list = await sources.open(path, { pickColumn: sourceColumnIn, needsColumns: true, base: options.base });
      if (list.isEmpty) continue;
      const names = list.names ?? list.origin.header?.names ?? [];
      const reader = new MapReader(list.origin.file, names, keyer, { followsCanonicals: true, onInvalidTarget: skip });
      for await (const row of rowsOf(list)) {
        if (isPassive(row)) continue;
        reader.requireLiteral(row, row.url);
        const key = keyer.keyOfRow(row);
        if (key === null && options.base === undefined && row.url.startsWith("/"))
          throw new ListError(
            "wrong-option",
            `${row.file}:${row.line}:1: the map has paths without a host; name their site with \`base\``,
          );
        if (key === null) skip(row, keyer.problemOf(row).message);
        const redirect = key === null ? undefined : reader.redirectOf(row, keyer.spellingOf(row), key);
        if (redirect !== undefined) graph.add(redirect);
      }
    }
  } finally {
    sources.close();
  }
  return followRule(graph);
}
