import { isAscii } from "../../syntax/core/text.js";
import { isOutOfContext } from "./context.js";
import { isAllowed } from "./identifier-status.js";
import { imitatesAscii } from "./look-alikes.js";
import { mixesNumbers, writingSystemOf } from "./scripts.js";

/**
 * Why a label is shown in Punycode. The first two are problem codes. An `unusual` label imitates nothing that we know
 * of and gets no warning, since `strict` would then refuse honest names.
 */
export type Fault = "mixed-script-host" | "look-alike-host" | "unusual";

// Outside these, a Restricted character is no more than a rare part of its own script.
const NEAR_ASCII = /[\P{XID_Continue}\p{sc=Latn}\p{sc=Grek}\p{sc=Cyrl}\p{sc=Zyyy}\p{sc=Zinh}]/u;

/** UTS #46 §1.3.2: under IDNA2003 these lead to another host. Their own countries' registries know that. */
function hasDeviation(label: string, topLevel: string): boolean {
  return (label.includes("ß") && topLevel !== "de") || (label.includes("ς") && !["gr", "ελ", "ευ"].includes(topLevel));
}

function faultOf(label: string, topLevel: string): Fault | null {
  const system = writingSystemOf(label);
  if (system === undefined || mixesNumbers(label) || isOutOfContext(label)) return "mixed-script-host";
  if (imitatesAscii(label, system, topLevel)) return "look-alike-host";
  const restricted = [...label].filter((character) => !isAllowed(character)).join("");
  if (restricted !== "") return NEAR_ASCII.test(restricted) || /[a-z]/.test(label) ? "mixed-script-host" : "unusual";
  return hasDeviation(label, topLevel) ? "unusual" : null;
}

/** Why each label of a Unicode domain could mislead, or null where it cannot. */
export function faultsOfLabels(labels: readonly string[]): (Fault | null)[] {
  const topLevel = labels.findLast((label) => label !== "") ?? "";
  return labels.map((label) => (isAscii(label) ? null : faultOf(label, topLevel)));
}
