// Fills the kernel's tables (src/kernel/addresses.ts) from the library's own character sets and rules.
import { AUTO } from "../api/full-edition.js";
import { hasNormalUrls } from "../api/normalizing.js";
import * as At from "../kernel/addresses.js";
import { encode } from "../lists/bytes.js";
import type { Keyer } from "../lists/keys/keyer.js";
import { builtInOf, type DroppedParam, type Effect, type Trigger } from "../meaning/normalize/built-in.js";
import { anyOf } from "../meaning/normalize/plan.js";
import { SEALED_LINKS } from "../meaning/normalize/sealed.js";
import { DOI_RESOLVER } from "../meaning/schemes/doi.js";
import { type CharSet, UNRESERVED, URI_LITERALS } from "../syntax/core/char-set.js";
import { escapeByte } from "../syntax/percent/escape.js";
import { FORBIDDEN_DOMAIN, FRAGMENT, PATH, SPECIAL_QUERY } from "../syntax/whatwg/sets.js";
import type { SharedMemory } from "./shared-memory.js";

export function canNormalizeFor({ context: { options } }: Keyer): boolean {
  // The base is known to be valid, and an http(s) URL with "//" needs none.
  return hasNormalUrls(AUTO, { ...options, base: undefined });
}

function writeTexts(tables: Uint8Array, address: number, texts: Iterable<string>): void {
  tables.set([...Array.from(texts, encode).flatMap((bytes) => [bytes.length, ...bytes]), 0], address);
}

/**
 * Sorts the rules into effects, which the kernel applies itself, and triggers, which make it decline a URL. A rule that
 * is not described by data must see the URL as one round of the rules before it leaves it. So if there is such a rule,
 * the kernel applies nothing from the first rule without a trigger on: a rule without a trigger is either not data, or
 * may need several rounds.
 */
function rulesOf({ plan }: Keyer): { effects: Effect[]; triggers: Trigger[] } {
  const effects: Effect[] = [];
  const triggers: Trigger[] = [];
  const isAllData = plan?.isAllData;
  let canApply = true;
  for (const rule of new Set(plan?.steps)) {
    const { effect, trigger } = builtInOf(rule) ?? {};
    canApply &&= isAllData || trigger !== undefined;
    if (effect && canApply) effects.push(effect);
    triggers.push((effect && canApply ? { inPath: trigger?.inPath } : trigger) ?? {});
  }
  return { effects, triggers };
}

/** A verdict holds each length in one byte, so a host may have at most 255 characters. */
const PLAIN_HOST = /^[a-z\d._~-]{1,255}$/;

/** Gives the kernel's verdict on a host (src/kernel/addresses.ts). Undefined if no rule and no key looks at hosts. */
export function hostJudgeOf(keyer: Keyer): ((host: string) => number) | undefined {
  const { effects, triggers } = rulesOf(keyer);
  const tests = triggers.flatMap(({ onHost }) => onHost ?? []);
  const cutsHost = effects.find((effect) => effect.cutsHost)?.cutsHost;
  const ofHost = keyer.finishesKeys ? undefined : keyer.project?.ofHost;
  if (tests.length === 0 && !cutsHost && !ofHost) return undefined;
  return (host) => {
    if (!PLAIN_HOST.test(host)) return At.HOST_DECLINED;
    const kept = cutsHost?.(host) ?? host;
    const key = ofHost?.(kept) ?? kept;
    if (!kept.endsWith(key) || tests.some((test) => test(host) || (kept !== host && test(kept))))
      return At.HOST_DECLINED;
    return ((host.length - kept.length) << At.RULES_CUT_SHIFT) | ((kept.length - key.length) << At.KEY_CUT_SHIFT);
  };
}

