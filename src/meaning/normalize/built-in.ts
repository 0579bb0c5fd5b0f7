import type { Uri } from "../../syntax/uri/uri.js";

/**
 * A rewrite beyond what the standards allow, such as those of `urikit/crawl`. It receives a normal form, and returns
 * that very value if it has nothing to change. Rules repeat until none changes anything, so each must come to rest.
 *
 * @example
 * const dropQuery: Rule = { name: "drop-query", apply: (uri) => (uri.query === null ? uri : uri.with({ query: null })) };
 * normalize("https://example.com/a?b", { rules: [dropQuery] }); // => "https://example.com/a"
 */
export interface Rule {
  /** Shown by `explain`. */
  readonly name: string;
  apply(uri: Uri): Uri;
  /** @internal */
  readonly builtIn?: BuiltIn | undefined;
}

/**
 * What a rule looks for. It changes no http(s) URL in normal form that has none of these, and whose host does not end
 * in a dot. Most URLs have none, and so need no parsing.
 */
export interface Trigger {
  /** Any of these texts in the path. They are in lower case, and match in any. */
  readonly inPath?: readonly string[];
  readonly fragment?: boolean;
  /** An empty query, or an empty name in it. */
  readonly emptyQuery?: boolean;
  /** Parameters that are not in the order of their names. */
  readonly unsortedQuery?: boolean;
  /** A parameter whose name starts with one of these, in any letter case, or has an escape or a "+". */
  readonly params?: readonly string[];
  // For the next three, TypeScript calls the rule's probe.
  /** Two slashes in a row in the path. */
  readonly emptySegment?: boolean;
  /** The escape of one of these characters. */
  readonly escaped?: { readonly inPath: string; readonly inQuery: string };
  /** A host that passes this test. */
  readonly onHost?: (host: string) => boolean;
}

/** Names and texts are in lower case here, and match in any case. A name is compared as written, escapes and all. */
export interface DroppedParam {
  readonly name: string;
  /** What may follow `name` in the parameter's name. By default nothing may. */
  readonly suffix?: "any" | "letters";
  /** It goes only with such a value. By default it goes with any value, or none. */
  readonly value?: { readonly digits: "hex" | "alphanumeric"; readonly min: number; readonly max: number };
  /** It goes only if the query also has a parameter of this name. */
  readonly beside?: string;
  /** It stays if the URL has one of these texts anywhere. */
  readonly unlessUrlHas?: readonly string[];
}

/** All that a rule does to an http(s) URL, as data, so that the kernel can do it too. */
export interface Effect {
  /** The fragment is dropped, unless it starts with one of these characters. */
  readonly dropsFragmentUnless?: string;
  readonly dropsEmptyQuery?: boolean;
  readonly dropsParams?: readonly DroppedParam[];
  readonly sortsQuery?: boolean;
  readonly forcesHttps?: boolean;
  /** Gives the end of a host that stays. */
  readonly cutsHost?: (host: string) => string;
  readonly dropsTrailingSlash?: boolean;
  /** In lower case. They match in any, and the slash before one stays. */
  readonly dropsLastSegments?: readonly string[];
}

/** A rule as plain data: one of the package's by its name, a list of parameters, a rule confined to hosts, or a file. */
export interface RuleSpec {
  readonly name: string;
  readonly params?: readonly string[];
  readonly hosts?: readonly string[];
  readonly rule?: RuleSpec;
  /** The JSON of a rule file. A key file has its digest here. */
  readonly file?: string;
}

/** Whether a rule may change a URL that `isNormalUrl` accepts and whose host does not end in a dot. It needs no parsing. */
export type Probe = (url: string) => boolean;

/** A rewrite of one component of an http(s) URL. Only that of the query may depend on the rest of `url`. */
export interface Edit {
  readonly component: "scheme" | "userinfo" | "host" | "path" | "query" | "fragment";
  /** Null drops a component that may be absent. */
  readonly change: (text: string, url: string) => string | null;
}

/** What the package knows of a rule that it made. With neither a trigger nor a probe, only applying it can tell. */
export interface BuiltIn {
  /** A program may copy a rule and give it another `apply`, of which none of this holds. */
  readonly apply: Rule["apply"];
  /** Undefined if the rule wraps a program's own. */
  readonly spec: RuleSpec | undefined;
  readonly trigger?: Trigger | undefined;
  readonly effect?: Effect | undefined;
  /** All that it does to a URL that `isNormalUrl` accepts, in order. */
  readonly edits?: readonly Edit[] | undefined;
  readonly probe?: Probe | undefined;
  /**
   * It adds what other rules drop, such as "www." or a last slash. A round that ends where it began then counts as
   * rest, so the later rule decides.
   */
  readonly mayBeUndone?: boolean | undefined;
  /** For a rule that stands for many. Each goes through `apply` in turn, so that explanations can name it. */
  readonly each?: ((uri: Uri, apply: (rule: Rule, uri: Uri) => Uri) => Uri) | undefined;
  /** For a rule that acts only on some hosts. `gather` makes one rule of many such, which looks the host up. */
  readonly confinement?: { readonly hosts: readonly string[]; gather(rules: readonly Rule[]): Rule } | undefined;
}

export function builtInOf(rule: Rule): BuiltIn | undefined {
  return rule.builtIn?.apply === rule.apply ? rule.builtIn : undefined;
}
