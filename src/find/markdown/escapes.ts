import { decodeHTMLStrict } from "entities/decode";

// CommonMark §2.4 and §2.5.
const CHARACTER_REFERENCE = "&(?:#\\d{1,7}|#[Xx][\\dA-Fa-f]{1,6}|[A-Za-z][A-Za-z\\d]{1,31});";
export const ESCAPE_OR_REFERENCE = `\\\\[!-/:-@[-\`{-~]|${CHARACTER_REFERENCE}`;

const REFERENCES = new RegExp(CHARACTER_REFERENCE, "g");
const ESCAPES_AND_REFERENCES = new RegExp(ESCAPE_OR_REFERENCE, "g");

/** What one backslash escape or character reference stands for. An unknown name stands for itself. */
export function characterOf(written: string): string {
  return written.startsWith("\\") ? written.slice(1) : decodeHTMLStrict(written);
}

export function decodeDestination(text: string): string {
  return text.replace(ESCAPES_AND_REFERENCES, characterOf);
}

/** For an autolink, in which a backslash escapes nothing (§6.5). */
export function decodeReferences(text: string): string {
  return text.replace(REFERENCES, characterOf);
}
