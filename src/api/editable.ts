import { auto } from "../meaning/standards/auto.js";
import type { Identifier } from "../syntax/uri/identifier.js";
import { readOrThrow } from "../syntax/uri/read.js";
import { Uri } from "../syntax/uri/uri.js";

/** A `Uri` keeps its standard and its spelling through an edit. Any other identifier is first read under `auto`. */
export function editable(input: Identifier): Uri {
  return input instanceof Uri ? input : readOrThrow(auto, input, {});
}
