import { closeSync, fstatSync, openSync, statSync, write } from "node:fs";
import { Writable } from "node:stream";
import { setTimeout } from "node:timers/promises";
import { promisify } from "node:util";
import { decode } from "../lists/bytes.js";
import { ListError } from "../lists/error.js";
import { visible } from "../meaning/display/visible.js";
import { Draft } from "./draft.js";
import { unwritable } from "./errors.js";
import type { SharedOutput } from "./pass.js";
import { isSameFile, nameOf, statOf } from "./source.js";

/**
 * Where a job writes: a file's path, `"-"` for standard output, or a stream or any other object that takes bytes.
 *
 * @example
 * let text = "";
 * const target: Target = { write: (bytes) => (text += new TextDecoder().decode(bytes)) };
 * await dedupe("examples/export.csv", target);
 * text.split("\n")[0]; // => "Title;URL;Clicks"
 */
export type Target = string | { write(bytes: Uint8Array): unknown };

export interface Sink {
  /**
   * The sink's file, if any thread may write to it directly. A pipe is never shared, since a blocked write would keep
   * the thread from handling signals.
   */
  readonly shared?: SharedOutput | undefined;
  /** Settles once all the bytes are written, and the caller may use their buffer again. */
  write(bytes: Uint8Array): Promise<void>;
  /** Writes all that is left, but puts no file in place. `close` does both. */
  end(): Promise<void>;
  /** Writes all that is left, and puts an output file in place. */
  close(): Promise<void>;
  /** Closes files and removes temporary ones, whether or not the output is complete. */
  dispose(): void;
}

const writeSome = promisify(write);

/** A write may be short, and only the next one says why. */
export async function writeAll(fd: number, bytes: Uint8Array): Promise<void> {
  for (let done = 0; done < bytes.length; ) {
    try {
      done += (await writeSome(fd, bytes, done)).bytesWritten;
    } catch (error) {
      // A full pipe gives EAGAIN if another program has made it non-blocking, so the write is tried again.
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
      await setTimeout(1);
    }
  }
}

function sinkOf(what: string, writer: (bytes: Uint8Array) => unknown): Sink {
  const writeOrThrow = async (bytes: Uint8Array): Promise<void> => {
    try {
      await writer(bytes);
    } catch (error) {
      throw unwritable(what, error);
    }
  };
  return { write: writeOrThrow, end: async () => {}, close: async () => {}, dispose: () => {} };
}

function toStream(stream: Writable, data: Uint8Array | string): Promise<void> {
  return new Promise((done, fail) => stream.write(data, (error) => (error ? fail(error) : done())));
}

/**
 * A pipe or a file gets the bytes unchanged. For a terminal, control characters are escaped, unless `isSafe` says that
 * they are escaped already.
 */
export function standardOutput(inputs: readonly string[], isSafe: boolean): Sink {
  const own = fstatSync(1);
  const same = inputs.find((path) => isSameFile(own, statOf(path)));
  if (same) {
    const harm = own.size === 0 ? "and the shell has emptied it" : "so it would be read as it grows";
    throw new ListError(
      "wrong-option",
      `${nameOf(same)}: this input is also the output, ${harm}; \`output\` replaces a file safely`,
    );
  }
  if (!own.isCharacterDevice() || !process.stdout.isTTY) {
    const shared = own.isFile() || own.isCharacterDevice() ? { fd: 1, name: "the output" } : undefined;
    return { ...sinkOf("the output", (bytes) => writeAll(1, bytes)), shared };
  }
  return sinkOf("the output", (bytes) =>
    toStream(process.stdout, isSafe ? decode(bytes) : visible(decode(bytes), "\t\n")),
  );
}

export function objectSink(target: Exclude<Target, string>): Sink {
  return sinkOf("the output", async (bytes) => {
    // The target gets copies of the bytes, since it may keep them and the caller reuses its buffer.
    if (target instanceof Writable) return toStream(target, bytes.slice());
    for (let done = 0; done < bytes.length; ) {
      // A FileHandle may write only some of the bytes.
      const result = (await target.write(bytes.slice(done))) as { bytesWritten?: number } | null | undefined;
      done += result?.bytesWritten ?? bytes.length;
    }
  });
}

/** The names of files that the shell has opened for us, and on Windows those of devices and pipes. */
const STREAM_PATH =
  process.platform === "win32"
    ? /^(?:nul$|con$|[\\/]{2}\.[\\/](?![a-z]:))/i
    : /^\/(?:dev\/stderr$|dev\/fd\/|proc\/self\/fd\/)/;

/**
 * Writes beside the file and renames at the end, so the file is either unchanged or complete. That makes it safe to
 * replace an input.
 */
export function fileSink(path: string): Sink {
  try {
    const isStream = STREAM_PATH.test(path);
    const old = isStream ? undefined : statSync(path, { throwIfNoEntry: false });
    // A device or a pipe cannot be replaced.
    const draft = isStream || old?.isFile() === false ? undefined : new Draft(path, old);
    const fd = draft?.fd ?? openSync(path, "a");
    return {
      shared: draft && { fd, name: path },
      write: sinkOf(path, (bytes) => writeAll(fd, bytes)).write,
      async end() {
        try {
          draft?.end();
        } catch (error) {
          throw unwritable(path, error);
        }
      },
      close: async () => draft?.publish().catch((error) => Promise.reject(unwritable(path, error))),
      dispose: () => (draft ? draft.dispose() : closeSync(fd)),
    };
  } catch (error) {
    throw unwritable(path, error);
  }
}

type Pieces = Iterable<Uint8Array> | AsyncIterable<Uint8Array>;

/** Turns lines into the bytes of some other format. Each piece is written before the next is asked for. */
export interface Encoder {
  write(lines: Uint8Array): Pieces | Promise<Pieces>;
  end(): Pieces | Promise<Pieces>;
  /** Frees the encoder's files and threads, whether or not `end` has been called. */
  dispose?(): void;
}

/** `start` is called when the first bytes come, by which time the inputs are known. */
export function encodedSink(sink: Sink, start: () => Promise<Encoder>): Sink {
  let encoder: Encoder | undefined;
  const pass = async (encode: (encoder: Encoder) => ReturnType<Encoder["end"]>): Promise<void> => {
    encoder ??= await start();
    for await (const bytes of await encode(encoder)) await sink.write(bytes);
  };
  let ended: Promise<void> | undefined;
  const end = (): Promise<void> => (ended ??= pass((each) => each.end()).then(sink.end));
  return {
    write: (lines) => pass((each) => each.write(lines)),
    end,
    close: () => end().then(sink.close),
    dispose() {
      encoder?.dispose?.();
      sink.dispose();
    },
  };
}
