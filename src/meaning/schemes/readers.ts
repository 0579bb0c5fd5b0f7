import { schemeOf } from "../../syntax/uri/split.js";
import { cidReader } from "./cid.js";
import { dataReader } from "./data.js";
import { doiReader } from "./doi.js";
import { ed2kReader } from "./ed2k.js";
import { fileReader } from "./file.js";
import { ftpReader } from "./ftp.js";
import { geoReader } from "./geo.js";
import { gopherReader } from "./gopher.js";
import { httpReader } from "./http.js";
import { ircReader } from "./irc.js";
import { ldapReader } from "./ldap.js";
import { magnetReader } from "./magnet.js";
import { mailtoReader } from "./mailto.js";
import { midReader } from "./mid.js";
import { newsReader } from "./news.js";
import { nntpReader } from "./nntp.js";
import { packReader } from "./pack.js";
import { prosperoReader } from "./prospero.js";
import type { Reader } from "./scheme.js";
import { telReader } from "./tel.js";
import { telnetReader } from "./telnet.js";
import { urnReader } from "./urn.js";
import { waisReader } from "./wais.js";
import { wsReader } from "./ws.js";
import { xmppReader } from "./xmpp.js";

type AnyReader = Reader<object, never>;

// Without `data`, which is never a link, so that a bundle which finds links leaves it out.
const LINKED = {
  http: httpReader,
  https: httpReader,
  ws: wsReader,
  wss: wsReader,
  ftp: ftpReader,
  gopher: gopherReader,
  nntp: nntpReader,
  news: newsReader,
  telnet: telnetReader,
  wais: waisReader,
  prospero: prosperoReader,
  mailto: mailtoReader,
  file: fileReader,
  irc: ircReader,
  ircs: ircReader,
  ed2k: ed2kReader,
  ldap: ldapReader,
  tel: telReader,
  urn: urnReader,
  doi: doiReader,
  xmpp: xmppReader,
  cid: cidReader,
  mid: midReader,
  pack: packReader,
  magnet: magnetReader,
  geo: geoReader,
};

export type SchemeName = keyof typeof LINKED | "data";

/** The name of the scheme whose grammar an identifier follows, in lower case. */
export function grammarNameOf(input: string): string {
  return /^info:doi\//i.test(input) ? "doi" : (schemeOf(input)?.toLowerCase() ?? "");
}

/** The reader of a scheme whose identifiers can be links, by its name in lower case. */
export function linkReaderNamed(name: string): AnyReader | undefined {
  return Object.hasOwn(LINKED, name) ? LINKED[name as keyof typeof LINKED] : undefined;
}

/** The same for any scheme. */
export function readerNamed(name: string): AnyReader | undefined {
  return name === "data" ? dataReader : linkReaderNamed(name);
}

/** The reader for an identifier, if there is one. Its `parse` gives even fields that are not safe to send. */
export function readerFor(input: string): AnyReader | undefined {
  return readerNamed(grammarNameOf(input));
}
