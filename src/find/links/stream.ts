import { matchEnd } from "../../syntax/core/text.js";
import { type FindOptions, findLinks } from "./find.js";
import { Locator, type Place } from "./locator.js";
import { MAX_MARKED_LENGTH } from "./markup.js";
import { MAX_DELIMITED_LENGTH } from "./schemes.js";

export interface Found extends Place {
  text: string;
  href: string;
}

// With no white space for this long, the text is cut all the same.
const MAX_HELD_LENGTH = 1 << 20;
const INSIDE_BRACKETS = /[^<>]*/y;

/** The last place, or 0, that is after white space and outside any `<…>` that may hold a wrapped link. */
function cutAfterSpace(text: string): number {
  function afterSpace(end: number): number {
    let index = end;
    while (index > 0 && text[index - 1] !== " " && text[index - 1] !== "\n") index--;
    return index;
  }
  // What follows a link in its line bears on its end, so that must have come too.
  const lineStart = text.lastIndexOf("\n") + 1;
  let cut = Math.max(lineStart, afterSpace(text.length - MAX_MARKED_LENGTH));
  while (cut > 0) {
    const from = Math.max(0, cut - MAX_DELIMITED_LENGTH - 16);
    const opener = from + text.slice(from, cut).lastIndexOf("<");
    // It has closed already, or another has opened, so that it never will.
    const next = matchEnd(INSIDE_BRACKETS, text, opener + 1);
    if (opener < from || next < cut || text[next] === "<") return cut;
    if (!/^<(?:URL:\s*)?(?:[a-z\d]+:|$)/i.test(text.slice(opener, opener + 32))) return cut;
    cut = afterSpace(opener);
  }
  return 0;
}

/** A place to cut a text that has too long a run without white space. */
function cutBetweenLinks(text: string, options: FindOptions): number {
  if (text.length < MAX_HELD_LENGTH) return 0;
  const limit = text.length - 2 * MAX_DELIMITED_LENGTH;
  const links = findLinks(text, options);
  // Cut where a link ends, if one does, so that what leads up to the next stays with it.
  const last = links.findLast(({ end }) => end <= limit)?.end ?? 0;
  return last > limit - MAX_HELD_LENGTH / 2 || links.some(({ start, end }) => start < limit && end > limit)
    ? last
    : limit;
}

/** The links of a text, a batch for each chunk. */
export async function* linksInText(chunks: AsyncIterable<string>, options: FindOptions): AsyncGenerator<Found[]> {
  const locator = new Locator();
  // `lead` is the end of the line so far: its links are out, but a mark in it may still be open.
  let [lead, held, offset] = ["", "", 0];
  const take = (length: number): Found[] => {
    if (length === 0) return [];
    const searched = lead + held.slice(0, length);
    const found = findLinks(lead + held, options)
      .filter(({ start }) => start >= lead.length && start < searched.length)
      .map(({ text, start, href }) => {
        const { line, column } = locator.moveTo(offset + start - lead.length);
        return { line, column, text, href };
      });
    lead = searched.endsWith(" ") ? searched.slice(-MAX_MARKED_LENGTH) : "";
    held = held.slice(length);
    offset += length;
    locator.moveTo(offset);
    return found;
  };
  for await (const chunk of chunks) {
    locator.add(chunk);
    held += chunk;
    yield take(cutAfterSpace(held) || cutBetweenLinks(held, options));
  }
  yield take(held.length);
}
