import { cut } from "../../syntax/core/text.js";
import { decodeReadable } from "../../syntax/percent/readable.js";
import { recompose } from "../../syntax/uri/components.js";
import { definitionOf, schemeBy } from "./definition.js";
import { Field, open, type Shape } from "./field.js";
import type { Equivalence, Reader, Scheme, Spelled } from "./scheme.js";
import { type Draft, escapeValue, refuseValue, required, shaped, writePairs } from "./write.js";

/**
 * BitTorrent's BEP 9 and BEP 53.
 *
 * @example
 * magnet.parse("magnet:?xt=urn:sha1:YNCKHTQC&so=0,6-8").selectOnly; // => [0, 6, 7, 8]
 */
export interface MagnetFields extends Spelled {
  scheme: "magnet";
  /** `xt`: at least one URN. */
  topics: string[];
  /** `dn` */
  name: string | null;
  /** `tr` */
  trackers: string[];
  /** `x.pe` */
  peers: string[];
  /** `so`: indices of files, with ranges written out. */
  selectOnly: number[];
  /** All the others. */
  params: [name: string, value: string][];
}

const TOPIC: Shape = {
  pattern: /^(?:urn:btih:(?:[\da-f]{40}|[a-z2-7]{32})$|urn:btmh:[\da-f]{6,256}$|(?!urn:bt[im]h:)[a-z][a-z\d+.-]*:.)/i,
  expected: "a URN, such as urn:btih: with 40 hex or 32 base32 characters",
};
const INDEX: Shape = { pattern: /^\d{1,9}$/, expected: "indices and ranges, such as 0,2,6-8" };
// A few characters of a range could otherwise fill the memory.
const MAX_SELECTED = 100_000;
const OWN_KEY = /^(?:(?:xt|tr)(?:\.\d+)?|dn|x\.pe|so)$/;
const DELIMITERS = "&=+;";

function readSelection(list: Field, selected: number[]): void {
  for (const item of list.decode("selectOnly").split(",")) {
    const [first, last] = cut(item, "-");
    const [from, to] = [first, last ?? first].map((index) =>
      INDEX.pattern.test(index) ? Number(index) : Number.NaN,
    ) as [number, number];
    if (!(from <= to)) list.refuse("selectOnly", `must be ${INDEX.expected}`);
    if (selected.length + to - from >= MAX_SELECTED)
      list.refuse("selectOnly", `may have at most ${MAX_SELECTED} indices`);
    for (let index = from; index <= to; index++) selected.push(index);
  }
}

export const magnetReader: Reader<MagnetFields, Draft<MagnetFields, "topics">> = {
  sent: ["topics", "trackers", "peers", "params"],
  parse(input) {
    const { body } = open(input, "magnet");
    const [path, query] = body.cut("?");
    if (path.text !== "") path.refuse("topics", 'must follow "magnet:?"');
    const fields: MagnetFields = {
      scheme: "magnet",
      topics: [],
      name: null,
      trackers: [],
      peers: [],
      selectOnly: [],
      params: [],
    };
    for (const pair of query?.items("&") ?? []) {
      const [written, value = pair.slice(pair.text.length)] = pair.cut("=");
      const name = written.octets("params");
      const key = OWN_KEY.test(name) ? name.replace(/\.\d+$/, "") : null;
      if (key === "xt") fields.topics.push(value.matching("topics", TOPIC));
      else if (key === "tr") fields.trackers.push(value.octets("trackers"));
      else if (key === "x.pe") fields.peers.push(value.octets("peers"));
      else if (key === "so") readSelection(value, fields.selectOnly);
      else if (key === "dn" && fields.name === null)
        fields.name = new Field(value.input, value.start, value.text.replaceAll("+", " ")).octets("name");
      else fields.params.push([name, value.octets("params")]);
    }
    return fields.topics.length > 0 ? fields : body.missing("topics");
  },
};

export const magnetDefinition = /* @__PURE__ */ definitionOf(magnetReader, {
  equivalence: () => magnetEquivalence,
  format({ topics, name, trackers = [], peers = [], selectOnly = [], params = [] }) {
    required("topics", topics?.[0]);
    for (const [key] of params)
      if (OWN_KEY.test(key) && (key !== "dn" || name == null))
        refuseValue("params", `cannot hold "${key}", which has its own field`);
    const each = (key: string, values: readonly string[], delimiters = DELIMITERS): string[] =>
      values.map((value) => `${key}=${escapeValue(value, delimiters)}`);
    const pairs = [
      each(
        "xt",
        topics.map((topic) => shaped("topics", topic, TOPIC)),
      ),
      each("dn", name == null ? [] : [name]),
      each("tr", trackers, `${DELIMITERS}:`),
      each("x.pe", peers),
      each(
        "so",
        selectOnly.length === 0 ? [] : [selectOnly.map((index) => shaped("selectOnly", index, INDEX)).join(",")],
      ),
      writePairs(params, DELIMITERS),
    ];
    return `magnet:?${pairs.flat().join("&")}`;
  },
});

/**
 * Magnet links.
 *
 * @example
 * magnet.format({ topics: ["urn:sha1:YNCKHTQC"], name: "a & b" }); // => "magnet:?xt=urn:sha1:YNCKHTQC&dn=a%20%26%20b"
 */
export const magnet: Scheme<MagnetFields, Draft<MagnetFields, "topics">> = /* @__PURE__ */ schemeBy(magnetDefinition);

/** RFC 4648 §6. */
function base32ToHex(text: string): string {
  const value = [...text].reduce(
    (sum, digit) => sum * 32n + BigInt("abcdefghijklmnopqrstuvwxyz234567".indexOf(digit)),
    0n,
  );
  return value.toString(16).padStart(40, "0");
}

/** An info-hash is its bytes, so it is written in lower-case hex. */
function normalizePair(pair: string): string {
  const [key, value] = cut(pair, "=");
  const topic = decodeReadable(value ?? "").toLowerCase();
  if (!/^xt(?:\.\d+)?$/.test(key) || !/^urn:bt[im]h:/.test(topic)) return pair;
  return `${key}=${topic.replace(/(?<=btih:).{32}$/, base32ToHex)}`;
}

export const magnetEquivalence: Equivalence = {
  normalize(href, components) {
    magnetReader.parse(href);
    return recompose({ ...components, query: components.query?.split("&").map(normalizePair).join("&") ?? null });
  },
};
