// RFC 3986 and RFC 3987 transcribed rule by rule, with no thought for speed, as oracles for the real code.

const either = (...rules) => `(?:${rules.join("|")})`;

const HEXDIG = "[0-9A-Fa-f]";
const unreserved = "[A-Za-z0-9\\-._~]";
const subDelims = "[!$&'()*+,;=]";
const pctEncoded = `%${HEXDIG}${HEXDIG}`;
const scheme = "[A-Za-z][A-Za-z0-9+\\-.]*";
const decOctet = either("[0-9]", "[1-9][0-9]", "1[0-9]{2}", "2[0-4][0-9]", "25[0-5]");
const IPv4address = `${decOctet}\\.${decOctet}\\.${decOctet}\\.${decOctet}`;
const h16 = `${HEXDIG}{1,4}`;
const ls32 = either(`${h16}:${h16}`, IPv4address);
const IPv6address = either(
  `(?:${h16}:){6}${ls32}`,
  `::(?:${h16}:){5}${ls32}`,
  `(?:${h16})?::(?:${h16}:){4}${ls32}`,
  `(?:(?:${h16}:){0,1}${h16})?::(?:${h16}:){3}${ls32}`,
  `(?:(?:${h16}:){0,2}${h16})?::(?:${h16}:){2}${ls32}`,
  `(?:(?:${h16}:){0,3}${h16})?::${h16}:${ls32}`,
  `(?:(?:${h16}:){0,4}${h16})?::${ls32}`,
  `(?:(?:${h16}:){0,5}${h16})?::${h16}`,
  `(?:(?:${h16}:){0,6}${h16})?::`,
);
const IPvFuture = `[vV]${HEXDIG}+\\.${either(unreserved, subDelims, ":")}+`;
const IPliteral = `\\[${either(IPv6address, IPvFuture)}\\]`;

const ranges = (text) => `[${text.replace(/\w+/g, "\\u{$&}").replace(/\s/g, "")}]`;
const ucschar = ranges(`A0-D7FF F900-FDCF FDF0-FFEF 10000-1FFFD 20000-2FFFD 30000-3FFFD 40000-4FFFD 50000-5FFFD
  60000-6FFFD 70000-7FFFD 80000-8FFFD 90000-9FFFD A0000-AFFFD B0000-BFFFD C0000-CFFFD D0000-DFFFD E1000-EFFFD`);
const iprivate = ranges("E000-F8FF F0000-FFFFD 100000-10FFFD");

/** RFC 3986 Appendix A. RFC 3987 §2.2 is the same with a wider `unreserved`, and more in the query. */
function referenceOf(unreserved, ...onlyInQuery) {
  const pchar = either(unreserved, pctEncoded, subDelims, ":", "@");
  const userinfo = `${either(unreserved, pctEncoded, subDelims, ":")}*`;
  const regName = `${either(unreserved, pctEncoded, subDelims)}*`;
  const authority = `(?:${userinfo}@)?${either(IPliteral, IPv4address, regName)}(?::[0-9]*)?`;
  const pathAbempty = `(?:/${pchar}*)*`;
  const pathAbsolute = `/(?:${pchar}+${pathAbempty})?`;
  const pathNoscheme = `${either(unreserved, pctEncoded, subDelims, "@")}+${pathAbempty}`;
  const pathRootless = `${pchar}+${pathAbempty}`;
  const hierPart = either(`//${authority}${pathAbempty}`, pathAbsolute, pathRootless, "");
  const relativePart = either(`//${authority}${pathAbempty}`, pathAbsolute, pathNoscheme, "");
  const query = `${either(pchar, ...onlyInQuery, "/", "\\?")}*`;
  const fragment = `${either(pchar, "/", "\\?")}*`;
  return new RegExp(`^${either(`${scheme}:${hierPart}`, relativePart)}(?:\\?${query})?(?:#${fragment})?$`, "u");
}

const URI_REFERENCE = referenceOf(unreserved);
const IRI_REFERENCE = referenceOf(either(unreserved, ucschar), iprivate);
// RFC 3987 §4.1: LRM, RLM, LRE, RLE, PDF, LRO and RLO
const BIDI_FORMATTING = /[\u200E\u200F\u202A-\u202E]/;

export const matchesAbnf = {
  rfc3986: (text) => URI_REFERENCE.test(text),
  rfc3987: (text) => IRI_REFERENCE.test(text) && !BIDI_FORMATTING.test(text),
};

/** RFC 3986 Appendix B. */
export function splitLiterally(text) {
  const match = /^(?:([^:/?#]+):)?(?:\/\/([^/?#]*))?([^?#]*)(?:\?([^#]*))?(?:#(.*))?/s.exec(text);
  const [, scheme = null, authority = null, path, query = null, fragment = null] = match;
  return { scheme, authority, path, query, fragment };
}

/** §5.2.4, steps A to E. */
function removeDotSegments(path) {
  let input = path;
  let output = "";
  const take = (prefix, replacement) => {
    const matches = prefix.test(input);
    input = input.replace(prefix, replacement);
    return matches;
  };
  while (input !== "") {
    if (take(/^\.\.?\//, "") || take(/^\/\.(?:\/|$)/, "/")) continue;
    if (take(/^\/\.\.(?:\/|$)/, "/")) {
      output = output.replace(/\/?[^/]*$/, "");
    } else if (!take(/^\.\.?$/, "")) {
      const [segment] = /^\/?[^/]*/.exec(input);
      output += segment;
      input = input.slice(segment.length);
    }
  }
  return output;
}

/** §5.2.3. */
function merge(base, path) {
  return base.authority !== null && base.path === "" ? `/${path}` : base.path.replace(/[^/]*$/, "") + path;
}

/** §5.2.2, strict. */
function transform(R, Base) {
  if (R.scheme !== null) return { ...R, path: removeDotSegments(R.path) };
  if (R.authority !== null) return { ...R, scheme: Base.scheme, path: removeDotSegments(R.path) };
  if (R.path === "") return { ...Base, query: R.query ?? Base.query, fragment: R.fragment };
  const path = removeDotSegments(R.path.startsWith("/") ? R.path : merge(Base, R.path));
  return { ...R, scheme: Base.scheme, authority: Base.authority, path };
}

/** §5.2 and §5.3, with one departure: "/." keeps a path that starts with "//" from reading as an authority. */
export function resolveLiterally(reference, base) {
  const T = transform(splitLiterally(reference), splitLiterally(base));
  const part = (delimiter, text) => (text === null ? "" : delimiter + text);
  const guard = T.authority === null && T.path.startsWith("//") ? "/." : "";
  return `${T.scheme}:${part("//", T.authority)}${guard}${T.path}${part("?", T.query)}${part("#", T.fragment)}`;
}
