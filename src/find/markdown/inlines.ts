import { matchEnd } from "../../syntax/core/text.js";
import type { FindOptions } from "../links/find.js";
import { type DelimiterRun, delimiterRunAt, marksInLinks, pairRuns } from "./emphasis.js";
import { characterOf, ESCAPE_OR_REFERENCE } from "./escapes.js";
import { inlineTargetAt, labelAt, type Span } from "./link-syntax.js";
import { NON_ELEMENTS, tagEnd } from "./raw-html.js";

/** How a link or an image ends. An inline one has a destination; a reference has a label, which may not be defined. */
export interface Closing {
  readonly textEnd: number;
  readonly end: number;
  readonly destination?: Span;
  readonly label?: string;
}

/** A "[" or "![". */
export interface Bracket extends Span {
  readonly kind: "bracket";
  readonly isImage: boolean;
  /** How many delimiter runs were waiting before it. Those after it pair only within the link. */
  readonly runCount: number;
  closed?: Closing;
}

/** What is not plain text in a block's content (CommonMark §6). Inlines come in order and do not overlap. */
export type Inline =
  | Bracket
  | (Span & { readonly kind: "character"; readonly value: string })
  | (Span & { readonly kind: "delimiters"; readonly run: DelimiterRun })
  | (Span & { readonly kind: "code"; readonly content: Span })
  | (Span & { readonly kind: "uri-autolink" | "email-autolink" | "html" | "link-end" });

