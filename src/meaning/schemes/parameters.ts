import type { Field, Shape } from "./field.js";
import { optional, refuseValue, required, shaped } from "./write.js";

// RFC 3966 §3 and RFC 5870 §3.3 agree: parameter = ";" pname [ "=" pvalue ]
const NAME: Shape = { pattern: /^[a-z\d-]+$/i, expected: "named by letters, digits and hyphens" };
export const NOT_PARAMCHAR = ";=,@";

/** The parameters of tel and geo, by their names in lower case. None may repeat. */
export class Parameters {
  readonly #values = new Map<string, Field>();

  constructor(fields: readonly Field[]) {
    for (const field of fields) {
      const [written, value] = field.cut("=");
      const name = written.matching("params", NAME).toLowerCase();
      if (this.#values.has(name)) field.refuse("params", "has a name twice");
      if (value?.text === "") field.refuse("params", 'has nothing after "="');
      this.#values.set(name, value ?? field.slice(field.text.length));
    }
  }

  /** Takes out one that has a field of its own. */
  take(name: string): Field | undefined {
    const value = this.#values.get(name);
    this.#values.delete(name);
    return value;
  }

  /** The rest. One without a value has null. */
  rest(): Record<string, string | null> {
    return Object.fromEntries([...this.#values].map(([name, value]) => [name, value.octets("params") || null]));
  }
}

/** Writes parameters in order of name. `reserved` are those that have fields of their own. */
export function writeParameters(params: Readonly<Record<string, string | null>>, reserved: readonly string[]): string {
  const entries = Object.entries(params).map(([name, value]) => ({
    name: shaped("params", name, NAME).toLowerCase(),
    value,
  }));
  entries.sort((a, b) => (a.name < b.name ? -1 : 1));
  const written = entries.map(({ name, value }, index) => {
    if (reserved.includes(name) || name === entries[index - 1]?.name)
      refuseValue("params", `cannot give "${name}" again`);
    return `;${name}${optional("=", value === null ? null : required("params", value), NOT_PARAMCHAR)}`;
  });
  return written.join("");
}
