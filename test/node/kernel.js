// Holds the kernel to the TypeScript that it stands in for. Tests and the fuzzer share these checks.
import { deepStrictEqual as same } from "node:assert";
import { clean, crawl, dropFragment, dropParams, keepParams, loose, onHosts, sortQuery } from "urikit/crawl";
import { loadRules } from "urikit/lists";
import { AUTO } from "../../dist/api/full-edition.js";
import { tryNormalizeIn } from "../../dist/api/normalizing.js";
import { HASH_KEY, OPTIONS } from "../../dist/kernel/addresses.js";
import { BLOCK_BYTES, Block } from "../../dist/lists/block.js";
import { KEYED, LOCATED, NORMAL, OWN, UNMET, VERBATIM } from "../../dist/lists/block-layout.js";
import { decode } from "../../dist/lists/bytes.js";
import { criteriaOf } from "../../dist/lists/filter/conditions.js";
import { jsonSyntax } from "../../dist/lists/formats/json-syntax.js";
import { linesOrigin } from "../../dist/lists/formats/lines.js";
import { tableSyntax } from "../../dist/lists/formats/table-syntax.js";
import { splitAll } from "../../dist/lists/input/blocks.js";
import { eachInTurn, keyBlock } from "../../dist/lists/keys/key-block.js";
import { keyerFor } from "../../dist/lists/keys/spec.js";
import { Kernel } from "../../dist/node/kernel.js";
import { writeTables } from "../../dist/node/kernel-tables.js";
import { SharedMemory } from "../../dist/node/shared-memory.js";
import { OWN_RULES } from "../rules/samples.js";

// Each names something that `crawl` takes away or reorders.
const ROBOTS = "User-agent: *\nDisallow: /*utm_\nDisallow: /*?b\nDisallow: /*?$";
const BLOCKLIST = "example.com/#\nexample.com/a?";

export const LINES = linesOrigin("");

export function tableOrigin(delimiter, column, width) {
  const layout = { kind: "table", format: delimiter === "\t" ? "tsv" : "csv", delimiter, names: null, width, column };
  return { file: "", layout, syntax: tableSyntax(layout) };
}

export function jsonOrigin(...path) {
  const layout = { kind: "json", format: "jsonl", path, names: null };
  return { file: "", layout, syntax: jsonSyntax(layout) };
}

export const TABLES = [
  tableOrigin(",", 0, 2),
  tableOrigin(",", 1, 3),
  tableOrigin(";", 1, Number.POSITIVE_INFINITY),
  tableOrigin("\t", 1, 2),
  tableOrigin(null, 0, 1),
];

const SINGLE_RULES = [...new Set([...loose, ...clean])].map((rule) => [`only ${rule.name}`, { rules: [rule] }]);
const STANDARDS = ["whatwg", "rfc3986", "rfc3987"].flatMap((standard) => [
  [standard, { standard }],
  [`${standard} with crawl`, { standard, rules: crawl }],
  [`${standard} with idna`, { standard, idna: true }, { form: "normal" }],
]);
const OPTIONS_BY_NAME = [
  ["no rules", {}],
  ["crawl", { rules: crawl }],
  ["loose", { rules: loose }],
  ["clean", { rules: clean }],
  ["normal forms", {}, { form: "normal" }],
  ["normal forms with crawl", { rules: crawl }, { form: "normal" }],
  ["crawl backwards", { rules: crawl.toReversed() }],
  ["crawl after loose's own", { rules: loose.toReversed() }],
  ["dropParams", { rules: [dropParams(["a", "ref_*", "é", "b[]", "a b"])] }],
  ["dropParams before crawl", { rules: [dropParams(["a", "*z"]), ...crawl] }],
  ["keepParams", { rules: [...crawl, keepParams(["a", "utm_id"])] }],
  ["onHosts", { rules: onHosts(["example.com"], crawl) }],
  ["onHosts among others", { rules: [dropFragment, ...onHosts(["*.com"], [sortQuery, dropParams(["b"])])] }],
  ["a rule file", { rules: [...crawl, ...loadRules(OWN_RULES)] }],
  ["loose before a rule file", { rules: [...loose, ...loadRules(OWN_RULES)] }],
  ["clean before a rule file", { rules: [...clean, ...loadRules(OWN_RULES)] }],
  ["loose and clean", { rules: [...loose, ...clean] }],
  ["loose under RFC 3986", { standard: "rfc3986", rules: loose }],
  ["clean under RFC 3986", { standard: "rfc3986", rules: clean }],
  ["conditions with loose", { rules: loose }, { conditions: criteriaOf({ match: "[a-m/]$", public: true }) }],
  ["by site", { by: "site" }],
  ["by host with loose", { by: "host", rules: loose }],
  ["by site with clean", { by: "site", rules: clean }],
  ["by surt", { by: "surt", rules: crawl }],
  ["by a template", { by: "{host} {query:a}" }],
  ["conditions", { rules: crawl }, { conditions: criteriaOf({ match: "[a-m/]$", public: true }) }],
  ["conditions before the rules", { rules: crawl }, { conditions: criteriaOf({ robots: ROBOTS, block: BLOCKLIST }) }],
  ["level syntax", { level: "syntax" }],
  ["level syntax with crawl", { level: "syntax", rules: crawl }, { form: "normal" }],
  ["idna", { idna: true }],
  ["base", { base: "http://example.com/a/b?c" }],
  ["defaultScheme", { defaultScheme: "https", absolute: true }],
  ...STANDARDS,
  ...SINGLE_RULES,
];

