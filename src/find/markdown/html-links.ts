import { Tokenizer } from "htmlparser2";
import { findHtmlLinks } from "../html/find.js";
import type { MarkdownOptions } from "./find.js";
import { anchor, type Found, TextRun } from "./found.js";
import type { Span } from "./link-syntax.js";
import { OpenElements } from "./raw-html.js";

/** The links in the tags of some raw HTML. */
export function tagLinks(text: string, span: Span, { base }: MarkdownOptions): Found[] {
  const html = text.slice(span.start, span.end);
  if (!/[=(@]/.test(html)) return [];
  return findHtmlLinks(html, { base }).map(({ text: _, start, end, href, ...rendering }) => ({
    start: span.start + start,
    end: span.start + end,
    href,
    rendering: { ...anchor(null), ...rendering },
  }));
}

/** The links of an HTML block (CommonMark §4.6): those of its tags, then the bare ones of its text. */
export function htmlBlockLinks(html: string, options: MarkdownOptions): Found[] {
  const found = tagLinks(html, { start: 0, end: html.length }, options);
  const [run, elements] = [new TextRun(), new OpenElements()];
  let done = 0;
  const endRun = (): void => {
    const { context } = elements;
    const links = run.take(options);
    if (context === "text" || (context === "code" && options.code))
      for (const link of links) found.push({ ...link, rendering: anchor(null) });
  };
  const onTag = (opening: string) => (start: number, end: number) => {
    endRun();
    elements.pass(opening + html.slice(start, end));
  };
  const ignore = (): void => {};
  const tokenizer = new Tokenizer(
    { decodeEntities: true },
    {
      ontext: (start, end) => run.add(html.slice(start, end), start, end),
      ontextentity(codePoint, end) {
        // A reference that stands for two code points is reported twice.
        if (end > done) run.add(String.fromCodePoint(codePoint), html.lastIndexOf("&", end - 1), end);
        done = end;
      },
      onopentagname: onTag("<"),
      onclosetag: onTag("</"),
      oncomment: endRun,
      oncdata: endRun,
      ondeclaration: endRun,
      onprocessinginstruction: endRun,
      onend: endRun,
      onattribname: ignore,
      onattribdata: ignore,
      onattribentity: ignore,
      onattribend: ignore,
      onopentagend: ignore,
      onselfclosingtag: ignore,
    },
  );
  tokenizer.write(html);
  tokenizer.end();
  return found;
}
