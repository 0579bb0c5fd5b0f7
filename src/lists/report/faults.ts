import { cut, indexBefore } from "../../syntax/core/text.js";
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

/** The parts of a URL that hold secrets, as `urikit edit` names them, with spaces between. */
function partsWithSecrets(uri: string, starred: string): string {
  const hostStart = startsOf(split(uri)).host;
  const queryEnd = indexBefore(uri, "#", 0, uri.length);
  const pathEnd = indexBefore(uri, "?", 0, queryEnd);
  const hasSecret = (start: number, end: number): boolean => uri.slice(start, end) !== starred.slice(start, end);
  const parts = new Set<string>();
  if (hasSecret(0, hostStart)) parts.add("userinfo");
  if (hasSecret(hostStart, pathEnd)) parts.add("path");
  let start = pathEnd + 1;
  for (const pair of starred.slice(start, queryEnd).split("&")) {
    const [name] = cut(pair, "=");
    if (hasSecret(start, start + name.length)) parts.add("query");
    else if (hasSecret(start, start + pair.length)) parts.add(`query:${name}`);
    start += pair.length + 1;
  }
  if (hasSecret(queryEnd, uri.length)) parts.add("fragment");
  return [...parts].join(" ");
}

/** The faults of a valid row. `uri` is its key, and `starred` is the key with its secrets starred. */
export function faultsIn(
  uri: string,
  starred: string,
  whyNotPublic: string | undefined,
  status: Status | undefined,
): Fault[] {
  const faults: Fault[] = [];
  const path = uri.slice(pathStartOf(uri), pathEndOf(uri));
  if (starred !== uri) faults.push({ kind: "credentials", reason: partsWithSecrets(uri, starred) });
  if (!uri.startsWith("https:") && !uri.startsWith("http:"))
    faults.push({ kind: "scheme", reason: schemeOf(uri) ?? "none" });
  else if (whyNotPublic) faults.push({ kind: "private", reason: `its host ${whyNotPublic}` });
  const trap = path.startsWith("/") && trapIn(uri, path);
  if (trap) faults.push({ kind: "trap", reason: trap });
  if (status && status.statusClass >= 4)
    faults.push({ kind: "status", reason: `${status.column.trim()}=${status.code}` });
  return faults;
}