const OPENING = `${ESCAPE_OR_REFERENCE}|\\\\(?=[\\r\\n])|\`+|\\*+|_+|~+|!\\[|[[\\]<]`;
// §6.5. "<URL:" is left to findLinks, which knows it from RFC 3986 Appendix C.
const URI_AUTOLINK = /<(?!URL:)[A-Za-z][A-Za-z\d+.-]{1,31}:[^\0- \x7F<>]*>/y;
const EMAIL_AUTOLINK = /<[\w.!#$%&'*+/=?^`{|}~-]+@[A-Za-z\d.-]+>/y;
const DOMAIN_LABEL = /^(?!-)[A-Za-z\d-]{1,63}(?<!-)$/;
const OPENINGS = new RegExp(OPENING, "g");

class InlineScanner {
  readonly inlines: Inline[] = [];
  readonly #text: string;
  readonly #options: FindOptions;
  readonly #isDefined: (label: string) => boolean;
  readonly #runs: DelimiterRun[] = [];
  readonly #openers: Bracket[] = [];
  /** §6.3: links do not nest, so a "[" before this offset opens none. */
  #lastLinkStart = 0;
  /** The ends of comments and their like that are known not to come. */
  readonly #absent = new Set<string>();
  /** For each length, where the backtick strings not yet passed start, the last first. */
  #backticks: Map<number, number[]> | undefined;
  #marksInLinks: Set<number> | undefined;

  constructor(text: string, options: FindOptions, isDefined: (label: string) => boolean) {
    this.#text = text;
    this.#options = options;
    this.#isDefined = isDefined;
  }

  scan(start: number): void {
    for (let index = start; ; ) {
      OPENINGS.lastIndex = index;
      const match = OPENINGS.exec(this.#text);
      if (match === null) break;
      const inline = this.#inlineAt(match[0], match.index, match.index + match[0].length);
      if (inline !== undefined) this.inlines.push(inline);
      index = inline?.end ?? match.index + match[0].length;
    }
    pairRuns(this.#runs);
  }

  #inlineAt(opening: string, start: number, end: number): Inline | undefined {
    switch (opening.charAt(0)) {
      case "\\":
      case "&":
        // A backslash alone is a hard line break (§6.7), and stands for nothing.
        return { kind: "character", start, end, value: characterOf(opening) };
      case "`":
        return this.#codeSpan(start, end);
      case "<":
        return this.#autolink(start) ?? this.#html(start);
      case "]":
        return this.#closeBracket(start);
      case "!":
      case "[": {
        const bracket: Bracket = {
          kind: "bracket",
          start,
          end,
          isImage: opening === "![",
          runCount: this.#runs.length,
        };
        this.#openers.push(bracket);
        return bracket;
      }
      default:
        return this.#delimiters(start, end);
    }
  }

  /** §6.1. */
  #codeSpan(start: number, end: number): Inline | undefined {
    if (this.#backticks === undefined) {
      this.#backticks = new Map();
      for (const { 0: run, index } of this.#text.matchAll(/`+/g)) {
        const starts = this.#backticks.get(run.length) ?? [];
        if (starts.push(index) === 1) this.#backticks.set(run.length, starts);
      }
      for (const starts of this.#backticks.values()) starts.reverse();
    }
    const starts = this.#backticks.get(end - start);
    let closer = starts?.pop();
    while (closer !== undefined && closer < end) closer = starts?.pop();
    if (closer === undefined) return undefined;
    return { kind: "code", start, end: closer + end - start, content: { start: end, end: closer } };
  }

  #autolink(start: number): Inline | undefined {
    const uriEnd = matchEnd(URI_AUTOLINK, this.#text, start);
    if (uriEnd > start) return { kind: "uri-autolink", start, end: uriEnd };
    const end = matchEnd(EMAIL_AUTOLINK, this.#text, start);
    if (end === start) return undefined;
    const labels = this.#text.slice(this.#text.indexOf("@", start) + 1, end - 1).split(".");
    return labels.every((label) => DOMAIN_LABEL.test(label)) ? { kind: "email-autolink", start, end } : undefined;
  }

  /** §6.6. */
  #html(start: number): Inline | undefined {
    const end = tagEnd(this.#text, start);
    if (end > start) return { kind: "html", start, end };
    const closing = NON_ELEMENTS.find(([opening]) => matchEnd(opening, this.#text, start) > start)?.[1];
    if (closing === undefined || this.#absent.has(closing)) return undefined;
    const index = this.#text.indexOf(closing, start + 2);
    if (index >= 0) return { kind: "html", start, end: index + closing.length };
    this.#absent.add(closing);
    return undefined;
  }

  #delimiters(start: number, end: number): Inline | undefined {
    const run = delimiterRunAt(this.#text, start, end);
    if (!run.canOpen && !run.canClose) return undefined;
    this.#marksInLinks ??= marksInLinks(this.#text, this.#options);
    if (this.#marksInLinks.has(start)) return undefined;
    this.#runs.push(run);
    return { kind: "delimiters", start, end, run };
  }

  /** §6.3 and §6.4. */
  #closeBracket(textEnd: number): Inline | undefined {
    const bracket = this.#openers.pop();
    if (bracket === undefined) return undefined;
    if (!bracket.isImage && bracket.start < this.#lastLinkStart) return undefined;
    const target = inlineTargetAt(this.#text, textEnd + 1) ?? this.#reference(bracket, textEnd);
    if (target === undefined) return undefined;
    bracket.closed = Object.assign(target, { textEnd });
    if ("label" in target && !this.#isDefined(target.label)) return undefined;
    pairRuns(this.#runs.splice(bracket.runCount));
    if (!bracket.isImage) this.#lastLinkStart = bracket.start;
    return { kind: "link-end", start: textEnd, end: target.end };
  }

  /** A full, collapsed or shortcut reference. */
  #reference(bracket: Bracket, textEnd: number): { label: string; end: number } | undefined {
    const second = labelAt(this.#text, textEnd + 1);
    if (second?.label) {
      // In "[a][b](c)" the definition of b decides. If it has not come yet, c is taken as a link so as not to be lost.
      return this.#isDefined(second.label) || !inlineTargetAt(this.#text, second.end) ? second : undefined;
    }
    const own = labelAt(this.#text, bracket.end - 1);
    if (!own?.label || own.end !== textEnd + 1) return undefined;
    return { label: own.label, end: second?.end === own.end + 2 ? second.end : own.end };
  }
}

/** The inlines of `text` from `start` on. `isDefined` knows the labels of the definitions so far. */
export function inlinesOf(
  text: string,
  start: number,
  options: FindOptions,
  isDefined: (label: string) => boolean,
): Inline[] {
  const scanner = new InlineScanner(text, options, isDefined);
  scanner.scan(start);
  return scanner.inlines;
}
