// A rule file is meant to be shared and committed, so it must hold no password or token.
import { redact } from "../../meaning/display/redact.js";

const LONG_WORD = /[a-z\d]{20,}|[a-f\d]{8}(?:-[a-f\d]{4}){3}-[a-f\d]{12}/gi;

/** Stars all that `redact` does, and also any UUID or long run of letters and digits, which may be a token. */
export function withoutSecrets(text: string): string {
  return redact(text).replace(LONG_WORD, (word) =>
    /\d/.test(word) && /\D/.test(word) ? "*".repeat(word.length) : word,
  );
}

export function holdsSecret(text: string): boolean {
  return withoutSecrets(text) !== text;
}
