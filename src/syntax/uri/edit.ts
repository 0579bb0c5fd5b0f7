import { type Literals, SCHEME } from "../core/char-set.js";
import { errorIn } from "../core/error.js";
import { Report } from "../core/problem.js";
import { escapeText, wellFormed } from "../percent/escape.js";
import { type Components, componentsOf, recompose } from "./components.js";

/**
 * New text for components, without delimiters. Null removes one. Escapes in the text stay, and what the component
 * cannot hold is escaped.
 *
 * @example
 * parse("https://example.com/a?b#c").with({ path: "/why?", fragment: null }).href; // => "https://example.com/why%3F?b"
 */
export interface Changes {
  scheme?: string | null | undefined;
  userinfo?: string | null | undefined;
  host?: string | null | undefined;
  port?: string | number | null | undefined;
  path?: string | undefined;
  query?: string | null | undefined;
  fragment?: string | null | undefined;
}

// These three cannot be escaped, so text that would end them early is refused.
const SHAPES: Partial<Record<keyof Components, RegExp>> = {
  scheme: /* @__PURE__ */ new RegExp(`^${SCHEME}$`),
  host: /^(?:\[[^\]/\\?#@\0- ]*\]|[^:/\\?#@|\0- ]*)$/,
  port: /^\d*$/,
};

/** What an edit needs of a `Uri`. That class imports this file, so it cannot be named here. */
interface Editable<Result> extends Readonly<Components> {
  readonly href: string;
  readonly definition: {
    readonly literals: Literals;
    parse(input: string, base: null, report?: Report): Result | null;
  };
}

export function edit<Result extends Readonly<Components>>(uri: Editable<Result>, changes: Changes): Result {
  const { definition } = uri;
  const wanted = componentsOf(uri);
  for (const name of Object.keys(changes) as (keyof Literals)[]) {
    const value = changes[name];
    if (value === undefined) continue;
    const text = wellFormed(`${value ?? ""}`);
    const shape = SHAPES[name];
    if (!Object.hasOwn(wanted, name)) refuse(uri, `${name} is not one of ${Object.keys(wanted).join(", ")}`);
    if (value !== null && shape?.test(text) === false) refuse(uri, `the new ${name} is not valid`);
    if (value === null && name !== "path") wanted[name] = null;
    else wanted[name] = shape ? text : escapeText(text, definition.literals[name]);
  }
  if (wanted.host !== null && wanted.path !== "" && wanted.path[0] !== "/") {
    if (changes.path === undefined) refuse(uri, 'the path must start with "/"');
    wanted.path = `/${wanted.path}`;
  }
  if (wanted.host === null && (wanted.userinfo ?? wanted.port) !== null) refuse(uri, "a host is required");

  const href = recompose(wanted);
  const result = definition.parse(href, null) ?? parseOrRefuse(uri, href);
  // The URL Standard finds a host in the path of a special URL that has none, and a drive letter in "file://c:/".
  if (!wanted.host && result.host) refuse(uri, "a host is required");
  if (wanted.host && wanted.port !== null && !result.host) refuse(uri, "the new port is not valid");
  return result;
}

function parseOrRefuse<Result>(uri: Editable<Result>, href: string): Result {
  const report = new Report();
  return uri.definition.parse(href, null, report) ?? refuse(uri, report.errors[0]?.message);
}

export function refuse(uri: { readonly href: string }, reason: string | undefined): never {
  throw errorIn(uri.href, "impossible-edit", `cannot edit: ${reason}`);
}
