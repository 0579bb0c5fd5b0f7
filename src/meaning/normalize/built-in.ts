import type { Uri } from "../../syntax/uri/uri.js";

/**
 * What a rule looks for. It changes no http(s) URL in normal form that has none of these, and whose host does not end
 * in a dot. Most URLs have none, and so need no parsing.
 */
export interface Trigger {
  /** Any of these characters in the path. */
  readonly inPath?: string;
  readonly fragment?: boolean;
  /** An empty query, or an empty name in it. */
  readonly emptyQuery?: boolean;
  /** Parameters that are not in the order of their names. */
  readonly unsortedQuery?: boolean;
  /** A parameter whose name starts with one of these, in any letter case, or has an escape or a "+". */
  readonly params?: readonly string[];
}

/** A rule as plain data: one of the package's by its name, a list of parameters, or another rule confined to hosts. */
export interface RuleSpec {
  readonly name: string;
  readonly params?: readonly string[];
  readonly hosts?: readonly string[];
  readonly rule?: RuleSpec;
}

/** What the package knows of a rule that it made. */
export interface BuiltIn {
  /** A program may copy a rule and give it another `apply`, of which none of this holds. */
  readonly apply: (uri: Uri) => Uri;
  /** Undefined if the rule wraps a program's own. */
  readonly spec: RuleSpec | undefined;
  /** Undefined if it may change any URL. */
  readonly trigger: Trigger | undefined;
}

export function builtInOf({
  apply,
  builtIn,
}: {
  apply: BuiltIn["apply"];
  builtIn?: BuiltIn | undefined;
}): BuiltIn | undefined {
  return builtIn?.apply === apply ? builtIn : undefined;
}
