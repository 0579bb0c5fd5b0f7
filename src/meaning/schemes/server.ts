import { NON_ASCII, URI_LITERALS } from "../../syntax/core/char-set.js";
import { lowerAscii } from "../../syntax/core/text.js";
import { isIPLiteral } from "../../syntax/host/ip-literal.js";
import type { Field, Shape } from "./field.js";
import { escapeValue, optional, refuseValue, required, shaped } from "./write.js";

/** Where to connect. The host is in lower case, and an IP literal keeps its brackets. The port has its default. */
export interface Server {
  host: string;
  port: number;
}

export interface Credentials {
  user: string | null;
  password: string | null;
}

const NOT_IN_A_NAME = /* @__PURE__ */ new RegExp(`[^${URI_LITERALS.host}${NON_ASCII}]`, "u");
const PORT: Shape = {
  pattern: { test: (text) => /^\d+$/.test(text) && Number(text) <= 0xffff },
  expected: "a number up to 65535",
};

function isHost(text: string): boolean {
  return text.startsWith("[") && text.endsWith("]") ? isIPLiteral(text.slice(1, -1)) : !NOT_IN_A_NAME.test(text);
}

/** Splits `//authority/path` at the first slash after the authority. The path is without that slash. */
export function splitAuthority(body: Field): [authority: Field, path: Field | undefined] {
  if (!body.text.startsWith("//")) return body.slice(0, 0).missing("host");
  return body.slice(2).cut("/");
}

export function readHost(field: Field, name = "host"): string {
  const host = field.required(name).decode(name);
  return isHost(host) ? lowerAscii(host) : field.refuse(name, "is not a host name or an IP address");
}

/** Reads `host[:port]`, where the scheme has no credentials. */
export function readServer(authority: Field, defaultPort: number | null): Server {
  const [userinfo, afterUserinfo] = authority.cutLast("@");
  if (afterUserinfo !== undefined) userinfo.refuse("user", "is not allowed in this scheme");
  const [host, port] = authority.text.endsWith("]") ? [authority] : authority.cutLast(":");
  return {
    host: readHost(host),
    port: port?.text ? readPort(port) : (defaultPort ?? authority.missing("port")),
  };
}

/** RFC 1738 §3.1: login = [ user [ ":" password ] "@" ] hostport */
export function readLogin(authority: Field, defaultPort: number): Credentials & Server {
  const [credentials, hostport] = splitCredentials(authority);
  return { user: null, password: null, ...credentials, ...readServer(hostport, defaultPort) };
}

/** Credentials in a scheme that seldom has them. They are present only if the URL has userinfo. */
export interface RareCredentials {
  user?: string;
  password?: string | null;
}

/** The credentials of an authority, if it has any, and the rest of it. */
export function splitCredentials(authority: Field): [credentials: RareCredentials, hostport: Field] {
  const [userinfo, hostport] = authority.cutLast("@");
  if (hostport === undefined) return [{}, authority];
  // Browsers end the authority at each of these, so they would see another host.
  if (/[\\?#]/.test(userinfo.text)) userinfo.refuse("user", "has a character that must be escaped");
  const [user, password] = userinfo.cut(":");
  return [{ user: user.octets("user"), password: password?.octets("password") ?? null }, hostport];
}

export function readPort(port: Field): number {
  return Number(port.matching("port", PORT));
}

export function writePort(port: number): string {
  return `:${shaped("port", port, PORT)}`;
}

export function writeHost(value: string | null | undefined, name = "host"): string {
  const host = required(name, value);
  if (!isHost(host)) refuseValue(name, "is not a host name or an IP address");
  return host.startsWith("[") ? host : escapeValue(host);
}

type Loose<T> = { [Name in keyof T]?: T[Name] | null | undefined };

export function writeServer({ host, port }: Loose<Server>, defaultPort: number | null): string {
  return (
    writeHost(host) +
    ((port ?? defaultPort) === defaultPort && defaultPort !== null ? "" : `:${shaped("port", port, PORT)}`)
  );
}

/** The same, where a server may be left out, and with it the port. */
export function writeOptionalServer(server: Loose<Server>, defaultPort: number): string {
  return !server.host && (server.port ?? defaultPort) === defaultPort ? "" : writeServer(server, defaultPort);
}

export function writeUserinfo({ user, password }: Loose<Credentials>): string {
  return (user ?? password) == null ? "" : `${escapeValue(user ?? "", ":@")}${optional(":", password, ":@")}@`;
}

export function writeLogin(login: Loose<Credentials & Server>, defaultPort: number): string {
  return writeUserinfo(login) + writeServer(login, defaultPort);
}
