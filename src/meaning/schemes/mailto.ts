import type { Report } from "../../syntax/core/problem.js";
import { cut, lowerAscii } from "../../syntax/core/text.js";
import { uppercaseEscapes } from "../../syntax/percent/normalize.js";
import { definitionOf, schemeBy } from "./definition.js";
import { Field, open, type Shape } from "./field.js";
import { breakIn } from "./hazard.js";
import { isAddrSpec, splitAddresses } from "./mail-addresses.js";
import type { Equivalence, Hazard, Reader, Scheme, SchemeAdvice, Spelled } from "./scheme.js";
import { type Draft, escapeValue, refuseValue, shaped, writePairs } from "./write.js";

/**
 * RFC 6068 §2.
 *
 * @example
 * mailto.parse("mailto:a@example.com?Subject=1+1").subject; // => "1+1"
 */
export interface MailtoFields extends Spelled {
  scheme: "mailto";
  /** One address per item. A comma inside a quoted string does not separate addresses. */
  to: string[];
  cc: string[];
  bcc: string[];
  subject: string | null;
  /** `format` writes each line break as CRLF, as §5 requires. */
  body: string | null;
  /** All the others, with their names in lower case. */
  headers: [name: string, value: string][];
}

const ADDRESS: Shape = { pattern: /^(?=.+@.)[^\0-\x1F]+$/s, expected: "an address, local-part@domain" };
// RFC 5322 §3.6.8: printable ASCII but ":"
const HEADER_NAME: Shape = { pattern: /^[!-9;-~]+$/, expected: "named by printable ASCII without a colon" };
const OWN_FIELDS = ["to", "cc", "bcc", "subject", "body"];
// §2 reserves "&", ";" and "="; §5 advises escaping "+", which some readers take for a space.
const DELIMITERS = "&;=+";

/** Mail programs split after decoding, so an escaped comma between two addresses separates them too (RFC 2368 §2). */
function addressesIn(text: string): string[] {
  const parts = text.includes('"') ? [text] : text.split(",");
  return parts.length > 1 && parts.every((part) => part.includes("@")) ? parts.map((part) => part.trim()) : [text];
}

function readAddresses(list: Field | undefined, name: string): string[] {
  return (list ? splitAddresses(list) : []).flatMap((item) => {
    if (item.text === "") return [];
    const spaces = item.start > (list?.start ?? 0) ? (/^(?: |%20){1,16}/.exec(item.text)?.[0].length ?? 0) : 0;
    return addressesIn(item.slice(spaces).matching(name, ADDRESS));
  });
}

export function writeAddresses(addresses: readonly string[], name: string): string {
  const written = addresses.map((given) => {
    // Spaces before an address are no part of it, and `parse` drops them after a comma.
    const address = typeof given === "string" ? given.replace(/^ +/, "") : given;
    const unquoted = shaped(name, address, ADDRESS).replace(/^"(?:[^"\\]|\\.){0,256}"/, "");
    // Escaping would not help: mail programs split the list after they decode it.
    if (/[,;]|@[^@]*@/.test(unquoted)) refuseValue(name, "must have one address in each item");
    return escapeValue(address, `${DELIMITERS},`).replace(/@(?=[^@]*@)/g, "%40");
  });
  return written.join(",");
}

/** The header fields of a URL that `parse` accepts. */
function hfieldsOf(input: string): { name: string; value: Field }[] {
  return (open(input, "mailto").body.cut("?")[1]?.items("&") ?? []).map((hfield) => {
    const [name, value = hfield] = hfield.cut("=");
    return { name: name.decode("headers").toLowerCase(), value };
  });
}

function nulInHeader(input: string): Hazard | undefined {
  const hfield =
    input.includes("%00") && hfieldsOf(input).find(({ name, value }) => name !== "body" && value.text.includes("%00"));
  return hfield
    ? { name: hfield.name === "subject" ? "subject" : "headers", character: "\0", from: hfield.value.start }
    : undefined;
}

export const mailtoReader: Reader<MailtoFields, Draft<MailtoFields>> = {
  hazard: ({ subject, headers }, text) =>
    text === undefined ? (breakIn("subject", subject) ?? breakIn("headers", headers)) : nulInHeader(text),
  parse(input) {
    const [to, hfields] = open(input, "mailto").body.cut("?");
    const fields: MailtoFields = {
      scheme: "mailto",
      to: readAddresses(to, "to"),
      cc: [],
      bcc: [],
      subject: null,
      body: null,
      headers: [],
    };
    for (const hfield of hfields?.items("&") ?? []) {
      const [hfname, hfvalue = hfield.refuse("headers", "must be name=value pairs")] = hfield.cut("=");
      const name = hfname.matching("headers", HEADER_NAME).toLowerCase();
      const label = OWN_FIELDS.includes(name) ? name : "headers";
      const value = hfvalue.decode(label);
      if (name !== "body" && /[\r\n]/.test(value)) hfvalue.refuse(label, "cannot hold a line break");
      if (name === "to" || name === "cc" || name === "bcc")
        for (const address of readAddresses(hfvalue, name)) fields[name].push(address);
      else if (name !== "subject" && name !== "body") fields.headers.push([name, value]);
      else fields[name] = fields[name] === null ? value : hfield.refuse(name, "is given twice");
    }
    return fields;
  },
};

