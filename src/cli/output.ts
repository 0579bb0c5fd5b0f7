import { isAscii } from "../syntax/core/text.js";
import { reasonOf } from "./errors.js";
import { visible } from "./terminal.js";

/** Gathers lines for stdout and stderr, and writes them a batch at a time. */
export class Output {
  #results = "";
  #notes = "";
  /** Then the batch can be written as Latin-1, which is a plain copy where UTF-8 is a loop. */
  #isAscii = true;

  constructor() {
    process.stdout.on("error", stop);
    // With nobody to read the notes, the results are still wanted.
    process.stderr.on("error", () => {});
  }

  /** A result. A program at the other end of a pipe gets it byte for byte; a person gets its controls escaped. */
  result(text: string): void {
    this.shown(process.stdout.isTTY ? visible(text, "\t\n") : text);
  }

  /** Whole lines of printable ASCII, with their line ends. */
  ascii(lines: string): void {
    this.#results += lines;
  }

  /** Text that is already safe to show, and may be coloured. */
  shown(text: string): void {
    this.#results += `${text}\n`;
    this.#isAscii &&= isAscii(text);
  }

  json(value: object): void {
    this.shown(visible(JSON.stringify(value)));
  }

  note(text: string): void {
    this.#notes += `${visible(text)}\n`;
  }

  /** Waits until the reader has taken the batch, which is what keeps memory constant. */
  async flush(): Promise<void> {
    const [results, notes] = [this.#results, this.#notes];
    const encoding = this.#isAscii ? "latin1" : "utf8";
    this.#isAscii = true;
    this.#results = "";
    this.#notes = "";
    if (results !== "") await new Promise((done) => process.stdout.write(results, encoding, done));
    if (notes !== "") await new Promise((done) => process.stderr.write(notes, done));
  }
}

function stop(error: NodeJS.ErrnoException): never {
  // The reader has seen enough, as with `| head`.
  if (error.code === "EPIPE") process.exit(0);
  process.stderr.write(`urikit: cannot write the output: ${reasonOf(error)}\n`);
  process.exit(2);
}
