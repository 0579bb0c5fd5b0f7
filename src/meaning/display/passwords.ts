export type Span = [start: number, end: number];

// After "//", or the scheme alone where browsers take that for it: a user, a colon, and the rest of the authority.
const LOGIN = /(?:^\s{0,64}(?:https?|wss?|ftp):[/\\]{0,64}|\/\/)[^:/?#[\n]{0,256}:([^/?#\n]*)/gi;
/** Without "//": `user:password@host`, `sip:user:password@host`, and Oracle's `jdbc:…:user/password@host`. */
const BARE_LOGIN = /(?<=\w):(?!\/\/)([^\s:@]{1,256})(?=@)/g;
const BEFORE_ADDRESS = /\b(?:mailto|xmpp|sips?|acct|cid|mid|news|tag|e?mail|from|to|cc)$/i;
/** A user that is long and has a digit is a token, as on Git hosts. */
const TOKEN = /\/\/([\w%.-]{20,4096})(?=(?::[^\s/@]{0,256})?@)/g;
const AT_HOST = /@(?:[\w-]{1,63}(?:\.\w|:\d\d)|localhost|\[[\d:a-f])/i;
const MAX_PASSWORD_LENGTH = 256;

/** The length of the password that starts at `start`, where `rest` is what the authority has left. */
function passwordLength(text: string, start: number, rest: string, isWeb: boolean): number {
  const ahead = text.slice(start, start + MAX_PASSWORD_LENGTH);
  const [word = ""] = /^\S*/.exec(ahead) ?? [];
  const at = rest.lastIndexOf("@");
  // A port, in a sentence or before the rest of the URL. Only off the web may a password start so and go on.
  if (/^\d{1,5}(?:[\s">]|;\w{1,64}=)/.test(rest)) return 0;
  if (at < 0 && /^\d*(?:$|,)/.test(rest)) return isWeb || /^[^@]*=/.test(word) ? 0 : word.lastIndexOf("@");
  // What is no port may be a password with an unescaped "/", "?" or "#", which then goes on to an "@" before a host.
  if (!word.includes("@") || at >= MAX_PASSWORD_LENGTH) return at < 0 ? ahead.indexOf("@") : at;
  const from = Math.max(0, word.slice(0, rest.length).lastIndexOf("@"));
  const beforeHost = word.slice(from).search(AT_HOST);
  return beforeHost < 0 ? word.lastIndexOf("@") : from + beforeHost;
}

/** Whatever may be a password, or a token in the place of a user. */
export function* passwordsIn(text: string): Generator<Span> {
  if (!text.includes("@")) return;
  for (const { 0: login, 1: rest = "", index } of text.matchAll(LOGIN)) {
    const start = index + login.length - rest.length;
    const isWeb = /https?:$/i.test(text.slice(Math.max(0, index - "https:".length), index));
    yield [start, start + passwordLength(text, start, rest, isWeb)];
  }
  for (const { 1: password = "", index } of text.matchAll(BARE_LOGIN)) {
    const before = /\S*$/.exec(text.slice(Math.max(0, index - 32), index))?.[0] ?? "";
    const slash = password.indexOf("/");
    if (BEFORE_ADDRESS.test(before) || /^\d{1,5}[/?#,]/.test(password) || (slash >= 0 && !/jdbc:/i.test(before)))
      continue;
    yield [index + 2 + slash, index + 1 + password.length];
  }
  for (const { 1: user = "", index } of text.matchAll(TOKEN))
    if (/\d/.test(user)) yield [index + 2, index + 2 + user.length];
}
