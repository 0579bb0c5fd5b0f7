// What must not be missed, since it decides who gets the request.
import { type Comparison, type Components, tryParse } from "urikit";
import { code, notice } from "../dom.js";
import type { Findings } from "./problems.js";

/** Spellings of one name are one host. An address in another base is not: RFC 3986 §7.4 takes that for a name. */
function hostOf({ scheme, host: written }: Components): string {
  const host = written?.toLowerCase() ?? "";
  // RFC 8089 §2 gives this the meaning of no host.
  if (host === "localhost" && scheme?.toLowerCase() === "file") return "";
  const converted = /[^\0-~]|[%[]/.test(host) && !/[\\/]/.test(host) ? tryParse(`http://${host}`)?.host : host;
  return converted ?? host;
}

export function hostNotice({ readings }: Comparison): HTMLElement | undefined {
  const hosts = new Set(readings.flatMap(({ components }) => (components ? hostOf(components) : [])));
  if (hosts.size < 2) return undefined;
  const named = [...hosts].flatMap((host) => [", or ", host === "" ? "no host" : code(host)]).slice(1);
  return notice("The standards disagree on the host: ", ...named, ". Two programs may send this to different places.");
}

export function detourNotice(input: string, { fixes, all }: Findings): HTMLElement | undefined {
  const detour = [all, ...fixes].find((fixed) => fixed?.detour !== undefined)?.detour;
  if (detour === undefined) return undefined;
  const now = code(tryParse(input)?.href ?? "");
  return notice("A fix below would change where a browser goes: from ", now, " to ", code(detour), ".");
}
