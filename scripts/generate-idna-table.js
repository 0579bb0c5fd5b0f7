// Writes src/syntax/idna/table.ts from the data of UTS #46 and the Unicode Character Database.
// Usage, after a build: node scripts/generate-idna-table.js FOLDER
// FOLDER holds IdnaMappingTable.txt and Derived{Age,BidiClass,CombiningClass,GeneralCategory,JoiningType,NormalizationProps}.txt.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import * as flags from "../dist/syntax/idna/flags.js";
import { codePointsIn, recordsOf, wrapped } from "./unicode-data.js";

export const TABLE = new URL("../src/syntax/idna/table.ts", import.meta.url);

/** Every runtime that we support knows this version, and Unicode's stability policy fixes how it folds. */
const KNOWN_EVERYWHERE = 13;

const { L, R, AN, EN, NEUTRAL, NSM, SPACE, JOINS_NEXT, JOINS_PREVIOUS, TRANSPARENT } = flags;
const BIDI = { L, R, AL: R, AN, EN, NSM, B: SPACE, S: SPACE, WS: SPACE };
const JOINING = { L: JOINS_NEXT, R: JOINS_PREVIOUS, D: JOINS_NEXT | JOINS_PREVIOUS, T: TRANSPARENT };

/** The fields after the first, by code point. */
function valuesOf(text) {
  const values = [];
  for (const { fields } of recordsOf(text)) for (const code of codePointsIn(fields[0])) values[code] = fields.slice(1);
  return values;
}

const base36 = (number) => number.toString(36);
const textOf = (field) => String.fromCodePoint(...(field.match(/\w+/g) ?? []).map((hex) => Number.parseInt(hex, 16)));

/** The source of table.ts. */
export function generate(folder) {
  const read = (name) => readFileSync(join(folder, `${name}.txt`), "utf8");
  const idna = read("IdnaMappingTable");
  const statuses = valuesOf(idna);
  const [age, bidi, combining, category, joining] = [
    "Age",
    "BidiClass",
    "CombiningClass",
    "GeneralCategory",
    "JoiningType",
  ]
    .map((name) => valuesOf(read(`Derived${name}`)))
    .map((values) => (code) => values[code]?.[0]);
  const composing = valuesOf(read("DerivedNormalizationProps").replace(/^(?!.*; NFC_QC; M).*$/gm, ""));
  const flagsOf = (code) =>
    (BIDI[bidi(code)] ?? NEUTRAL) |
    (JOINING[joining(code)] ?? 0) |
    (category(code).startsWith("M") ? flags.MARK : composing[code] ? flags.COMPOSES : 0) |
    (combining(code) === "9" ? flags.VIRAMA : 0);

  const [runs, mappings] = [[], []];
  for (const [code, [status, mapping]] of statuses.entries()) {
    const character = String.fromCodePoint(code);
    const target = status === "mapped" ? textOf(mapping) : status === "ignored" ? "" : character;
    const isNew = Number(age(code)) > KNOWN_EVERYWHERE;
    if (status !== "disallowed" && target !== (isNew ? character : flags.folded(character)))
      mappings.push([code, target]);
    // The flags of a mapped code point are never read, so it joins the run before it.
    const last = runs.at(-1);
    const lent = last?.flags === flags.DISALLOWED ? L : last?.flags;
    const own = status === "disallowed" ? flags.DISALLOWED : target === character ? flagsOf(code) : lent;
    if (last?.flags === own) last.length++;
    else runs.push({ flags: own, length: 1 });
  }

  const kinds = [...new Set(runs.map((run) => run.flags))];
  if (kinds.length > 26) throw new Error("there are more kinds of code point than letters to name them by");
  let [lastCode, lastTarget] = [0, 0];
  const steps = mappings.map(([code, target]) => {
    const numbers = [code - lastCode];
    lastCode = code;
    for (const character of target) {
      numbers.push(character.codePointAt(0) - lastTarget);
      lastTarget = character.codePointAt(0);
    }
    return numbers.map(base36).join(",");
  });
  const named = runs.map(
    (run) => String.fromCharCode(0x41 + kinds.indexOf(run.flags)) + (run.length > 1 ? base36(run.length) : ""),
  );
  return `// Made by scripts/generate-idna-table.js from the data of Unicode ${/^# Version: (\S+)/m.exec(idna)[1]}. Do not edit.
// The data is © Unicode, Inc., under the Unicode License v3 (Unicode-3.0), https://www.unicode.org/license.txt.

/** The sums of flags that occur. A is the first. */
// biome-ignore format: generated
export const KINDS = [${kinds.join(", ")}];

/** All code points in order, as runs: a capital for the kind, and the length in base 36 if that is not 1. */
export const RUNS = ${wrapped(named, "")};

/** Where the mapping is not \`folded\`: a code point and what it maps to, each in base 36 as the step from the last such. */
export const MAPPINGS = ${wrapped(steps, " ")};
`;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) writeFileSync(TABLE, generate(process.argv[2]));
