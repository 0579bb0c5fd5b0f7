import { findLinks } from "urikit/links";

/** How the last words of a URL with spaces look: more path, a parameter, or the extension of a file. */
const URL_ENDING = /[/=%]|\.[a-z]\w{1,4}$/i;

/** Whether a line is words with a link among them, rather than one URL that has spaces in it. */
function isSentence(line: string): boolean {
  const [link, another] = findLinks(line);
  if (link === undefined || link.text === line) return false;
  const [before, after] = [line.slice(0, link.start), line.slice(link.end)];
  if (another !== undefined || /\p{L}/u.test(before)) return /[\s\P{ASCII}]/u.test(line);
  return before !== "" || (!URL_ENDING.test(after) && /^[,;:.!?)]+ |\s\S+\s|[.!?]$|^\p{Lo}/u.test(after));
}

/** Whether the first lines of a text are more likely sentences than rows. */
export function isProse(lines: readonly string[]): boolean {
  const sentences = lines.filter(isSentence).length;
  const rows = lines.filter(
    (line) => /^(?:[a-z][a-z\d+.-]*:\S|\S+$)/i.test(line) && /[:./]\S/.test(line) && !isSentence(line),
  );
  return sentences > 0 && sentences >= rows.length;
}