export function writeTables(tables: Uint8Array, keyer: Keyer, memory: SharedMemory): void {
  const { effects, triggers } = rulesOf(keyer);
  const trigger = anyOf(triggers);
  const effect: Effect = Object.assign({}, ...effects);
  const dropped = effects.flatMap(({ dropsParams = [] }) => dropsParams);
  const { inPath = [], params: declined = [] } = trigger;
  const { standard, encoding } = keyer.context.options;
  // The other standards agree with the URL Standard only on a URL that is in normal form already.
  const isWhatwg = ["auto", "whatwg"].includes(AUTO.standard(standard).id) && encoding === undefined;
  const options: [number, unknown][] = [
    [At.DROPS_FRAGMENT, effect.dropsFragmentUnless !== undefined],
    [At.DROPS_EMPTY_QUERY, effect.dropsEmptyQuery],
    [At.SORTS_QUERY, effect.sortsQuery],
    [
      At.READS_PAIRS,
      effect.sortsQuery || trigger.unsortedQuery || trigger.emptyQuery || dropped.length + declined.length,
    ],
    [At.WRITES_URI, keyer.form !== "normal"],
    [At.DECLINES_FRAGMENT, trigger.fragment],
    [At.DECLINES_EMPTY_NAME, trigger.emptyQuery],
    [At.DECLINES_ESCAPED_NAME, declined.length],
    [At.DECLINES_UNSORTED, trigger.unsortedQuery],
    [At.DECLINES_UNUSUAL, !isWhatwg || keyer.plan?.isAllData === false],
    [At.DECLINES_CHANGE, !isWhatwg],
    [At.DECLINES_EMPTY_SEGMENT, triggers.some(({ emptySegment }) => emptySegment)],
    [At.FORCES_HTTPS, effect.forcesHttps],
    [At.DROPS_TRAILING_SLASH, effect.dropsTrailingSlash],
    [At.TRIMS_PATH, effect.dropsTrailingSlash ?? effect.dropsLastSegments],
    [At.KEYS_BY_HOST, keyer.project && !keyer.finishesKeys],
  ];
  new Uint32Array(tables.buffer, At.OPTIONS, 1)[0] = options.reduce(
    (bits, [bit, isOn]) => (isOn ? bits | bit : bits),
    0,
  );

  if (hostJudgeOf(keyer))
    new Uint32Array(tables.buffer, At.HOST_TABLE, 1)[0] = memory.allocate(At.HOST_SLOTS * At.HOST_SLOT_BYTES);

  const marks = new Set(inPath);
  tables.fill(15, At.NIBBLE_BITS + 16, At.NIBBLE_BITS + 32).set([1, 2, 4, 8, 16, 32, 64, 128], At.NIBBLE_BITS);
  tables.set(encode(Array.from({ length: 256 }, (_, byte) => `${escapeByte(byte)} `).join("")), At.ESCAPES);
  writeSet(tables, At.HOST, membersOf(UNRESERVED).toLowerCase());
  for (const character of membersOf(`^${FORBIDDEN_DOMAIN}`))
    tables[At.HOST + At.ACTIONS + character.charCodeAt(0)] = At.COPY | (IN_URI.includes(character) ? 0 : At.NOT_IN_URI);
  writeComponent(tables, At.PATH, PATH, "?#", "\\", [At.MARK, [...marks].map((mark) => mark.charAt(0)).join("")]);
  writeComponent(tables, At.QUERY, SPECIAL_QUERY, "#", "");
  writeComponent(tables, At.FRAGMENT, FRAGMENT, "", "#", [At.ROUTE, effect.dropsFragmentUnless ?? ""]);
  writeTexts(tables, At.HOST_END, [DOI_RESOLVER]);
  writeTexts(tables, At.PATH_START, keyer.plan ? [SEALED_LINKS.pathStart] : []);
  writeTexts(tables, At.PATH_MARKS, marks);
  writeTexts(tables, At.LAST_SEGMENTS, effect.dropsLastSegments ?? []);
  for (const { escaped } of triggers) {
    markEscapes(tables, escaped?.inPath ?? "", At.ESCAPE_IN_PATH);
    markEscapes(tables, escaped?.inQuery ?? "", At.ESCAPE_IN_QUERY);
  }

  // The kernel sees one parameter at a time, so it declines a parameter whose fate depends on the rest of the URL.
  const isConditional = ({ beside, unlessUrlHas }: DroppedParam): boolean => (beside ?? unlessUrlHas) !== undefined;
  for (const [index, param] of dropped.entries()) writeParam(tables, At.PARAMS + At.PARAM_BYTES * index, param);
  for (const { name } of dropped) markNames(tables, name, At.MAY_BE_DROPPED);
  for (const { name } of dropped.filter(isConditional)) markNames(tables, name, At.DECLINED);
  for (const start of new Set(declined)) markNames(tables, start, At.DECLINED);
}

