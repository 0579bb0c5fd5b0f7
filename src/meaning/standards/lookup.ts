import { unknownName } from "../../syntax/core/choice.js";
import { standardOf } from "../../syntax/rfc/profile.js";
import { rfc3986 } from "../../syntax/rfc/rfc3986.js";
import { rfc3987 } from "../../syntax/rfc/rfc3987.js";
import type { StandardId } from "../../syntax/uri/standard-id.js";
import type { Standard } from "../../syntax/uri/uri.js";
import { whatwg } from "../../syntax/whatwg/standard.js";
import { auto } from "./auto.js";
import { standards } from "./catalogue.js";
import { html5Of2008 } from "./html5-2008.js";
import { paddedStandardOf } from "./padded.js";
import { PROFILES, VARIANTS } from "./profiles.js";
import { xmppRfc4622 } from "./xmpp-rfc4622.js";

const built = new Map<StandardId, Standard>(
  [auto, whatwg, rfc3986, rfc3987, html5Of2008, xmppRfc4622].map((standard) => [standard.id, standard]),
);

/** The standard of an id. An alias that changes nothing gives its profile's. */
export function standardById(id: StandardId): Standard {
  return built.get(id) ?? build(id);
}

function build(id: StandardId): Standard {
  const listed = standards.find((info) => info.id === id || info.aliases.includes(id));
  if (listed === undefined)
    throw unknownName("standard", id, ["auto", ...standards.flatMap((info) => [info.id, ...info.aliases])]);
  const profile = PROFILES[id] ?? VARIANTS.get(id);
  const standard =
    profile === undefined
      ? standardById(listed.id)
      : (profile.padded ? paddedStandardOf : standardOf)(VARIANTS.has(id) ? listed.id : id, profile);
  built.set(id, standard);
  return standard;
}
