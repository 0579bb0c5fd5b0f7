import { ByteWriter, decode, encode, LF } from "../bytes.js";
import { ListError } from "../error.js";
import { cutLine } from "../formats/lines.js";
import { Input } from "./input.js";

type Decoder = Pick<InstanceType<typeof TextDecoder>, "decode">;

const UTF_16_DECLARATIONS: Partial<Record<string, string>> = { "60,0,63,0": "utf-16le", "0,60,0,63": "utf-16be" };

/** Decodes a file's chunks in turn, and knows whether it has met bytes that the charset does not allow. */
export class TextReader {
  isDamaged = false;
  readonly #lenient: Decoder;
  readonly #strict: Decoder;

  constructor(decoderOf = (fatal: boolean): Decoder => new TextDecoder("utf-8", { fatal })) {
    this.#lenient = decoderOf(false);
    this.#strict = decoderOf(true);
  }

  /** The text, with U+FFFD in place of invalid bytes. */
  async *read(input: Input): AsyncGenerator<string> {
    for await (const bytes of input) yield this.#decode(bytes, true);
    yield this.#decode(new Uint8Array(), false);
  }

  /** The text up to the first invalid byte, and then an error. */
  async *readStrictly(input: Input, charset = "utf-8"): AsyncGenerator<string> {
    for await (const text of this.read(input)) {
      yield this.isDamaged ? text.slice(0, Math.max(0, text.indexOf("\uFFFD"))) : text;
      if (!this.isDamaged) continue;
      const advice = "the file is cut off or in another charset; name its charset with `charset`, such as windows-1252";
      throw new ListError("damaged", `${input.name}: not valid ${charset}; ${advice}`);
    }
  }

  /** Encodes a piece of the text. Invalid bytes stay invalid, so that the row that holds them is reported. */
  encode(text: string): Uint8Array {
    if (!this.isDamaged) return encode(text);
    const writer = new ByteWriter();
    for (const [index, piece] of text.split("\uFFFD").entries()) {
      if (index > 0) writer.writeByte(0xff);
      writer.write(piece);
    }
    return writer.bytes;
  }

  #decode(bytes: Uint8Array, stream: boolean): string {
    try {
      if (!this.isDamaged) this.#strict.decode(bytes, { stream });
    } catch {
      this.isDamaged = true;
    }
    return this.#lenient.decode(bytes, { stream });
  }
}

/** The first line that is not blank, without the white space around it. */
export async function firstLineOf(input: Input): Promise<string> {
  return decode((await input.sample(1)).bytes).trim();
}

/** Passes over the input up to the end of a header's line, and gives the number of the next line. */
export async function skipHeader(input: Input, header: string): Promise<number> {
  const head = decode(await input.peek(() => true));
  const before = head.slice(0, head.indexOf(header));
  input.skip(encode(before + header).length);
  const rest = await input.peek((bytes) => cutLine(bytes, 0, false) !== undefined);
  input.skip(cutLine(rest, 0, true)?.next ?? 0);
  return before.split(/\r\n?|\n/).length + 1;
}

/** A text as the bytes of a file. */
export function inputOfText(name: string, texts: AsyncIterable<string>): Input {
  async function* chunks(): AsyncGenerator<Uint8Array> {
    for await (const text of texts) yield encode(text);
  }
  return new Input(name, chunks());
}

export interface Utf8Input {
  readonly input: Input;
  /** The file's original charset, if the user named one or the file declares one. */
  readonly charset: string | undefined;
  readonly hasMark: boolean;
}

/** The input in UTF-8, without a byte order mark. As in the Encoding Standard §6, a mark overrules the label. */
export async function inUtf8(source: Input, given: string | undefined): Promise<Utf8Input> {
  const head = await source.peek((bytes) => bytes.length >= 4 || bytes.includes(LF));
  // XML Appendix F: without a mark, the first characters of the declaration show UTF-16.
  const label = given ?? UTF_16_DECLARATIONS[head.subarray(0, 4).join()];
  // The decoders of other charsets take 30 ms to load, so plain UTF-8 returns before importing them.
  if (label === undefined && (head[0] ?? 0) < 0xef) return { input: source, charset: undefined, hasMark: false };
  const { charsetOfFile, fileDecoderOf } = await import("../../syntax/charsets/encoding.js");
  const { charset, markLength } = charsetOfFile(head, label ?? "utf-8");
  source.skip(markLength);
  const reader = new TextReader((fatal) => fileDecoderOf(charset, fatal));
  const input = charset === "utf-8" ? source : inputOfText(source.name, reader.readStrictly(source, charset));
  return { input, charset: label && charset, hasMark: markLength > 0 };
}

/**
 * Converts a document to UTF-8 from the charset that it declares, unless a byte order mark or the user has named one.
 */
export async function inDeclaredCharset(text: Utf8Input, format: string): Promise<Utf8Input> {
  if (text.charset !== undefined || text.hasMark || !["html", "xhtml", "xml", "svg"].includes(format)) return text;
  const label = await (await import("./declared-charset.js")).declaredCharset(text.input, format === "html");
  return label === undefined ? text : inUtf8(text.input, label);
}
