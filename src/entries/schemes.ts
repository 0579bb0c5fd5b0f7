export { type CidFields, cid } from "../meaning/schemes/cid.js";
export { type DataFields, data } from "../meaning/schemes/data.js";
export { type DoiFields, doi } from "../meaning/schemes/doi.js";
export {
  type Ed2kFileFields,
  type Ed2kServerFields,
  type Ed2kServerListFields,
  ed2k,
} from "../meaning/schemes/ed2k.js";
export { type FileFields, file } from "../meaning/schemes/file.js";
export type { PathOptions } from "../meaning/schemes/file-path.js";
export { type FtpFields, ftp } from "../meaning/schemes/ftp.js";
export { type GeoFields, geo } from "../meaning/schemes/geo.js";
export { type GopherFields, gopher } from "../meaning/schemes/gopher.js";
export { type HttpFields, http, https } from "../meaning/schemes/http.js";
export { type IrcFields, irc, ircs } from "../meaning/schemes/irc.js";
export { type LdapFields, ldap } from "../meaning/schemes/ldap.js";
export { type MagnetFields, magnet } from "../meaning/schemes/magnet.js";
export { type MailtoFields, mailto } from "../meaning/schemes/mailto.js";
export { type MidFields, mid } from "../meaning/schemes/mid.js";
export { type NewsFields, news } from "../meaning/schemes/news.js";
export { type NntpFields, nntp } from "../meaning/schemes/nntp.js";
export { type PackFields, pack } from "../meaning/schemes/pack.js";
export { type GenericFields, parseScheme, type SchemeFields } from "../meaning/schemes/parse-scheme.js";
export { type ProsperoFields, prospero } from "../meaning/schemes/prospero.js";
export type { Scheme } from "../meaning/schemes/scheme.js";
export { type SnewsFields, snews } from "../meaning/schemes/snews.js";
export { type TelFields, tel } from "../meaning/schemes/tel.js";
export { type TelnetFields, telnet } from "../meaning/schemes/telnet.js";
export { type UrnFields, urn } from "../meaning/schemes/urn.js";
export { type WaisFields, wais } from "../meaning/schemes/wais.js";
export type { Draft } from "../meaning/schemes/write.js";
export { type WsFields, ws, wss } from "../meaning/schemes/ws.js";
export { type XmppFields, xmpp } from "../meaning/schemes/xmpp.js";
