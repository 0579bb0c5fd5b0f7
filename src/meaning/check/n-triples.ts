import { MAX_PROBLEMS } from "../../syntax/core/limits.js";
import type { Problem } from "../../syntax/core/problem.js";
import { closingQuote } from "../../syntax/core/quoted.js";
import { matchEnd } from "../../syntax/core/text.js";

// N-Triples §7: UCHAR = '\u' HEX{4} | '\U' HEX{8}
const UCHAR = /\\u[\dA-Fa-f]{4}|\\U00(?:0[\dA-Fa-f]|10)[\dA-Fa-f]{4}/g;
const BETWEEN_TERMS = /[^<"#]*/y;

/** The problems of the IRIs on one line of N-Triples or N-Quads, with spans in the line. Literals' text is skipped. */
export function checkStatement(line: string, checkIri: (iri: string) => Problem[]): Problem[] {
  const problems: Problem[] = [];
  let index = matchEnd(BETWEEN_TERMS, line, 0);
  while (index < line.length && line[index] !== "#" && problems.length < MAX_PROBLEMS) {
    const isIri = line[index] === "<";
    // "<<" opens a triple term (RDF 1.2), whose own terms follow.
    const opensTriple = line.startsWith("<<", index);
    const end = opensTriple ? index + 1 : isIri ? line.indexOf(">", index) : closingQuote(line, index);
    const written = isIri && !opensTriple ? line.slice(index + 1, end) : null;
    // Running into the next term shows that the ">" found is that one's.
    if (end < 0 || /\s[<"]/.test(written ?? "")) {
      const message = isIri ? 'the IRI lacks its closing ">"' : "the literal lacks its closing quote";
      return [...problems, { code: "term-unclosed", severity: "error", start: index, end: line.length, message }];
    }
    if (written !== null) problems.push(...checkIriRef(written, index + 1, checkIri));
    index = matchEnd(BETWEEN_TERMS, line, end + 1);
  }
  return problems;
}

function decode(uchar: string): string {
  return String.fromCodePoint(Number.parseInt(uchar.slice(2), 16));
}

function checkIriRef(written: string, offset: number, checkIri: (iri: string) => Problem[]): Problem[] {
  const problems = checkIri(written.includes("\\") ? written.replace(UCHAR, decode) : written);
  if (problems.length === 0) return problems;
  const escapes = [...written.matchAll(UCHAR)];
  const inLine = (decodedIndex: number): number => {
    let index = decodedIndex;
    for (const uchar of escapes) if (uchar.index < index) index += uchar[0].length - decode(uchar[0]).length;
    return offset + index;
  };
  return problems.map((problem) => ({ ...problem, start: inLine(problem.start), end: inLine(problem.end) }));
}
