import { cut } from "../../syntax/core/text.js";
import { ByteWriter, CR, concat, decode, LF, NO_BYTES } from "../bytes.js";
import { ListError } from "../error.js";
import { Input } from "../input/input.js";
import type { Open } from "../list.js";
import { openFields } from "./fields.js";

const NAMES = ["type", "timestamp", "digest", "status", "redirect", "url"];
const MAX_HEADER_BYTES = 16 * 1024 * 1024;

/** Where the first empty line ends, or -1. */
function headerEnd(bytes: Uint8Array): number {
  for (let index = bytes.indexOf(LF); index >= 0; index = bytes.indexOf(LF, index + 1)) {
    if (bytes[index + 1] === LF) return index + 2;
    if (bytes[index + 1] === CR && bytes[index + 2] === LF) return index + 3;
  }
  return -1;
}

/** WARC 1.1 §4, named fields, which may be folded as HTTP's once were. The first line is left out. */
function fieldsOf(header: string): Map<string, string> {
  const fields = new Map<string, string>();
  const lines = header.replace(/\n[ \t]/g, " ").split("\n");
  for (let index = 1; index < lines.length; index++) {
    const [name, value] = cut(lines[index] as string, ":");
    fields.set(name.toLowerCase(), value?.trim() ?? "");
  }
  return fields;
}

/** The HTTP status line and headers at the start of a block, or "" if it has none. Undefined if more bytes are needed. */
function httpHead(fields: Map<string, string>, arrived: Uint8Array, length: number): string | undefined {
  const type = fields.get("warc-type");
  const block = arrived.subarray(0, Math.min(length, MAX_HEADER_BYTES));
  if ((type !== "response" && type !== "revisit") || !"HTTP/".startsWith(decode(block.subarray(0, 5)))) return "";
  const end = headerEnd(block);
  if (end >= 0) return decode(block.subarray(0, end));
  if (block.length < Math.min(length, MAX_HEADER_BYTES)) return undefined;
  // A last line that was cut off is dropped, since half of a Location header would be a different URL.
  const isCut = block.length < length || fields.has("warc-truncated");
  return decode(isCut ? block.subarray(0, block.lastIndexOf(LF) + 1) : block);
}

/**
 * Writes a record as one line with the fields of `NAMES`. A record without a target gives an empty line, so that line N
 * is record N.
 */
function describe(lines: ByteWriter, header: Uint8Array, fields: Map<string, string>, http: string): void {
  const type = fields.get("warc-type") ?? "";
  const status = /^HTTP\/[\d.]+ (\d{3})/.exec(http)?.[1];
  const location = status?.startsWith("3") ? fieldsOf(http).get("location") : "";
  const others = [type, fields.get("warc-date"), fields.get("warc-payload-digest"), status, location];
  const target = targetOf(fields);
  if (target) lines.write(`${others.map((value) => value?.replace(/[\t\r\uFFFD]/g, " ") ?? "").join("\t")}\t`);
  // A target that is not UTF-8 keeps its bytes, so that its row is reported and passed on as it came.
  lines.write(target.includes("\uFFFD") ? bytesOfTarget(header) : target);
  lines.writeByte(LF);
}

/** WARC 1.0's grammar put the target in angle brackets, and wget follows it. */
function targetOf(fields: Map<string, string>): string {
  return (fields.get("warc-target-uri") ?? "").replace(/^<(.*)>$/s, "$1").replaceAll("\r", "\t");
}

function bytesOfTarget(header: Uint8Array): Uint8Array {
  const latin1 = Array.from(header, (byte) => String.fromCharCode(byte)).join("");
  return Uint8Array.from(targetOf(fieldsOf(latin1)), (character) => character.charCodeAt(0));
}

/**
 * Finds each record by the Content-Length of the record before, so that a record's content is never mistaken for a
 * record.
 */
async function* asLines(input: Input): AsyncGenerator<Uint8Array> {
  let bytes = NO_BYTES;
  let toSkip = 0;
  let count = 0;
  // A record's line waits here until its whole block has come, so that a cut record gives no row.
  const held = new ByteWriter();
  const damaged = (fault: string): ListError =>
    new ListError("damaged", `${input.name}: the WARC data is cut off or damaged (record ${count + 1} ${fault})`);

  for await (const chunk of input) {
    bytes = bytes.length === 0 ? chunk : concat([bytes, chunk]);
    const lines = new ByteWriter();
    let fault: string | undefined;
    for (;;) {
      const skipped = Math.min(toSkip, bytes.length);
      bytes = bytes.subarray(skipped);
      toSkip -= skipped;
      if (toSkip > 0) break;
      if (held.length > 0) count++;
      lines.write(held.bytes);
      held.length = 0;

      bytes = bytes.subarray(Math.min(bytes.length, bytes.findIndex((byte) => byte !== CR && byte !== LF) >>> 0));
      if (!"WARC/".startsWith(decode(bytes.subarray(0, 5)))) fault = 'does not start with "WARC/"';
      const end = headerEnd(bytes);
      if (end < 0 && bytes.length > MAX_HEADER_BYTES) fault ??= "has a header that never ends";
      if (end < 0 || fault !== undefined) break;
      const fields = fieldsOf(decode(bytes.subarray(0, end)));
      const length = fields.get("content-length") ?? "";
      if (!/^\d{1,15}$/.test(length)) fault = "has no Content-Length";
      const http = httpHead(fields, bytes.subarray(end), Number(length));
      if (fault !== undefined || http === undefined) break;
      describe(held, bytes.subarray(0, end), fields, http);
      toSkip = end + Number(length);
    }
    yield lines.bytes;
    if (fault !== undefined) throw damaged(fault);
  }
  if (toSkip > 0 || bytes.length > 0) throw damaged("is not whole");
}

/** The target of each record of WARC, WAT and WET. */
export const openWarc: Open = async (input, options) =>
  openFields(new Input(input.name, asLines(input)), options, { format: "warc", names: NAMES });
