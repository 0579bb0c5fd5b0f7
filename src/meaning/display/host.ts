import { isAscii } from "../../syntax/core/text.js";
import { hasPunycodeLabel } from "../../syntax/host/domain.js";
import { toAscii, toUnicode } from "../../syntax/idna/uts46.js";
import { decodeLossily } from "../../syntax/percent/decode.js";
import { type Fault, faultsOfLabels } from "./labels.js";

export interface Label {
  /** The Unicode form if that is safe, else the Punycode. */
  readonly shown: string;
  readonly fault: Fault | null;
}

/** ToASCII with the STD 3 rules, but for "_", which the DNS allows (RFC 2181 §11) and resolvers follow. */
function asciiOf(host: string): string | undefined {
  const name = decodeLossily(host);
  return isAscii(name) ? host : toAscii(name)?.match(/^[\w.-]+$/)?.[0];
}

/** The labels of a host in any spelling. Null if it has no international label, or is no domain. */
export function labelsOf(host: string): Label[] | null {
  const ascii = asciiOf(host);
  if (ascii === undefined || !hasPunycodeLabel(ascii) || ascii.includes("%")) return null;
  const written = ascii.toLowerCase().split(".");
  const labels = toUnicode(ascii).split(".");
  return faultsOfLabels(labels).map((fault, index) => ({
    fault,
    shown: (fault === null ? labels : written)[index] ?? "",
  }));
}
