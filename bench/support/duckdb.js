// DuckDB as the peer of the list commands. It compares bytes and keeps no order, so it does less than urikit.
import { isInstalled } from "./processes.js";

const PROGRAM = process.env.DUCKDB || "duckdb";
// A DUCKDB that is set and wrong must fail the run, and not pass for an absent one.
export const hasDuckdb = Boolean(process.env.DUCKDB) || isInstalled(PROGRAM);

const RAW_LINES = "delim '\t', quote '', escape '', header false";
const ONE_COLUMN =
  "columns = {url: 'VARCHAR'}, auto_detect = false, delim = '\t', quote = '', escape = '', header = false";

/** For each format, the query on a file and the options that write its rows in the same format. */
const STATEMENTS = {
  txt: {
    query: (file) => `SELECT DISTINCT url FROM read_csv(${file}, ${ONE_COLUMN})`,
    output: `format csv, ${RAW_LINES}`,
  },
  csv: { query: (file) => `SELECT DISTINCT ON (url) * FROM read_csv(${file})`, output: "format csv, header true" },
  jsonl: { query: (file) => `SELECT DISTINCT ON (url) * FROM read_ndjson(${file})`, output: "format json" },
};

/** The command that writes one row for each distinct URL of a file to standard output. */
export function duckdbDistinct(file, format) {
  const { query, output } = STATEMENTS[format];
  const statement = `COPY (${query(`'${file.replaceAll("'", "''")}'`)}) TO '/dev/stdout' (${output}, use_tmp_file false)`;
  return { file: PROGRAM, args: ["-c", statement] };
}

const quoted = (file) => `'${file.replaceAll("'", "''")}'`;

/** A plain list, as a table with the column `url`. */
export const duckdbLines = (file) => `read_csv(${quoted(file)}, ${ONE_COLUMN})`;

const OUTPUTS = { txt: STATEMENTS.txt.output, csv: STATEMENTS.csv.output, parquet: "format parquet" };

/** The command that writes the result of a query, by default to standard output. */
export function duckdbQuery(query, format, target = "/dev/stdout") {
  return {
    file: PROGRAM,
    args: ["-c", `COPY (${query}) TO ${quoted(target)} (${OUTPUTS[format]}, use_tmp_file false)`],
  };
}
