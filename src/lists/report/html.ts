import { visible } from "../../meaning/display/visible.js";
import { escapeHtml } from "../../syntax/core/html.js";

/** Markup, as opposed to text. */
export class Html {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

/** `false` and `undefined` write nothing, so that a template can use `condition && part`. */
export type Content = Html | string | false | undefined | readonly Content[];

function sourceOf(content: Content): string {
  if (content === false || content === undefined) return "";
  if (content instanceof Html) return content.source;
  return typeof content === "string" ? escapeHtml(visible(content)) : content.map(sourceOf).join("");
}

/** A template of markup. Every string that is put into it is escaped, and so stays text. */
export function html(markup: TemplateStringsArray, ...contents: Content[]): Html {
  return new Html(markup.map((piece, index) => piece + sourceOf(contents[index])).join(""));
}
