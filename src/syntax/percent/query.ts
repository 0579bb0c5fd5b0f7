import { requireString } from "../core/error.js";
import { cut } from "../core/text.js";
import { decodeReadable } from "./readable.js";

/**
 * One `name=value` pair of a query.
 *
 * @example
 * parseQuery("a=%C3%A9"); // => [{ name: "a", value: "é", raw: "a=%C3%A9" }]
 */
export interface QueryParameter {
  name: string;
  /** Null when there is no `=`. */
  value: string | null;
  /** The pair as written. */
  raw: string;
}

/**
 * Options of `parseQuery`.
 *
 * @example
 * parseQuery("s=a+b", { form: true })[0].value; // => "a b"
 */
export interface QueryOptions {
  /** A `+` is a space, as in what forms send. */
  form?: boolean | undefined;
}

/**
 * Splits a query (without its `?`) at `&` and decodes each name and value once. Nothing is lost: escapes that are not
 * UTF-8 stay as written, empty pairs are kept, and joining every `raw` with `&` gives the query back.
 *
 * @example
 * parseQuery("flag&s=a+b", { form: true }).map(({ name, value }) => [name, value]); // => [["flag", null], ["s", "a b"]]
 */
export function parseQuery(query: string, { form = false }: QueryOptions = {}): QueryParameter[] {
  requireString(query);
  return splitQuery(query, form);
}

/** The parameters of an identifier. A `+` is a space where forms are sent: in http(s), ws(s) and relative references. */
export function splitQueryOf(uri: Readonly<Record<"scheme" | "query", string | null>>): QueryParameter[] {
  const query = uri.query ?? "";
  return splitQuery(query, query.includes("+") && /^(?:https?|wss?)?$/i.test(uri.scheme ?? ""));
}

/** `parseQuery`, for a query that is known to be a string. */
export function splitQuery(query: string, form: boolean): QueryParameter[] {
  if (query === "") return [];
  return query.split("&").map((raw) => {
    const [name, value] = cut(form ? raw.replaceAll("+", " ") : raw, "=");
    return { name: decodeReadable(name), value: value === null ? null : decodeReadable(value), raw };
  });
}
