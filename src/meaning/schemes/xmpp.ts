import { cut, lowerAscii } from "../../syntax/core/text.js";
import { uppercaseEscapes } from "../../syntax/percent/normalize.js";
import { recompose } from "../../syntax/uri/components.js";
import { definitionOf, schemeBy } from "./definition.js";
import { type Field, open, readPairs } from "./field.js";
import type { Equivalence, Reader, Scheme, Spelled } from "./scheme.js";
import { readHost, splitAuthority, writeHost } from "./server.js";
import { type Draft, escapeValue, optional, refuseValue, writeFragment, writePairs } from "./write.js";

/**
 * RFC 5122 §2.
 *
 * @example
 * xmpp.parse("xmpp://guest@example.com/support@example.com?message").account; // => "guest@example.com"
 */
export interface XmppFields extends Spelled {
  scheme: "xmpp";
  /** The account to log in as, `node@domain`. It is not the target. */
  account: string | null;
  node: string | null;
  /** Null only if there is an account and no target. */
  domain: string | null;
  resource: string | null;
  action: string | null;
  params: [name: string, value: string][];
  fragment: string | null;
}

// §2.2: what a path segment allows, and nodeallow does not
const NOT_NODEALLOW = "&':@";
// §2.2: the query's words are unreserved characters and escapes.
const RESERVED = "!$&'()*+,;=:@";

function readNode(node: Field, name: string): string {
  return node.text.includes(":") ? node.refuse(name, "cannot have a password") : node.decode(name);
}

function readAccount(authority: Field): string {
  const [node, domain = authority.refuse("account", "must be node@domain")] = authority.cut("@");
  return `${readNode(node, "account")}@${readHost(domain, "account")}`;
}

function writeAccount(account: string): string {
  const at = account.lastIndexOf("@");
  if (at < 0) refuseValue("account", "must be node@domain");
  return `${escapeValue(account.slice(0, at), NOT_NODEALLOW)}@${writeHost(account.slice(at + 1), "account")}`;
}

export const xmppReader: Reader<XmppFields, Draft<XmppFields>> = {
  sent: ["account", "node", "resource", "action"],
  parse(input) {
    const { body, fragment } = open(input, "xmpp");
    const [hierarchy, query] = body.cut("?");
    const [authority, path] = hierarchy.text.startsWith("//") ? splitAuthority(hierarchy) : [undefined, hierarchy];
    const [address, resource] = path?.cut("/") ?? [];
    const [first, afterNode] = address?.cut("@") ?? [];
    const [action, ...pairs] = query?.split(";") ?? [];
    return {
      scheme: "xmpp",
      account: authority ? readAccount(authority) : null,
      node: first && afterNode ? readNode(first, "node") : null,
      domain: first ? readHost(afterNode ?? first, "domain") : null,
      resource: resource?.decode("resource") ?? null,
      action: action?.decode("action") ?? null,
      params: readPairs(pairs, "params"),
      fragment: fragment?.decode("fragment") ?? null,
    };
  },
};

export const xmppDefinition = /* @__PURE__ */ definitionOf(xmppReader, {
  equivalence: () => xmppEquivalence,
  format({ account, node, domain, resource, action, params = [], fragment }) {
    const hasTarget = account == null || (node ?? domain ?? resource) != null;
    const target = hasTarget
      ? (node == null ? "" : `${escapeValue(node, NOT_NODEALLOW)}@`) +
        writeHost(domain, "domain") +
        optional("/", resource, "@")
      : "";
    const login = account == null ? "" : `//${writeAccount(account)}${hasTarget ? "/" : ""}`;
    const words = [escapeValue(action ?? "", RESERVED), ...writePairs(params, RESERVED)];
    const query = action == null && params.length === 0 ? "" : `?${words.join(";")}`;
    return `xmpp:${login}${target}${query}${writeFragment(fragment)}`;
  },
});

/**
 * XMPP addresses, as URIs or IRIs.
 *
 * @example
 * xmpp.format({ node: "a", domain: "example.com", action: "message", params: [["subject", "Hi;"]] }); // => "xmpp:a@example.com?message;subject=Hi%3B"
 */
export const xmpp: Scheme<XmppFields, Draft<XmppFields>> = /* @__PURE__ */ schemeBy(xmppDefinition);

export const xmppEquivalence: Equivalence = {
  skips: ["remove-dot-segments", "add-root-path"],
  // The domain is a host, though it stands in the path.
  normalize(href, components) {
    xmppReader.parse(href);
    const root = components.path.startsWith("/") ? "/" : "";
    const [address, resource] = cut(components.path.slice(root.length), "/");
    const at = address.indexOf("@") + 1;
    const path =
      root +
      address.slice(0, at) +
      uppercaseEscapes(lowerAscii(address.slice(at))) +
      (resource === null ? "" : `/${resource}`);
    return recompose({ ...components, path });
  },
};