const kernel = Kernel.create(await keyerFor({}), 1);

/** Each keyer, with an instance of the kernel and the tables that make it follow the keyer. They take turns in one memory. */
export const SETUPS = new Map();
for (const [name, options, task] of OPTIONS_BY_NAME) {
  const keyer = await keyerFor(options, task);
  const tables = new Uint8Array(HASH_KEY);
  writeTables(tables, keyer, new SharedMemory(kernel.spec.memory));
  SETUPS.set(name, { name, keyer, tables, instance: new Kernel(kernel.spec, keyer) });
}

const plainBlock = new Block();

function fill(block, origin, bytes) {
  block.clear();
  block.origin = origin;
  block.nextLine = 1;
  block.write(bytes);
  return block;
}

/** Whatever the kernel keys, the keyer gives the same for. Says how many rows there were, and how many the kernel took. */
export async function keysAgree(text, origin = LINES, setups = SETUPS.values()) {
  const bytes = Buffer.from(text);
  const counts = { rows: 0, taken: 0 };
  for (const { name, keyer, tables, instance } of setups) {
    new Uint8Array(kernel.spec.memory.buffer).set(tables.subarray(OPTIONS), OPTIONS);
    kernel.begin(origin.layout);
    for (let start = 0; start < bytes.length; ) {
      const block = fill(kernel.blocks[0], origin, bytes.subarray(start, start + BLOCK_BYTES));
      kernel.split(block, start + block.length === bytes.length);
      if (block.count === 0) break;
      const doubtful = instance.normalize(block).filter((index) => block.has(index, KEYED));
      const taken = [...Array(block.count).keys()].filter((index) => block.has(index, KEYED));
      await keyBlock(block, doubtful, keyer, {}, eachInTurn);
      for (const index of taken) rowAgrees(block, index, keyer, name);
      counts.rows += block.count;
      counts.taken += taken.length;
      start += block.recordsEnd;
    }
  }
  return counts;
}

function rowAgrees(block, index, keyer, name) {
  const row = block.rowAt(index);
  const key = keyer.keyOfRow(row);
  const isLocated = block.has(index, LOCATED);
  const actual = [
    block.has(index, KEYED) ? decode(block.keyAt(index)) : null,
    isLocated ? decode(block.buffer.subarray(block.urlStarts[index], block.urlEnds[index])) : row.url,
    block.flags[index] & (OWN | VERBATIM | UNMET),
    // Without this flag the writer asks the keyer, so only having it can be wrong.
    block.has(index, NORMAL) ? tryNormalizeIn(AUTO, row.url, keyer.context.options) : key,
  ];
  const own = key === row.url && keyer.project === undefined ? OWN : 0;
  const unmet = key !== null && keyer.unmetCondition(key, row.url) ? UNMET : 0;
  const expected = [key, row.url, own | (row.isVerbatim ? VERBATIM : 0) | unmet, key];
  if (actual.some((value, at) => value !== expected[at])) same([name, row.text, actual], [name, row.text, expected]);
}

function recordsOf({ count, starts, ends, lines, recordsEnd, nextLine }) {
  return [[starts, ends, lines].map((column) => [...column.subarray(0, count)]), recordsEnd, nextLine];
}

/** The kernel cuts the records that the format's own syntax does, whether or not more bytes may follow. */
export function splitsAgree(text, origin) {
  for (const isLast of [false, true]) {
    const quick = fill(kernel.blocks[0], origin, Buffer.from(text));
    const general = fill(plainBlock, origin, Buffer.from(text));
    kernel.split(quick, isLast);
    splitAll(general, isLast);
    same(recordsOf(quick), recordsOf(general));
  }
}
