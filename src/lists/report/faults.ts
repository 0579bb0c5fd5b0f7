import { schemeOf, split, startsOf } from "../../syntax/uri/split.js";
import { trapIn } from "../filter/traps.js";
import { pathEndOf } from "../keys/by.js";
import { pathStartOf } from "../keys/by-host.js";
import type { ProblemKind } from "./overview.js";
import type { Status } from "./status.js";

export interface Fault {
  readonly kind: ProblemKind;
  readonly reason: string;
}

/** The part of a URL that holds its first secret, as `urikit edit` names it. */
function partWithSecret(uri: string, starred: string): string {
  let first = 0;
  while (uri[first] === starred[first]) first++;
  const starts = startsOf(split(uri));
  if (first < starts.host) return "userinfo";
  if (first < starts.query) return "path";
  if (first >= starts.fragment) return "fragment";
  const pair = uri.slice(Math.max(starts.query, uri.lastIndexOf("&", first) + 1), first);
  return pair.includes("=") ? `query:${pair.slice(0, pair.indexOf("="))}` : "query";
}

/** What is wrong with a valid row, given its key, that with its secrets starred, and why its host is not public. */
export function faultsIn(
  uri: string,
  starred: string,
  whyNotPublic: string | undefined,
  status: Status | undefined,
): Fault[] {
  const faults: Fault[] = [];
  const path = uri.slice(pathStartOf(uri), pathEndOf(uri));
  if (starred !== uri) faults.push({ kind: "credentials", reason: partWithSecret(uri, starred) });
  if (!uri.startsWith("https:") && !uri.startsWith("http:"))
    faults.push({ kind: "scheme", reason: schemeOf(uri) ?? "none" });
  else if (whyNotPublic) faults.push({ kind: "private", reason: `its host ${whyNotPublic}` });
  const trap = path.startsWith("/") && trapIn(uri, path);
  if (trap) faults.push({ kind: "trap", reason: trap });
  if (status && status.statusClass >= 4) faults.push({ kind: "status", reason: `${status.column}=${status.code}` });
  return faults;
}