export const mailtoDefinition = /* @__PURE__ */ definitionOf(mailtoReader, {
  equivalence: () => mailtoEquivalence,
  format({ to = [], cc = [], bcc = [], subject, body, headers = [] }) {
    for (const [name, value] of headers) {
      if (OWN_FIELDS.includes(shaped("headers", name, HEADER_NAME).toLowerCase()))
        refuseValue("headers", `cannot hold "${name}", which has its own field`);
      if (/[\r\n]/.test(value)) refuseValue("headers", "cannot hold a line break");
    }
    if (/[\r\n]/.test(subject ?? "")) refuseValue("subject", "cannot hold a line break");
    const copies = Object.entries({ cc, bcc }).filter(([, list]) => list.length > 0);
    const texts = Object.entries({ subject, body: body?.replace(/\r\n?|\n/g, "\r\n") });
    const hfields = [
      ...copies.map(([name, list]) => `${name}=${writeAddresses(list, name)}`),
      ...writePairs([...headers, ...texts.filter((pair): pair is [string, string] => pair[1] != null)], DELIMITERS),
    ];
    return `mailto:${writeAddresses(to, "to")}${hfields.length > 0 ? "?" : ""}${hfields.join("&")}`;
  },
});

/**
 * mailto URLs. `+` is never a space, and a line break is refused in every header but the body.
 *
 * @example
 * mailto.format({ to: ["a@example.com"], subject: "R&D?" }); // => "mailto:a@example.com?subject=R%26D%3F"
 */
export const mailto: Scheme<MailtoFields, Draft<MailtoFields>> = /* @__PURE__ */ schemeBy(mailtoDefinition);

function lowercaseDomains(list: string): string {
  const lowercase = (domain: string): string =>
    domain.includes("%40") ? domain : uppercaseEscapes(lowerAscii(domain));
  return splitAddresses(new Field(list, 0, list))
    .map(({ text }) => text.replace(/@[^@]*$/, lowercase))
    .join(",");
}

export const mailtoEquivalence: Equivalence = {
  skips: ["remove-dot-segments", "add-root-path"],
  // §2: names and domains ignore case, "to=" adds to the recipients, and a fragment means nothing.
  normalize(href, { host, path, query }) {
    // In the slip "mailto://a@example.com" the address is not in the path.
    if (host !== null) return href;
    mailtoReader.parse(href);
    const to = [path];
    const hfields: string[] = [];
    for (const [written, value] of (query ?? "").split("&").map((hfield) => cut(hfield, "="))) {
      const name = uppercaseEscapes(written.toLowerCase());
      if (name === "to") to.push(value ?? "");
      else if (value !== null)
        hfields.push(`${name}=${name === "cc" || name === "bcc" ? lowercaseDomains(value) : value}`);
    }
    const lists = to.filter(Boolean);
    // A quote that is left open in one list must not close in the next.
    const count = (list: string): number => splitAddresses(new Field(list, 0, list)).length;
    if (count(lists.join(",")) < lists.reduce((sum, list) => sum + count(list), 0)) return href;
    const recipients = lowercaseDomains(lists.join(",")).replaceAll("?", "%3F").replace(/^\//, "%2F");
    return `mailto:${recipients}${hfields.length > 0 ? "?" : ""}${hfields.join("&")}`;
  },
};

/** §2. In a header, as opposed to the path, an address may have a display name (RFC 5322 §3.4). */
function adviseOnAddresses(list: Field, name: string, isHeader: boolean, report: Report): void {
  for (const item of splitAddresses(list)) {
    const addresses = item.text === "" ? [] : addressesIn(item.decode(name).trimStart());
    const bare = (address: string): string =>
      isHeader && address.endsWith(">") ? address.slice(address.lastIndexOf("<") + 1, -1) : address;
    const reserved = item.text.search(/[&;=/[\]]/);
    if (!addresses.map(bare).every(isAddrSpec)) item.warn(report, name, "has an address that is not local-part@domain");
    else if (reserved >= 0) item.slice(reserved, reserved + 1).warn(report, name, "should have this character escaped");
  }
}

export const adviseOnMailto: SchemeAdvice = (input, report) => {
  adviseOnAddresses(open(input, "mailto").body.cut("?")[0], "to", false, report);
  for (const { name, value } of hfieldsOf(input)) {
    const mark = value.text.indexOf("?");
    // §6.1 marks a second "?" as wrong: the header after it becomes part of this one's value.
    if (mark >= 0)
      value
        .slice(mark, mark + 1)
        .warn(
          report,
          OWN_FIELDS.includes(name) ? name : "headers",
          'has a "?", which should be "&" between headers and "%3F" in one',
        );
    else if (name === "to" || name === "cc" || name === "bcc") adviseOnAddresses(value, name, true, report);
  }
};
