import { SCHEME } from "../core/char-set.js";
import { errorIn } from "../core/error.js";
import { Report } from "../core/problem.js";
import { escapeText, wellFormed } from "../percent/escape.js";
import { type Components, componentsOf, recompose } from "./components.js";
import type { Uri } from "./uri.js";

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

export function edit(uri: Uri, changes: Changes): Uri {
  const { reader } = uri;
  const wanted = componentsOf(uri);
  for (const [key, value] of Object.entries(changes)) {
    if (value === undefined) continue;
    if (!Object.hasOwn(wanted, key)) refuse(uri, `there is no component called "${key}"`);
    const name = key as keyof Components;
    let text = value === null ? null : wellFormed(String(value));
    if (text !== null && SHAPES[name]?.test(text) === false) refuse(uri, `the new ${name} is not valid`);
    if (text !== null && name !== "scheme" && name !== "host" && name !== "port")
      text = escapeText(text, reader.literals[name]);
    if (name === "path") wanted.path = text ?? "";
    else wanted[name] = text;
  }
  if (wanted.host === null && (wanted.userinfo ?? wanted.port) !== null) refuse(uri, "userinfo and a port need a host");
  if (wanted.host !== null && /^[^/]/.test(wanted.path)) {
    if (changes.path === undefined) refuse(uri, "a host cannot precede a path that has no leading slash");
    wanted.path = `/${wanted.path}`;
  }

  const href = recompose(wanted);
  const result = reader.parse(href, null);
  if (result === null) {
    const report = new Report();
    reader.parse(href, null, report);
    refuse(uri, report.problems()[0]?.message);
  }
  // The URL Standard finds a host in the path of a special URL that has none.
  if (!wanted.host && result.host) refuse(uri, "this scheme needs a host");
  // And a drive letter in "file://c:/".
  if (wanted.host && wanted.port !== null && !result.host) refuse(uri, "this scheme has no port");
  return result;
}

export function refuse(uri: Uri, reason: string | undefined): never {
  throw errorIn(uri.href, "impossible-edit", `cannot edit: ${reason}`);
}
