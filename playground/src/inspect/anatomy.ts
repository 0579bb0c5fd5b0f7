import type { Uri } from "urikit";
import { code, element } from "../dom.js";

function delimiter(text: string): HTMLElement {
  return element("span", "faint", code(text));
}

/** The identifier with each component coloured and labelled, and the delimiters between them. */
export function anatomyOf(uri: Uri): HTMLElement {
  const part = (
    name: "scheme" | "userinfo" | "host" | "port" | "path" | "query" | "fragment",
    before: string,
    after = "",
  ): HTMLElement[] => {
    const text = uri[name];
    if (text === null || (name === "path" && text === "")) return [];
    const labelled = element("span", `part ${name}`, code(text), element("small", "", name));
    // One unit, so that a line never breaks between a component and its delimiter.
    return [element("span", "unit", delimiter(before), labelled, delimiter(after))];
  };
  return element(
    "div",
    "anatomy",
    ...part("scheme", "", ":"),
    uri.host !== null && delimiter("//"),
    ...part("userinfo", "", "@"),
    ...part("host", ""),
    ...part("port", ":"),
    ...part("path", ""),
    ...part("query", "?"),
    ...part("fragment", "#"),
  );
}
