import { type CharSet, type Literals, PCHAR } from "../core/char-set.js";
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

export class RfcStandard implements Standard {
  declare readonly id: StandardId;
  declare readonly literals: Literals;
  declare readonly unreserved: CharSet;
  declare readonly comparison: Standard["comparison"];
  declare readonly allowsRelativeBase: Standard["allowsRelativeBase"];
  declare readonly recover: Standard["recover"];
  declare readonly toUri: Standard["toUri"];
  readonly #profile: Profile;
  readonly #scanner: Scanner;
  #shortcut: ((input: string) => Uri | null) | undefined;

  constructor(id: StandardId, profile: Profile) {
    Object.assign(this, { id, literals: profile.grammar.literals, toUri: escapeToUri }, profile);
    this.#profile = profile;
    this.#scanner = new Scanner(this, profile.grammar);
  }

  parse(input: string, base: Uri | null, report?: Report): Uri | null {
    const { grammar, absolute, prepare, resolve } = this.#profile;
    this.#shortcut ??= shortcutFor(this, grammar);
    const uri = (report || grammar.constraints ? null : this.#shortcut(input)) ?? this.#scanner.scan(input, report);
    if (uri === null) return null;
    if (base !== null) {
      const reference = prepare === undefined ? uri : prepare(uri, report);
      return reference && compose(this, resolve(reference, base));
    }
    return !absolute || requireScheme(uri.scheme, input, report) ? uri : null;
  }
}
