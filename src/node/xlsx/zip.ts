// The parts of a package, and their relationships: ECMA-376 Part 2.
import { createReadStream } from "node:fs";
import { posix } from "node:path";
import { pipeline } from "node:stream";
import { TextDecoder } from "node:util";
import { crc32, createInflateRaw } from "node:zlib";
import { type Entry, getFileNameLowLevel, openPromise } from "yauzl";
import { isUtf8 } from "../../lists/bytes.js";
import { Refusal, readAt } from "../reading.js";
import { attribute, type PartHandler, PartReader } from "./xml.js";

const STORED = 0;
const DEFLATED = 8;
/** [MS-CFB] §2.2: the container of old Office files and of encrypted new ones. */
const COMPOUND_FILE = "d0cf11e0";
/** APPNOTE.TXT §4.3.7: a local header ends with the lengths of the name and the extra field, which follow it. */
const LOCAL_HEADER_LENGTH = 30;

export interface Relationship {
  /** The last segment of the type, which is the same in transitional and strict files. */
  type: string;
  target: string;
  /** The part that the target names, if it lies in the package. */
  part: string;
}

export interface Member {
  readonly name: string;
  readonly entry: Entry;
}

/** A zip file. It is not kept open between reads, so a `Package` needs no closing. */
export class Package {
  private constructor(
    private readonly path: string,
    readonly members: readonly Member[],
    private readonly parts = new Map(members.map((member) => [keyOf(member.name), member])),
  ) {}

  static async open(path: string): Promise<Package> {
    if (Buffer.from(await readAt(path, 0, 4)).toString("hex") === COMPOUND_FILE) {
      const reason =
        "this is an old .xls workbook, or it has a password; save it as .xlsx without a password, or as CSV";
      throw new Refusal("unreadable", reason);
    }
    // yauzl refuses the absolute names that some programs write, unless they are left undecoded.
    const zip = await openPromise(path, { decodeStrings: false });
    const members: Member[] = [];
    for await (const entry of zip.eachEntry()) members.push({ name: nameOf(entry), entry });
    return new Package(path, members);
  }

  has(part: string): boolean {
    return this.parts.has(keyOf(part));
  }

  /** The text of a part. A wrong checksum is thrown only after the last piece. */
  async *text(part: string): AsyncGenerator<string> {
    const member = this.parts.get(keyOf(part));
    if (!member) throw new Error(`${part} is missing`);
    let decoder: TextDecoder | undefined;
    for await (const bytes of this.bytes(member)) {
      const charset = bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8";
      decoder ??= new TextDecoder(charset, { fatal: true });
      yield decoder.decode(bytes, { stream: true });
    }
  }

  /** The bytes of any member. A wrong checksum is thrown only after the last piece. */
  async *bytes({ name, entry }: Member): AsyncGenerator<Buffer> {
    let crc = 0;
    for await (const bytes of await this.unpacked(entry)) {
      crc = crc32(bytes, crc);
      yield bytes;
    }
    if (crc !== entry.crc32) throw new Error(`incorrect checksum of ${name}`);
  }

  async read(part: string, handler: PartHandler): Promise<void> {
    const reader = new PartReader(handler);
    for await (const text of this.text(part)) reader.write(text);
    reader.end();
  }

  /** §9.3. The package's own relationships are those of the part "". */
  async relationships(part: string): Promise<Map<string, Relationship>> {
    const folder = posix.dirname(part);
    const source = posix.join(folder, "_rels", `${posix.basename(part)}.rels`);
    const found = new Map<string, Relationship>();
    if (!this.has(source)) return found;
    await this.read(source, {
      open(path, attributes) {
        if (path.at(-1) !== "Relationship") return;
        const target = attribute(attributes, "Target") ?? "";
        const type = posix.basename(attribute(attributes, "Type") ?? "");
        const part = type === "hyperlink" ? "" : posix.resolve("/", folder, target.replaceAll("\\", "/"));
        found.set(attribute(attributes, "Id") ?? "", { type, target, part });
      },
    });
    return found;
  }

  private async unpacked(entry: Entry): Promise<AsyncIterable<Buffer> | Buffer[]> {
    if (entry.isEncrypted() || (entry.compressionMethod !== STORED && entry.compressionMethod !== DEFLATED)) {
      const reason =
        "this zip archive is encrypted, or packed by a rare method; unpack it, or save it again as .xlsx or CSV";
      throw new Refusal("unreadable", reason);
    }
    if (entry.compressedSize === 0) return [];
    const headerStart = entry.relativeOffsetOfLocalHeader;
    const header = Buffer.from(await readAt(this.path, headerStart, LOCAL_HEADER_LENGTH));
    const start = headerStart + header.length + header.readUInt16LE(26) + header.readUInt16LE(28);
    const stored = createReadStream(this.path, { start, end: start + entry.compressedSize - 1 });
    if (entry.compressionMethod === STORED) return stored;
    return pipeline(stored, createInflateRaw({ chunkSize: 65_536 }), () => {});
  }
}

/** APPNOTE.TXT Appendix D: a name is in CP437 unless a flag says UTF-8. But macOS writes UTF-8 without the flag. */
function nameOf({ fileNameRaw, generalPurposeBitFlag, extraFields }: Entry): string {
  if (isUtf8(fileNameRaw)) return String(fileNameRaw).replaceAll("\\", "/");
  return getFileNameLowLevel(generalPurposeBitFlag, fileNameRaw, extraFields, false);
}

/** §6.2.2.3: names of parts are compared without regard to case. */
function keyOf(part: string): string {
  return part.replaceAll("\\", "/").replace(/^\//, "").toLowerCase();
}
