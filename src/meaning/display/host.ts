import { hasPunycodeLabel } from "../../syntax/host/domain.js";
import { regNameToAscii } from "../../syntax/idna/reg-name.js";
import { toUnicode } from "../../syntax/idna/uts46.js";
import { type Fault, faultsOfLabels } from "./labels.js";

export interface Label {
  /** The Unicode form if that is safe, else the Punycode. */
  readonly shown: string;
  readonly fault: Fault | null;
}

/** The labels of a host in any spelling. Null if it has no international label, or is no domain. */
export function labelsOf(host: string): Label[] | null {
  const ascii = regNameToAscii(host);
  if (ascii === null || !hasPunycodeLabel(ascii) || ascii.includes("%")) return null;
  const written = ascii.toLowerCase().split(".");
  const labels = toUnicode(ascii).split(".");
  return faultsOfLabels(labels).map((fault, index) => ({
    fault,
    shown: (fault === null ? labels : written)[index] ?? "",
  }));
}
