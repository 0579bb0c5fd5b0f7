// The two functions that people rely on to tell where a link leads.
import { ok, deepStrictEqual as same } from "node:assert";
import { agreedHost, isValid, tryParse } from "urikit";
import { display } from "urikit/display";
import oracle from "whatwg-url";
import { splitLiterally } from "../../support/literal-rfc.js";

const bytesOf = (text) => unescape(Buffer.from(text).toString("latin1").replaceAll("%u", "%25u"));
/** An escaped delimiter is data, so it stays apart from the delimiter. */
const piecesOf = (text) => text?.split(/([:/?#[\]@!$&'()*+,;=])/).map(bytesOf);
// One more label, so that a name that ends in a number is not read as an address.
const asDomain = (text) => oracle.URL.parse(`http://${text}.a/`)?.hostname.slice(0, -2) ?? text;
const DOMAIN = "(?:[\\w.-]|%[89A-F][\\dA-F])+";
const UNRESERVED = /%(?:2[DE]|3\d|[46][1-9A-F]|[57][\dA]|5F)/gi;
const after = (start, end = "") => new RegExp(`(?<=${start})${DOMAIN}${end}`, "gi");
const OF_ADDRESS = after("@", "(?![^,]*@)");
const OF_WRAPPED = after("^[a-z][a-z\\d+.-]*://(?:[^/]*@)?", "(?![^/]*@)");
// Where a path names a domain, that is the same in Unicode and in Punycode, as a host is.
const DOMAINS = {
  ...Object.fromEntries(["mailto", "sip", "sips", "acct"].map((scheme) => [scheme, OF_ADDRESS])),
  ...Object.fromEntries(["blob", "filesystem", "jar", "view-source"].map((scheme) => [scheme, OF_WRAPPED])),
  xmpp: after("^[^/@]*@"),
};

const withDomains = (text, domains) => text.replace(UNRESERVED, unescape).replace(domains, asDomain);

function identityOf({ scheme, host, port, path, query, fragment }) {
  const domains = host === null && Object.hasOwn(DOMAINS, scheme) && DOMAINS[scheme];
  const inField = (field) => (/^(?:to|b?cc)=/i.test(bytesOf(field)) ? withDomains(field, OF_ADDRESS) : field);
  const rest = [
    domains ? withDomains(path, domains) : path,
    domains && scheme === "mailto" ? query?.split("&").map(inField).join("&") : query,
    fragment,
  ];
  return { scheme, host: host && piecesOf(asDomain(host)), port, rest: rest.map(piecesOf) };
}

/** A known gap: `auto` takes a host of dots for a dot segment, so "irc://@./" and "irc://./" get different readers. */
const changesReader = ({ scheme, host }) =>
  /^(?:wais|ldap|ircs?|xmpp)$/i.test(scheme) && /^(?:\.|%2e){1,2}$/i.test(host);

function hostsAgree(text, base) {
  const host = agreedHost(text, { base });
  if (host === null) return;
  same(host, new oracle.URL(text, base).hostname);
  const written = splitLiterally(text);
  const { authority } = written.scheme === null && written.authority === null ? splitLiterally(base) : written;
  ok(isValid(`//${authority}`, { standard: "rfc3987" }));
  same(new oracle.URL(`http://${authority.replace(/^.*@/, "")}/`).hostname, host);
}

export default {
  display: {
    run(text) {
      const uri = tryParse(text, { standard: "auto" });
      // The patterns above take quadratic time.
      if (uri === null || text.length > 2000) return;
      if (changesReader(uri)) return;
      const shown = display(text);
      ok(!/[\p{C}\p{Z}]/u.test(shown), "an invisible character is shown");
      const again = tryParse(shown, { standard: "auto" });
      same(again?.userinfo, null);
      same(identityOf(again), identityOf(uri));
    },
  },
  agreedHost: {
    run(text, other) {
      hostsAgree(text);
      hostsAgree(text, other);
      // What follows the authority changes nothing.
      const origin = /^https?:\/\/[^/?#]*[^\0- /?#](?=[/?#]|$)/i.exec(text)?.[0];
      if (origin !== undefined) for (const mark of "/?#") same(agreedHost(origin + mark + other), agreedHost(origin));
    },
  },
};
