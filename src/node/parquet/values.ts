// Stored values as JSON. hyparquet's own conversions round decimals and times, and mend invalid UTF-8.
// Types are those of parquet-format's LogicalTypes.md.
import { isUtf8 } from "node:buffer";
import type { SchemaElement } from "hyparquet";
import { parseFloat16 } from "hyparquet/src/convert.js";

/** A value of one of the physical types. INT96 is read as its 12 bytes. */
export type Stored = boolean | number | bigint | Uint8Array;

const DIGITS = { MILLIS: 3, MICROS: 6, NANOS: 9 };
const JULIAN_DAY_OF_1970 = 2_440_588n;
/** The Gregorian calendar repeats after 400 years. */
const DAYS_IN_400_YEARS = 146_097;

type Spell = (value: Stored) => string;

/** Whether a column holds strings. Many programs do not mark theirs, so plain bytes count too. */
export function isText(element: SchemaElement): boolean {
  return speller(element) === textOrBase64;
}

/** Gives the function that writes a column's values as JSON. The logical type wins over the older converted type. */
export function speller({ name, type, logical_type: logical, converted_type: converted, scale }: SchemaElement): Spell {
  switch (logical?.type) {
    case "DECIMAL":
      return decimalSpeller(name, logical.scale);
    case "TIME":
      return timeSpeller(DIGITS[logical.unit]);
    case "TIMESTAMP":
      return (value) => timestampText(value as bigint, DIGITS[logical.unit], logical.isAdjustedToUTC);
    case "INTEGER":
      return logical.isSigned ? String : unsigned;
    case "UUID":
      return (value) => uuidText(bufferOf(value).toString("hex"));
    case "FLOAT16":
      return (value) => float(Number(parseFloat16(bufferOf(value))));
  }
  const digits = converted?.endsWith("MILLIS") ? DIGITS.MILLIS : DIGITS.MICROS;
  if (logical?.type === "DATE" || converted === "DATE") return (value) => `"${dateText(Number(value))}"`;
  if (converted === "DECIMAL") return decimalSpeller(name, scale ?? 0);
  if (converted?.startsWith("UINT")) return unsigned;
  if (converted?.startsWith("TIMESTAMP")) return (value) => timestampText(value as bigint, digits, true);
  if (converted?.startsWith("TIME")) return timeSpeller(digits);
  if (converted === "INTERVAL" || converted === "BSON") return base64;
  if (type?.endsWith("BYTE_ARRAY")) return textOrBase64;
  if (type === "INT96") return (value) => timestampText(nanosecondsOf(bufferOf(value)), DIGITS.NANOS, true);
  if (type === "FLOAT") return (value) => float(shortestFloat(value as number));
  return type === "DOUBLE" ? (value) => float(value as number) : String;
}

function decimalSpeller(name: string, scale: number): Spell {
  if (!(scale >= 0 && scale <= 1000)) throw new Error(`${name} has an invalid scale`);
  return (value) => decimalText(typeof value === "object" ? signedOf(value) : BigInt(value), scale);
}

function timeSpeller(digits: number): Spell {
  return (value) => `"${timeText(BigInt(value as bigint), digits)}"`;
}

function unsigned(value: Stored): string {
  return String(typeof value === "bigint" ? BigInt.asUintN(64, value) : Number(value) >>> 0);
}

function textOrBase64(value: Stored): string {
  return isUtf8(value as Uint8Array) ? JSON.stringify(bufferOf(value).toString()) : base64(value);
}

function base64(value: Stored): string {
  return `"${bufferOf(value).toString("base64")}"`;
}

function float(value: number): string {
  if (Number.isNaN(value)) return "null";
  // JSON has no word for infinity, but its readers round to it.
  if (!Number.isFinite(value)) return value > 0 ? "1e999" : "-1e999";
  return Object.is(value, -0) ? "-0.0" : String(value);
}

function bufferOf(value: Stored): Buffer {
  const { buffer, byteOffset, length } = value as Uint8Array;
  return Buffer.from(buffer, byteOffset, length);
}

/** Big-endian two's complement. */
function signedOf(bytes: Uint8Array): bigint {
  return BigInt.asIntN(8 * bytes.length, BigInt(`0x0${bufferOf(bytes).toString("hex")}`));
}

function decimalText(unscaled: bigint, scale: number): string {
  if (scale === 0) return String(unscaled);
  const digits = String(unscaled < 0n ? -unscaled : unscaled).padStart(scale + 1, "0");
  return `${unscaled < 0n ? "-" : ""}${digits.slice(0, -scale)}.${digits.slice(-scale)}`;
}

/** A float of 32 bits with the fewest digits that still identify it: 0.1, not 0.10000000149011612. */
function shortestFloat(value: number): number {
  for (let digits = 6; digits <= 9 && value !== 0; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return short;
  }
  return value;
}

function uuidText(hex: string): string {
  return `"${hex.replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-")}"`;
}

/** INT96 is the nanoseconds of a day, and then its Julian day number. */
function nanosecondsOf(int96: Buffer): bigint {
  return (BigInt(int96.readInt32LE(8)) - JULIAN_DAY_OF_1970) * 86_400_000_000_000n + int96.readBigInt64LE();
}

/** Days since 1970 as a date. This also works for years that `Date` cannot hold, which some programs use for "never". */
function dateText(days: number): string {
  const cycles = Math.floor(days / DAYS_IN_400_YEARS);
  const date = new Date((days - cycles * DAYS_IN_400_YEARS) * 86_400_000);
  const year = date.getUTCFullYear() + 400 * cycles;
  const sign = year < 0 ? "-" : year > 9999 ? "+" : "";
  const digits = String(Math.abs(year)).padStart(sign ? 6 : 4, "0");
  return `${sign}${digits}-${twoDigits(date.getUTCMonth() + 1)}-${twoDigits(date.getUTCDate())}`;
}

function twoDigits(number: number): string {
  return (number < 10 ? "0" : "") + Math.floor(number);
}

/** The fraction always has the column's digits, so that times sort as text. */
function timeText(ticks: bigint, digits: number): string {
  const text = String(ticks).padStart(digits + 1, "0");
  const seconds = Number(text.slice(0, -digits));
  return `${twoDigits(seconds / 3600)}:${twoDigits((seconds / 60) % 60)}:${twoDigits(seconds % 60)}.${text.slice(-digits)}`;
}

function timestampText(ticks: bigint, digits: number, isUtc: boolean): string {
  const day = BigInt(86_400 * 10 ** digits);
  const time = ((ticks % day) + day) % day;
  return `"${dateText(Number((ticks - time) / day))}T${timeText(time, digits)}${isUtc ? "Z" : ""}"`;
}
