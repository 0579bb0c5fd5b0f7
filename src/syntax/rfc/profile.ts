import { type CharSet, PCHAR } from "../core/char-set.js";
import type { Report } from "../core/problem.js";
import { escapeText } from "../percent/escape.js";
import { type Components, componentsOf, recompose } from "../uri/components.js";
import { compose } from "../uri/compose.js";
import { requireScheme } from "../uri/read.js";
import type { StandardId } from "../uri/standard-id.js";
import type { Standard, Uri } from "../uri/uri.js";
import type { Grammar } from "./grammar.js";
import type { Resolver } from "./resolve.js";
import { Scanner } from "./scanner.js";
import { shortcutFor } from "./shortcut.js";

/** A standard, as data. */
export interface Profile extends Pick<Standard, "unreserved" | "comparison" | "allowsRelativeBase" | "recover"> {
  readonly grammar: Grammar;
  readonly resolve: Resolver;
  /** Without a base, a scheme is required. */
  readonly absolute?: boolean;
  /** White space collapses, as in XML Schema. */
  readonly padded?: boolean;
  /** What a valid reference is turned into before it is resolved, if anything. */
  readonly prepare?: (reference: Uri, report?: Report) => Components | null;
  /** The conversion to a URI, if it is more than `escapeToUri`. */
  readonly toUri?: (uri: Uri, report?: Report) => string | null;
}

const URI_CHARACTERS: CharSet = `${PCHAR}/?#\\[\\]`;

/** RFC 3987 §3.1 step 2, and its like in other standards: escapes whatever no URI may hold. */
export function escapeToUri(components: Components): string {
  // Some standards allow "#" in a fragment.
  const { fragment } = components;
  return escapeText(
    recompose({ ...componentsOf(components), fragment: fragment?.replaceAll("#", "%23") ?? null }),
    URI_CHARACTERS,
  );
}

/** A plain object with closures, since a `Uri` carries it and must work behind a deep Proxy. */
export function standardOf(id: StandardId, profile: Profile): Standard {
  const { grammar, absolute, prepare, resolve } = profile;
  let shortcut: ((input: string) => Uri | null) | undefined;
  const standard: Standard = {
    ...profile,
    id,
    literals: grammar.literals,
    toUri: profile.toUri ?? escapeToUri,
    parse(input, base, report) {
      shortcut ??= shortcutFor(standard, grammar);
      const uri = (report || grammar.constraints ? null : shortcut(input)) ?? scanner.scan(input, report);
      if (uri === null) return null;
      if (base !== null) {
        const reference = prepare === undefined ? uri : prepare(uri, report);
        return reference && compose(standard, resolve(reference, base));
      }
      return !absolute || requireScheme(uri.scheme, input, report) ? uri : null;
    },
  };
  const scanner = new Scanner(standard, grammar);
  return standard;
}
