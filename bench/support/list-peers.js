// Other ways to de-duplicate a file. They compare bytes, so they do less than urikit, and only mawk keeps the order.
import { isInstalled } from "./processes.js";

export const sortUnique = (file) => ({ file: "sort", args: ["-u", file], env: { LC_ALL: "C" } });

function duckdb(file) {
  const lines = `read_csv('${file}', columns = {url: 'VARCHAR'}, auto_detect = false, delim = '\t', quote = '', escape = '')`;
  const output = "'/dev/stdout' (HEADER false, DELIMITER '\t', QUOTE '', USE_TMP_FILE false)";
  return { file: "duckdb", args: ["-c", `COPY (SELECT DISTINCT url FROM ${lines}) TO ${output}`] };
}

/** By default qsv takes no file named .txt. */
function qsv(file) {
  const args = ["dedup", "--no-headers", "--delimiter", "\t", file];
  return { file: "qsv", args, env: { QSV_SKIP_FORMAT_CHECK: "1" } };
}

/** Those of the named commands whose program is on the PATH. */
export function installed(commands) {
  return Object.fromEntries(Object.entries(commands).filter(([, { file }]) => isInstalled(file)));
}

export function optionalPeers(file) {
  return installed({
    "mawk '!seen[$0]++'": { file: "mawk", args: ["!seen[$0]++", file] },
    "DuckDB SELECT DISTINCT": duckdb(file),
    "qsv dedup": qsv(file),
  });
}
