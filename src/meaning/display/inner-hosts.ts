// Where an identifier without an authority names the domain that it leads to.

// RFC 6068 §2, RFC 3261 §19.1.1 and RFC 7565 §4: the path is addresses.
export const ADDRESSED = ["mailto", "sip", "sips", "acct"];
export const RECIPIENTS = /^(?:to|b?cc)=/i;
// RFC 3261 §19.1.1 and RFC 5122 §2.2: a server's address is its domain alone.
export const MAY_LACK_USER = ["sip", "sips", "xmpp"];

const WRAPPERS = ["blob", "filesystem", "jar", "view-source"];
// The start of a URL that another wraps whole, up to its host.
const BEFORE_WRAPPED_HOST = /^[a-z][a-z\d+.-]*:\/\/(?:[^/]*@)?/i;
// RFC 5122 §2.2. The resource, after the domain, may hold "@" too.
const XMPP_NODE = /^[^/@]*@/;

/** Where the domain starts in the path of an xmpp address with a node, or of a URL that wraps another. */
export function innerHostStart(scheme: string, path: string): number | undefined {
  const beforeHost = scheme === "xmpp" ? XMPP_NODE : WRAPPERS.includes(scheme) ? BEFORE_WRAPPED_HOST : undefined;
  return beforeHost?.exec(path)?.[0].length;
}
