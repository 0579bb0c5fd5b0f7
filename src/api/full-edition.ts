import { advise } from "../meaning/check/advise.js";
import { adviseOnHostsOfInvalid } from "../meaning/check/host-advice.js";
import { auto } from "../meaning/standards/auto.js";
import { hostToAscii } from "../meaning/standards/host-to-ascii.js";
import { standardById } from "../meaning/standards/lookup.js";
import { regNameToUnicode } from "../syntax/idna/reg-name.js";
import { whatwg } from "../syntax/whatwg/standard.js";
import type { Edition } from "./edition.js";

/** Everything: all the standards, with the URL Standard as the default. */
export const FULL: Edition = {
  standard: (id) => (id === undefined ? whatwg : standardById(id)),
  advise,
  adviseOnInvalid: adviseOnHostsOfInvalid,
  hostToAscii,
  hostToUnicode: regNameToUnicode,
};

/** The same with `auto` as the default: for normal forms, lists and the command. */
export const AUTO: Edition = { ...FULL, standard: (id) => (id === undefined ? auto : standardById(id)) };
