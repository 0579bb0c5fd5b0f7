// The XML of a sheet: ECMA-376 Part 1 §18.3. Its strings are inline, since a shared table of them would grow in memory.
import { setImmediate } from "node:timers/promises";
import { isTrue, textIn, type Value } from "../../lists/output/values.js";
import { type Column, fitsDouble, isPlainNumber, MAX_DIGITS, scaleOf } from "../output/column.js";
import type { Table } from "../output/held-table.js";
import { DECLARATION, MAIN, STYLES } from "./write-parts.js";

// The limits of a column's width, in characters.
const MIN_WIDTH = 8;
const MAX_WIDTH = 60;
/** A spreadsheet shows a longer whole number with an exponent, unless the cell has a format. */
const GENERAL_DIGITS = 11;

/** Matches any text that may need an escape, or whose white space must be preserved. */
const MAY_NEED_CARE = /[&<>\0-\x1F\uFFFE\uFFFF]|_x|^\s|\s$/;
/**
 * zlib packs a piece of this length on its own thread while the next is made. With a longer piece, zlib would have to
 * stop and wait for the main thread.
 */
const PIECE_LENGTH = 64 * 1024;

const ENTITIES: Readonly<Record<string, string>> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };

/** §22.9.2.19: _xHHHH_ stands for what XML cannot hold, and for the underscore of text that looks like such an escape. */
function escaped(text: string): string {
  return text.replace(
    /[&<>\0-\x08\x0B-\x1F\uFFFE\uFFFF]|_(?=x[\dA-Fa-f]{4})/g,
    (found) => ENTITIES[found] ?? `_x${found.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}_`,
  );
}

/** A, B, … Z, AA, for an index from 0. */
function lettersOf(index: number): string {
  return (index < 26 ? "" : lettersOf(Math.floor(index / 26) - 1)) + String.fromCharCode(0x41 + (index % 26));
}

function textCell(place: string, text: string, style?: number): string {
  const styled = style === undefined ? "" : ` s="${style}"`;
  if (!MAY_NEED_CARE.test(text)) return `<c r="${place}"${styled} t="inlineStr"><is><t>${text}</t></is></c>`;
  const space = /^\s|\s$|[\t\n]/.test(text) ? ' xml:space="preserve"' : "";
  return `<c r="${place}"${styled} t="inlineStr"><is><t${space}>${escaped(text)}</t></is></c>`;
}

/** A number's cell, with a format that shows the digits as they were written, such as the 0 of 1.50. */
function numberCell(place: string, text: string): string {
  const scale = scaleOf(text);
  const needsFormat = scale === 0 ? text.length > GENERAL_DIGITS : scale <= MAX_DIGITS && text.endsWith("0");
  const styled = needsFormat && !/e/i.test(text) ? ` s="${STYLES.fixed + scale}"` : "";
  return `<c r="${place}"${styled}><v>${text}</v></c>`;
}

function cellOf(place: string, value: Value, { spellsNumbers }: Column): string {
  const text = textIn(value);
  if (text === "") return "";
  const type = typeof value === "string" ? undefined : value?.type;
  if (type === "boolean") return `<c r="${place}" t="b"><v>${Number(isTrue(value))}</v></c>`;
  const isNumber = type === undefined ? spellsNumbers && isPlainNumber(text) : type === "number" && fitsDouble(text);
  return isNumber
    ? numberCell(place, text)
    : textCell(place, text, /^[\s\d=+\-@']/.test(text) ? STYLES.quoted : undefined);
}

/** The sheet in pieces. Its first row is the header, which is frozen. */
export async function* sheetOf({ columns, count, rows }: Table): AsyncGenerator<string> {
  const letters = columns.map((_, index) => lettersOf(index));
  const widths = columns.map(({ name, width }, index) => {
    const shown = Math.min(MAX_WIDTH, Math.max(MIN_WIDTH, name.length, width) + 2);
    return `<col min="${index + 1}" max="${index + 1}" width="${shown}" customWidth="1"/>`;
  });
  const header = columns.map(({ name }, index) => textCell(`${letters[index]}1`, name, STYLES.header));
  yield [
    `${DECLARATION}<worksheet xmlns="${MAIN}">`,
    `<dimension ref="A1:${letters.at(-1)}${count + 1}"/>`,
    '<sheetViews><sheetView workbookViewId="0">',
    '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>',
    "</sheetView></sheetViews>",
    `<cols>${widths.join("")}</cols>`,
    `<sheetData><row r="1">${header.join("")}</row>`,
  ].join("");
  let number = 1;
  let xml = "";
  for await (const batch of rows) {
    for (const values of batch) {
      const row = String(++number);
      xml += `<row r="${row}">`;
      for (let index = 0; index < values.length; index++)
        xml += cellOf(letters[index] + row, values[index] ?? null, columns[index] as Column);
      xml += "</row>";
      if (xml.length < PIECE_LENGTH) continue;
      yield xml;
      xml = "";
      await setImmediate();
    }
  }
  yield `${xml}</sheetData></worksheet>`;
}
