import { cut } from "../../syntax/core/text.js";
import { isIPv4Address } from "../../syntax/host/ipv4.js";
import { parseIPv6 } from "../../syntax/host/ipv6.js";

/**
 * A name, or what IANA's special-purpose registries say of an address.
 *
 * @example
 * const kind: HostClass = classifyHost("169.254.0.1");
 * kind; // => "link-local"
 */
export type HostClass =
  "domain" | "public" | "loopback" | "private" | "link-local" | "multicast" | "unspecified" | "reserved";

// IANA's special-purpose address registries, with multicast (RFC 5771, RFC 4291 §2.7). The first block that holds an
// address counts, so those that the registries call globally reachable come before the blocks around them.
const IPV4: readonly [HostClass, string][] = [
  ["unspecified", "0.0.0.0/8"],
  ["loopback", "127.0.0.0/8"],
  ["private", "10.0.0.0/8 172.16.0.0/12 192.168.0.0/16 100.64.0.0/10"],
  ["link-local", "169.254.0.0/16"],
  ["multicast", "224.0.0.0/4"],
  ["public", "192.0.0.9/32 192.0.0.10/32"],
  ["reserved", "192.0.0.0/24 192.0.2.0/24 192.88.99.0/24 198.18.0.0/15 198.51.100.0/24 203.0.113.0/24 240.0.0.0/4"],
  ["public", "0.0.0.0/0"],
];
const IPV6: readonly [HostClass, string][] = [
  ["unspecified", "::/128"],
  ["loopback", "::1/128"],
  ["private", "fc00::/7"],
  ["link-local", "fe80::/10"],
  ["multicast", "ff00::/8"],
  ["public", "2001:1::1/128 2001:1::2/128 2001:1::3/128 2001:3::/32 2001:4:112::/48 2001:20::/28 2001:30::/28"],
  ["reserved", "2001::/23 2001:db8::/32 3fff::/20"],
  // RFC 3587: global unicast addresses are given out from this block alone.
  ["public", "2000::/3"],
];

/** The blocks whose addresses stand for an IPv4 address, and the piece at which it starts. */
const EMBEDDING: readonly [block: string, piece: number][] = [
  ["::ffff:0:0/96", 6], // RFC 4291 §2.5.5.2, mapped
  ["64:ff9b::/96", 6], // RFC 6052 §2.1, NAT64
  ["2002::/16", 1], // RFC 3056 §2, 6to4
];

/** An address of either kind, in pieces of 16 bits. */
function piecesOf(address: string): number[] {
  if (address.includes(":")) return parseIPv6(address, 0) ?? [];
  const [a = 0, b = 0, c = 0, d = 0] = address.split(".").map(Number);
  return [256 * a + b, 256 * c + d];
}

function isIn(pieces: readonly number[], block: string): boolean {
  const [address, length] = cut(block, "/");
  return piecesOf(address).every((piece, index) => {
    const ignored = Math.min(16, Math.max(0, 16 * (index + 1) - Number(length)));
    return piece >> ignored === (pieces[index] as number) >> ignored;
  });
}

function classIn(registry: typeof IPV4, pieces: readonly number[]): HostClass {
  return registry.find(([, blocks]) => blocks.split(" ").some((block) => isIn(pieces, block)))?.[0] ?? "reserved";
}

/** The class of a host as the URL Standard's parser writes it. Nothing is looked up. */
export function classOfParsedHost(host: string): HostClass {
  if (isIPv4Address(host)) return classIn(IPV4, piecesOf(host));
  // RFC 6761 §6.3
  if (!host.startsWith("[")) return /(?:^|\.)localhost\.?$/.test(host) ? "loopback" : "domain";
  const pieces = piecesOf(host.slice(1, -1));
  const start = EMBEDDING.find(([block]) => isIn(pieces, block))?.[1];
  return start === undefined ? classIn(IPV6, pieces) : classIn(IPV4, pieces.slice(start, start + 2));
}
