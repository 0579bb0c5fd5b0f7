// The condition `robots`: which robots.txt applies to which host, and whether it allows a row.
import { AGENT_ADVICE, crawlerNameOf } from "../../meaning/robots/agent.js";
import { type Flaw, MARKUP_FAULT, type RobotsRule, readRobots, rulesFor } from "../../meaning/robots/groups.js";
import { type Judge, judgeBy, targetOf } from "../../meaning/robots/judge.js";
import { textIn } from "../../meaning/robots/lines.js";
import { matchEnd } from "../../syntax/core/text.js";
import { split } from "../../syntax/uri/split.js";
import { inQuotes, ListError } from "../error.js";
import type { Note } from "../list.js";
import { plainHost } from "./plain-host.js";
import { Omissions } from "./texts.js";

/** The content of a robots.txt, with the host that it is for and the name that messages call it by. */
export interface RobotsText {
  host?: string | undefined;
  name?: string | undefined;
  text: string | Uint8Array;
}

/** The rules for one crawler as plain data, by host. */
export type RobotsRules = ReadonlyMap<string, { readonly name: string; readonly rules: readonly RobotsRule[] }>;

/** Stands for the host of a file that is given without one, and of a row that has none. */
export const ANY_HOST = "";

const FLAWS: Record<Flaw, string> = {
  misspelt: "a line with a misspelt field or without its colon is ignored, though some crawlers may obey it",
  "no-group": "a rule before the first User-agent line is ignored",
  "no-path": "a rule that starts with neither / nor * matches nothing",
  "not-utf-8": "a rule that is not UTF-8 matches only URLs with the same bytes, such as %E9",
  "past-limit": "this line and the rest are past the limit of 500 KiB, and are ignored",
};
const DEFAULT_PORTS: Record<string, string> = { http: "80", https: "443", ftp: "21" };
const PLAIN_ORIGIN = /https?:\/\/[a-z\d.-]*[a-z](?=\/)/y;

/** A host with its port, unless that is the default. Another port has another robots.txt (RFC 9309 §2.3). */
function serviceOf({ scheme, host, port }: ReturnType<typeof split>): string {
  const name = plainHost(host ?? "") || (host ?? ANY_HOST);
  return port && port !== DEFAULT_PORTS[scheme?.toLowerCase() ?? ""] ? `${name}:${port}` : name;
}

/**
 * A normal form's host, and the path and query that rules are matched against. Undefined if robots.txt does not apply
 * to it.
 */
export function requestOf(uri: string): { host: string; target: string } | undefined {
  // Most URLs need not be split.
  const end = uri.includes("#") ? 0 : matchEnd(PLAIN_ORIGIN, uri, 0);
  if (end > 0) return { host: uri.slice(uri[4] === "s" ? 8 : 7, end), target: uri.slice(end) };
  const parts = split(uri);
  const target = targetOf(parts);
  return target === undefined ? undefined : { host: serviceOf(parts), target };
}

/** `example.com`, `example.com:8080`, or a URL of the site or of its robots.txt. */
function hostNamed(text: string): string {
  const parts = split(text.includes("://") ? text : `${text.endsWith(":80") ? "http" : "https"}://${text}`);
  const isHost = /^(?:[\w-][\w.-]*|\[.*)$/.test(plainHost(parts.host ?? "")) && /^\d*$/.test(parts.port ?? "");
  if (isHost && ["", "/", "/robots.txt"].includes(parts.path)) return serviceOf(parts);
  throw new ListError("wrong-option", `\`robots\`: ${inQuotes(text)} is not a host, such as www.example.com`);
}

function rulesIn(name: string, text: RobotsText["text"], crawler: string, onNote?: (note: Note) => void): RobotsRule[] {
  if (typeof text !== "string" && !ArrayBuffer.isView(text))
    throw new TypeError("robots takes a text, its bytes, or { host, name, text }");
  const file = readRobots(text);
  if (file.kind === "markup") throw new ListError("unreadable", `${name}: ${MARKUP_FAULT}`);
  if (file.kind === "other")
    throw new ListError(
      "unreadable",
      `${name}: this is not a robots.txt, since it has no line such as "User-agent: *"`,
    );
  const omissions = new Omissions();
  for (const { flaw, line } of file.flaws) omissions.add(FLAWS[flaw], line);
  for (const note of omissions.notes(name, "robots-line")) onNote?.(note);
  // An empty robots.txt may be intended, but a failed download also leaves one, so the user is told.
  if (file.groups.size === 0)
    onNote?.({
      file: name,
      line: 1,
      column: 1,
      code: "no-entries",
      message: "this file has no group of rules, so it allows everything",
    });
  return rulesFor(file, crawler);
}

export function robotsRulesOf(
  values: readonly (string | Uint8Array | RobotsText)[],
  agent = "*",
  onNote?: (note: Note) => void,
): RobotsRules {
  const crawler = crawlerNameOf(agent);
  if (crawler === undefined) throw new ListError("wrong-option", `\`agent\`: ${inQuotes(agent)} ${AGENT_ADVICE}`);
  const byHost = new Map<string, { name: string; rules: RobotsRule[] }>();
  for (const value of values) {
    const given: RobotsText = typeof value === "string" || ArrayBuffer.isView(value) ? { text: value } : value;
    const { name = "<robots>", text } = given;
    const host = given.host === undefined ? ANY_HOST : hostNamed(given.host);
    if (byHost.has(host)) {
      const fault = host === ANY_HOST ? "without a host; give each its host" : `for ${host}`;
      throw new ListError("wrong-option", `\`robots\` has two files ${fault}`);
    }
    byHost.set(host, { name, rules: rulesIn(name, text, crawler, onNote) });
  }
  return byHost;
}

/** What a robots.txt says of a row. */
export interface Ruling {
  readonly allows: boolean;
  /** The place and the text of the deciding line. */
  readonly reason: string;
}

/** Returns a function that finds the rule that allows or disallows a normal form, if any does. */
export function rulingsBy(files: RobotsRules): (uri: string) => Ruling | undefined {
  const judges = new Map<object, Judge>();
  const rulings = new Map<RobotsRule, Ruling>();
  return (uri) => {
    const request = requestOf(uri);
    const file = request && (files.get(request.host) ?? files.get(ANY_HOST));
    if (request === undefined || file === undefined) return undefined;
    if (!judges.has(file)) judges.set(file, judgeBy(file.rules));
    const rule = judges.get(file)?.(request.target);
    if (rule === undefined) return undefined;
    if (!rulings.has(rule)) {
      const { allows, line, pattern } = rule;
      const reason = `--robots: ${file.name}:${line}: ${allows ? "Allow" : "Disallow"}: ${textIn(pattern).slice(0, 200)}`;
      rulings.set(rule, { allows, reason });
    }
    return rulings.get(rule);
  };
}
