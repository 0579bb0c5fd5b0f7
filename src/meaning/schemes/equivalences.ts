import { schemeOf } from "../../syntax/uri/split.js";
import { dataEquivalence } from "./data-equivalence.js";
import { canonicalDoi, doiEquivalence } from "./doi.js";
import { ed2kEquivalence } from "./ed2k.js";
import { fileEquivalence } from "./file.js";
import { ftpEquivalence } from "./ftp.js";
import { geoEquivalence } from "./geo.js";
import { gopherEquivalence } from "./gopher.js";
import { HTTP_PORTS } from "./http.js";
import { ircEquivalence } from "./irc.js";
import { ldapEquivalence } from "./ldap.js";
import { magnetEquivalence } from "./magnet.js";
import { mailtoEquivalence } from "./mailto.js";
import { newsEquivalence } from "./news.js";
import { nntpEquivalence } from "./nntp.js";
import { OPAQUE } from "./opaque.js";
import { packEquivalence } from "./pack.js";
import { prosperoEquivalence } from "./prospero.js";
import type { Equivalence } from "./scheme.js";
import { snewsEquivalence } from "./snews.js";
import { asUri, comparable } from "./spelling.js";
import { telEquivalence } from "./tel.js";
import { telnetEquivalence } from "./telnet.js";
import { urnEquivalence } from "./urn.js";
import { waisEquivalence } from "./wais.js";
import { WS_PORTS } from "./ws.js";
import { xmppEquivalence } from "./xmpp.js";

/** For the schemes that `auto` keeps as written. A bracket outside the host, or "@" in a user, means its escape. */
function escapingStrays(equivalence: Equivalence): Equivalence {
  const { key = (href) => href } = equivalence;
  return { ...equivalence, key: (href) => key(asUri(href)) };
}

const EQUIVALENCES: Readonly<Record<string, Equivalence>> = {
  // A URL of the DOI resolver stays a URL that can be fetched, yet compares equal to the name's other spellings.
  http: { defaultPort: HTTP_PORTS.http, key: canonicalDoi },
  https: { defaultPort: HTTP_PORTS.https, key: canonicalDoi },
  ws: { defaultPort: WS_PORTS.ws },
  wss: { defaultPort: WS_PORTS.wss },
  ftp: ftpEquivalence,
  gopher: /* @__PURE__ */ escapingStrays(gopherEquivalence),
  nntp: /* @__PURE__ */ escapingStrays(nntpEquivalence),
  news: /* @__PURE__ */ escapingStrays(newsEquivalence),
  snews: snewsEquivalence,
  telnet: telnetEquivalence,
  wais: /* @__PURE__ */ escapingStrays(waisEquivalence),
  prospero: /* @__PURE__ */ escapingStrays(prosperoEquivalence),
  mailto: mailtoEquivalence,
  file: fileEquivalence,
  irc: /* @__PURE__ */ escapingStrays(/* @__PURE__ */ ircEquivalence("irc")),
  ircs: /* @__PURE__ */ escapingStrays(/* @__PURE__ */ ircEquivalence("ircs")),
  ed2k: ed2kEquivalence,
  ldap: /* @__PURE__ */ escapingStrays(ldapEquivalence),
  tel: telEquivalence,
  urn: urnEquivalence,
  doi: doiEquivalence,
  info: doiEquivalence,
  xmpp: /* @__PURE__ */ escapingStrays(xmppEquivalence),
  cid: OPAQUE,
  mid: OPAQUE,
  pack: /* @__PURE__ */ escapingStrays(
    /* @__PURE__ */ packEquivalence((uri) => comparable(asUri(uri), equivalenceOf(schemeOf(uri) ?? null))),
  ),
  data: dataEquivalence,
  magnet: magnetEquivalence,
  geo: geoEquivalence,
  javascript: OPAQUE,
};

const GENERIC: Equivalence = {};

export function equivalenceOf(scheme: string | null): Equivalence {
  const name = scheme?.toLowerCase() ?? "";
  return (Object.hasOwn(EQUIVALENCES, name) && EQUIVALENCES[name]) || GENERIC;
}
