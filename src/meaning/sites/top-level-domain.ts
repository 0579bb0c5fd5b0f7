import { decodePunycode } from "../../syntax/idna/punycode.js";
import { PACKED } from "./top-level-domains.generated.js";

let names: Set<string> | undefined;

/** Each name is a digit, which is how much it shares with the name before, and then the rest. */
function unpack(): Set<string> {
  let name = "";
  return new Set(
    PACKED.split(/(?=\d)/).map((entry) => {
      name = name.slice(0, Number(entry[0])) + entry.slice(1);
      return name;
    }),
  );
}

/** Whether a lower-case label, in Unicode or Punycode, is delegated in the DNS root. */
export function isTopLevelDomain(label: string): boolean {
  names ??= unpack();
  if (!label.startsWith("xn--")) return names.has(label);
  // Punycode of plain ASCII ends in a hyphen, and is no A-label.
  return !label.endsWith("-") && names.has(decodePunycode(label.slice("xn--".length)) ?? "");
}
