import { refuseUnknownOptions } from "../syntax/core/known-options.js";
import type { Options } from "../syntax/uri/read.js";

/** The last three are those of `normalize`, so that one object can serve both. */
const KNOWN = [
  "standard",
  "base",
  "defaultScheme",
  "absolute",
  "strict",
  "encoding",
  "maxLength",
  "level",
  "idna",
  "rules",
];

/** A validator that passed over a misspelt `strict` would accept what it was asked to refuse. */
export function checkValidatorOptions(options: Options, owner: string): void {
  refuseUnknownOptions(options, KNOWN, owner);
}
