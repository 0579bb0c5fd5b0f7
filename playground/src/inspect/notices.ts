// What must not be missed, since it decides who gets the request.
import { type Comparison, type Components, check, compareStandards, fix, type Problem, tryParse } from "urikit";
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

function hostsIn({ readings }: Comparison): Set<string> {
  return new Set(readings.flatMap(({ components }) => (components ? hostOf(components) : [])));
}

/** Names the white space around the input, where that is all that the standards disagree on. */
function spaceNotice(input: string): HTMLElement | undefined {
  if (input === input.trim() || hostsIn(compareStandards(input.trim())).size > 1) return undefined;
  const isLeading = input !== input.trimStart();
  const space = isLeading ? input.charAt(0) : input.slice(-1);
  return notice(
    `The identifier ${isLeading ? "starts" : "ends"} with `,
    space === " " ? "a space" : code(space),
    ". Some standards drop it and others keep it, so they disagree on the host.",
  );
}

export function hostNotice(input: string, comparison: Comparison): HTMLElement | undefined {
  const hosts = hostsIn(comparison);
  if (hosts.size < 2) return undefined;
  const named = [...hosts].flatMap((host) => [", or ", host === "" ? "no host" : code(host)]).slice(1);
  return (
    spaceNotice(input) ??
    notice("The standards disagree on the host: ", ...named, ". Two programs may send this to different places.")
  );
}

/** A host that could pass for another, in ASCII, and why it could. */
export interface Imitation {
  host: string;
  reason: string;
}

/** Looks in the input as the chosen standard reads it, and as an address bar would, which needs no scheme. */
export function imitationIn(input: string, { problems }: Findings): Imitation | undefined {
  const among = (text: string, found: Problem[]): Imitation | undefined => {
    const problem = found.find(({ code }) => code === "look-alike-host" || code === "mixed-script-host");
    if (problem === undefined) return undefined;
    const written = text.slice(problem.start, problem.end);
    return { host: tryParse(`http://${written}`)?.host ?? written, reason: problem.message };
  };
  const options = { defaultScheme: "https" };
  const typed = fix(input, options);
  return among(input, problems) ?? among(typed, check(typed, options));
}

export function imitationNotice({ host, reason }: Imitation): HTMLElement {
  return notice("The host ", code(host), ` can pass for another: ${reason}.`);
}

export function detourNotice(input: string, { fixes, all }: Findings): HTMLElement | undefined {
  const detour = [all, ...fixes].find((fixed) => fixed?.detour !== undefined)?.detour;
  if (detour === undefined) return undefined;
  const now = code(tryParse(input)?.href ?? "");
  return notice("A fix below would change where a browser goes: from ", now, " to ", code(detour), ".");
}
