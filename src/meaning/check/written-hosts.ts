import { matchEnd } from "../../syntax/core/text.js";
import { decodeLossily } from "../../syntax/percent/decode.js";
import { split, startsOf } from "../../syntax/uri/split.js";
import { ADDRESSED, innerHostStart, MAY_LACK_USER, RECIPIENTS } from "../display/inner-hosts.js";
import { Field } from "../schemes/field.js";

// URL Standard §4.4: after a special scheme any slashes will do, and "\" is one. "file" needs two, as does no scheme.
const BEFORE_SPECIAL_AUTHORITY = /(?:https?|wss?|ftp):[/\\]*|file:[/\\]{2}|[/\\]{2,}/iy;
// What ends a domain: a delimiter, or the escape of any ASCII character that is not unreserved.
const AFTER_DOMAIN = /[^\w.%\x80-\uFFFF-]|%(?:[01][\dA-F]|2[\dA-CF]|3[A-F]|[46]0|5[B-E]|7[B-F])/i;

/** The host of the authority, as written. With `asBrowser`, the authority is where the URL Standard finds it. */
export function writtenHost(text: string, asBrowser: boolean): Field | undefined {
  const start = asBrowser ? matchEnd(BEFORE_SPECIAL_AUTHORITY, text, 0) : 0;
  const generic = start === 0 ? text : `//${text.slice(start).replaceAll("\\", "/")}`;
  const components = split(generic);
  if (components.host === null) return undefined;
  return new Field(text, startsOf(components).host + text.length - generic.length, components.host);
}

function domainAt(field: Field, start: number): Field {
  const rest = field.slice(start);
  const end = rest.text.search(AFTER_DOMAIN);
  return end < 0 ? rest : rest.slice(0, end);
}

/** Mail programs decode a list before they split it, so an escaped "," or "@" counts too. */
function domainsOfAddresses(list: Field): Field[] {
  const addresses = list.split(",").flatMap((item) => item.split("%2C").flatMap((part) => part.split("%2c")));
  return addresses.flatMap((address) => {
    const afterAt = address.cutLast("@")[1];
    const domain = (afterAt ?? address).cutLast("%40")[1] ?? afterAt;
    return domain === undefined ? [] : [domainAt(domain, 0)];
  });
}

function recipientsIn(query: Field): Field[] {
  return query.split("&").flatMap((hfield) => {
    const [name, value] = hfield.cut("=");
    return value !== undefined && RECIPIENTS.test(`${decodeLossily(name.text)}=`) ? domainsOfAddresses(value) : [];
  });
}

/** The domains that an identifier without an authority leads to, as written. */
export function innerHosts(text: string): Field[] {
  const components = split(text);
  const scheme = components.scheme?.toLowerCase() ?? "";
  const starts = startsOf(components);
  const path = new Field(text, starts.path, components.path);
  const start = innerHostStart(scheme, path.text);
  if (start !== undefined) return [domainAt(path, start)];
  const domains = ADDRESSED.includes(scheme) ? domainsOfAddresses(path) : [];
  if (scheme === "mailto") return domains.concat(recipientsIn(new Field(text, starts.query, components.query ?? "")));
  return domains.length === 0 && MAY_LACK_USER.includes(scheme) ? [domainAt(path, 0)] : domains;
}
