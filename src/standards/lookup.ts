import { unknownName } from "../core/choice.js";
import { rfc3986 } from "../rfc/rfc3986.js";
import { rfc3987 } from "../rfc/rfc3987.js";
import type { Standard } from "../uri/uri.js";
import { whatwg } from "../whatwg/standard.js";

const STANDARDS = new Map<string, Standard>([whatwg, rfc3986, rfc3987].map((standard) => [standard.id, standard]));

export function standardById(id: string): Standard {
  const standard = STANDARDS.get(id);
  if (standard === undefined) throw unknownName("standard", id, STANDARDS.keys());
  return standard;
}
