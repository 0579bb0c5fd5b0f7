import type { Uri } from "../../syntax/uri/uri.js";

/**
 * Links that hold another URL unescaped and end with a signature over it, as Proofpoint's URL Defense does from its
 * third version. What looks like their query is the other URL's, and its last value runs into the signature.
 */
export const SEALED_LINKS = {
  hosts: ["urldefense.com", "urldefense.us", "urldefense.proofpoint.com"],
  pathStart: "/v3/__",
};

/** Whether any change after the host would break the link. */
export function isSealed({ host, path }: Pick<Uri, "host" | "path">): boolean {
  return path.startsWith(SEALED_LINKS.pathStart) && SEALED_LINKS.hosts.includes(host?.replace(/\.$/, "") ?? "");
}