const PRINTABLE = String.fromCharCode(...Array(0x7f).keys()).slice(0x20);
const IN_URI = `${membersOf(URI_LITERALS.query)}%#`;

function membersOf(set: CharSet): string {
  return PRINTABLE.match(new RegExp(`[${set}]`, "g"))?.join("") ?? "";
}

function writeSet(tables: Uint8Array, address: number, characters: Iterable<string>): void {
  for (const character of characters) {
    const code = character.charCodeAt(0);
    (tables[address + (code & 15)] as number) |= 1 << (code >> 4);
  }
}

/**
 * Fills a component's table. `left` is the characters that the URL Standard leaves unescaped in the component. Control
 * characters get no action, so the kernel declines them.
 */
function writeComponent(
  tables: Uint8Array,
  address: number,
  left: CharSet,
  delimiters: string,
  declined: string,
  ...more: [action: number, characters: string][]
): void {
  const copied = membersOf(left);
  const extras: typeof more = [[At.UNRESERVED, membersOf(UNRESERVED)], [At.MAY_END_SCHEME, ":"], ...more];
  const plain: string[] = [];
  for (const character of PRINTABLE) {
    let action = (copied.includes(character) ? At.COPY : At.ESCAPE) | (IN_URI.includes(character) ? 0 : At.NOT_IN_URI);
    for (const [extra, characters] of extras) if (characters.includes(character)) action |= extra;
    if (delimiters.includes(character)) action = At.DELIMITER;
    if (declined.includes(character)) action = 0;
    tables[address + At.ACTIONS + character.charCodeAt(0)] = action;
    if ((action & ~(At.UNRESERVED | At.ROUTE)) === At.COPY && character !== "%") plain.push(character);
  }
  writeSet(tables, address, plain);
}

function writeParam(tables: Uint8Array, address: number, { name, suffix, value }: DroppedParam): void {
  tables[address + At.PARAM_SUFFIX] = suffix ? { any: At.ANYTHING, letters: At.LETTERS }[suffix] : At.NOTHING;
  tables[address + At.PARAM_DIGITS] = value
    ? { hex: At.HEX, alphanumeric: At.ALPHANUMERIC }[value.digits]
    : At.ANYTHING;
  tables[address + At.PARAM_MIN] = value?.min ?? 0;
  tables[address + At.PARAM_MAX] = value?.max ?? 0;
  writeTexts(tables, address + At.PARAM_NAME, [name]);
}

function markEscapes(tables: Uint8Array, characters: string, bit: number): void {
  for (const byte of encode(characters)) (tables[At.DECLINED_ESCAPES + byte] as number) |= bit >> At.ESCAPE_SHIFT;
}

/** Sets the entries of `NAMES` for every parameter name that may start with this text. */
function markNames(tables: Uint8Array, start: string, verdict: number): void {
  const known = [...start.slice(0, 3)];
  const first = known.reduce((bits, character, index) => bits | ((character.charCodeAt(0) & 31) << (5 * index)), 0);
  for (let index = first; index < At.NAMES_BYTES; index += 1 << (5 * known.length)) tables[At.NAMES + index] = verdict;
}
