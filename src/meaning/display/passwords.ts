// After "//", or the scheme alone where browsers take that for it: a user, a colon, and the rest of the authority.
const LOGIN = /(?:^\s{0,64}(?:https?|wss?|ftp):[/\\]{0,64}|\/\/)[^:/?#[]{0,256}:([^/?#]*)/gi;
const MAX_PASSWORD_LENGTH = 256;

/** Stars out whatever may be a password, keeping every offset. */
export function withoutPasswords(text: string): string {
  let masked = "";
  for (const { 0: login, 1: rest = "", index } of text.includes("@") ? text.matchAll(LOGIN) : []) {
    const start = index + login.length - rest.length;
    // What is no port may be a password with an unescaped "/", "?" or "#", which then goes on to the next "@".
    const mayGoOn = !rest.includes("@") && !/^\d*(?![^\s>",])/.test(rest);
    const length = mayGoOn ? text.slice(start, start + MAX_PASSWORD_LENGTH).indexOf("@") : rest.lastIndexOf("@");
    if (length > 0 && start >= masked.length) masked += text.slice(masked.length, start) + "*".repeat(length);
  }
  return masked + text.slice(masked.length);
}
