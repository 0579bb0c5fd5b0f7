export const XHTML = "http://www.w3.org/1999/xhtml";
export const SVG = "http://www.w3.org/2000/svg";
export const MATHML = "http://www.w3.org/1998/Math/MathML";
export const XLINK = "http://www.w3.org/1999/xlink";
export const ATOM = "http://www.w3.org/2005/Atom";
export const SCHEMA_INSTANCE = "http://www.w3.org/2001/XMLSchema-instance";

/** Documents often use these prefixes without declaring them. */
const CUSTOMARY = new Map([
  ["xlink", XLINK],
  ["xsi", SCHEMA_INSTANCE],
]);

export interface ExpandedName {
  /** Empty for no namespace, and undefined for a prefix that is not declared. */
  readonly namespace: string | undefined;
  readonly local: string;
}

/** The prefix that an attribute declares, which is empty for the default namespace. */
export function declaredPrefix(attribute: string): string | undefined {
  return attribute === "xmlns" || attribute.startsWith("xmlns:") ? attribute.slice("xmlns:".length) : undefined;
}

/** The declarations in scope (Namespaces in XML §6). */
export class Namespaces {
  readonly #bindings = new Map<string, string>(CUSTOMARY);
  /** For each open element, the bindings that it hides. */
  readonly #hidden: [prefix: string, namespace: string | undefined][][] = [];

  open(attributes: ReadonlyMap<string, { text: string }>): void {
    const hidden: [string, string | undefined][] = [];
    for (const [name, { text }] of attributes) {
      const prefix = declaredPrefix(name);
      if (prefix === undefined) continue;
      hidden.push([prefix, this.#bindings.get(prefix)]);
      this.#bindings.set(prefix, text);
    }
    this.#hidden.push(hidden);
  }

  close(): void {
    for (const [prefix, namespace] of this.#hidden.pop() ?? []) {
      if (namespace === undefined) this.#bindings.delete(prefix);
      else this.#bindings.set(prefix, namespace);
    }
  }

  /** §6.2: the default namespace does not apply to attributes. */
  expand(name: string, kind: "element" | "attribute"): ExpandedName {
    const colon = name.indexOf(":");
    if (colon > 0) return { namespace: this.#bindings.get(name.slice(0, colon)), local: name.slice(colon + 1) };
    return { namespace: kind === "element" ? (this.#bindings.get("") ?? "") : "", local: name };
  }
}
