import { advise } from "../meaning/check/advise.js";
import { hostToAscii } from "../meaning/standards/host-to-ascii.js";
import { standardById } from "../meaning/standards/lookup.js";
import { ownReaderFor } from "../meaning/standards/own-reader.js";
import { regNameToUnicode } from "../syntax/idna/reg-name.js";
import { whatwg } from "../syntax/whatwg/standard.js";
import type { Edition } from "./edition.js";

/** Everything: all the standards, with the URL Standard as the default. */
export const FULL: Edition = {
  standard: (id) => (id === undefined ? whatwg : standardById(id)),
  advise,
  hostToAscii,
  hostToUnicode: regNameToUnicode,
};

/** For normal forms and the command: unless a standard is named, schemes that the URL Standard damages are spared it. */
export const SCHEME_AWARE: Edition = { ...FULL, ownReader: ownReaderFor };
