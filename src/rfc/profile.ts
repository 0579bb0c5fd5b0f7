import type { CharSet, Literals } from "../core/char-set.js";
import type { Report } from "../core/problem.js";
import { recompose } from "../uri/components.js";
import { escapeComponents } from "../uri/escape.js";
import type { StandardId } from "../uri/standard-id.js";
import type { Standard, Uri } from "../uri/uri.js";
import type { Grammar } from "./grammar.js";
import type { Resolver } from "./resolve.js";
import { Scanner } from "./scanner.js";

/** A standard, as data. */
export interface Profile {
  readonly grammar: Grammar;
  readonly unreserved: CharSet;
  readonly resolve: Resolver;
  /** What a URI may hold; conversion escapes the rest. Without it, a valid identifier is a URI already. */
  readonly uriLiterals?: Literals;
}

export class RfcStandard implements Standard {
  readonly id: StandardId;
  readonly literals: Literals;
  readonly unreserved: CharSet;
  readonly #profile: Profile;
  readonly #scanner: Scanner;

  constructor(id: StandardId, profile: Profile) {
    this.id = id;
    this.literals = profile.grammar.literals;
    this.unreserved = profile.unreserved;
    this.#profile = profile;
    this.#scanner = new Scanner(this, profile.grammar);
  }

  parse(input: string, base: Uri | null, report?: Report): Uri | null {
    const reference = this.#scanner.scan(input, report);
    if (reference === null || base === null) return reference;
    return this.#scanner.scan(recompose(this.#profile.resolve(reference, base)));
  }

  toUri(uri: Uri): string {
    const { uriLiterals } = this.#profile;
    return uriLiterals === undefined ? uri.href : recompose(escapeComponents(uri, uriLiterals));
  }
}
