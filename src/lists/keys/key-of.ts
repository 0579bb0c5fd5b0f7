import { refuseUnknownOptions } from "../../syntax/core/known-options.js";
import { type Identifier, tryTextOf } from "../../syntax/uri/identifier.js";
import { KEY_OPTIONS } from "../option-names.js";
import type { SyncRecords } from "../record-types.js";
import { ruleOfMap } from "../redirects/records.js";
import { projectionBy } from "./by.js";
import { Keyer, type KeyOptions } from "./keyer.js";

/**
 * What makes two identifiers the same in urikit/lists.
 *
 * @example
 * const options: FollowOptions = { follow: [["https://example.com/?p=12", "https://example.com/hello"]] };
 * keyOf("https://example.com/?p=12", options); // => "https://example.com/hello"
 */
export interface FollowOptions extends KeyOptions {
  /** Redirects, as pairs or as records with a source and a target. A URL then has the key of its final target. */
  follow?: SyncRecords<unknown> | undefined;
}

export function keyerBy(options: FollowOptions): Keyer {
  return new Keyer(withFollowed(options), { project: projectionBy(options.by) });
}

export function withFollowed<O extends FollowOptions>(options: O): O {
  const { follow, rules = [] } = options;
  return follow === undefined
    ? options
    : { ...options, follow: undefined, rules: [...rules, ruleOfMap(follow, options)] };
}

/**
 * What the jobs on lists compare: the normal form as a strict URI, or the part of it that `by` names. Null for an
 * identifier that is invalid.
 *
 * @example
 * keyOf("HTTP://Example.com/é#top", { rules: crawl }); // => "http://example.com/%C3%A9"
 * keyOf("https://shop.example.co.uk/item/42?b=1&a=2", { by: "pattern" }); // => "https://shop.example.co.uk/item/{number}?a&b"
 */
export function keyOf(input: Identifier, options: FollowOptions = {}): string | null {
  refuseUnknownOptions(options, KEY_OPTIONS, "keyOf");
  const text = tryTextOf(input);
  return text === null ? null : keyerBy(options).keyOf(text);
}
