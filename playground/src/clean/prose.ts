import { findLinks } from "urikit/links";

/** How the last words of a URL with spaces look: more path, a parameter, or the extension of a file. */
const URL_ENDING = /[/=]\w|\w[/=]|%[\da-f]{2}|\.[a-z]\w{1,4}$/i;

/** What stands after a link in a sentence: a pause, several words, a full stop, or a script without spaces. */
const SENTENCE_ENDING = /^[,;:.!?)]+ |^[,;]$|\s\S+\s|[.!?]$|^\p{Lo}/u;

/** Whether one word after a link is a remark on it. It is not in `/Report 2024`, `/wiki/New York` or `?q=red shoes`. */
function isRemark(link: string, after: string): boolean {
  if (!/^[^\S\t]+\S/.test(after) || /^\s+\d+$/.test(after)) return false;
  const isName = /[/=]\p{Lu}\p{Ll}+$/u.test(link) && /^ \p{Lu}\p{Ll}/u.test(after);
  return !isName && !/[?&](?:q|query|search)=[^&?]*$/.test(link);
}

/** Whether a line is words with a link among them, rather than one URL that has spaces in it. */
function isSentence(line: string): boolean {
  const [link, another] = findLinks(line);
  if (link === undefined || link.text === line) return false;
  const before = line.slice(0, link.start);
  const after = line.slice(link.end);
  if (another !== undefined || /\p{L}/u.test(before)) return /[\s\P{ASCII}]|\]\(/u.test(line);
  return before !== "" || (!URL_ENDING.test(after) && (SENTENCE_ENDING.test(after) || isRemark(link.text, after)));
}

function kindOf(line: string): "comment" | "sentence" | "link" | "identifier" | "words" | "word" {
  if (line.startsWith("#")) return "comment";
  if (isSentence(line)) return "sentence";
  if (/^(?:[a-z][a-z\d+.-]*:\S|\S+$)/i.test(line) && /[:./]\S/.test(line))
    return findLinks(line)[0]?.text === line ? "link" : "identifier";
  return /\s/.test(line) ? "words" : "word";
}

/**
 * Whether the first lines of a text are more likely prose than rows. A line counts double if the other reading would
 * damage it: a list takes a sentence for a URL, and prose cuts or misses an identifier that is no plain link.
 */
export function isProse(lines: readonly string[]): boolean {
  const { sentence = [], link = [], identifier = [], words = [] } = Object.groupBy(lines, kindOf);
  // One line of words is a title.
  const forProse = 2 * sentence.length + (words.length > 1 ? words.length : 0);
  return sentence.length + link.length > 0 && forProse >= link.length + 2 * identifier.length;
}

/** In a sentence a space follows each comma, so only a separator without one ends a cell. */
const cellsOf = (line: string): string[] =>
  line.split(/\t|[,;|](?=\S)/).map((cell) => cell.trim().replace(/^"|"$/g, ""));

const startsWithUrl = (cell: string): boolean =>
  /^(?:[a-z][a-z\d+.-]*:\/)?\//i.test(cell) || findLinks(cell)[0]?.start === 0;

/** Whether a line has a cell that starts with a URL. */
export const hasUrlCell = (line: string): boolean => cellsOf(line).some(startsWithUrl);

/** The first cells of a message have its time, and perhaps a date. */
const isMessage = (line: string): boolean =>
  cellsOf(line)
    .slice(0, 3)
    .some((cell) => /^(?:[\d./-]{5,10} )?\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?$/i.test(cell));

/**
 * Whether lines that have cells hold their links among words, as a chat's export does, rather than in a column. Prose
 * would lose a table's other columns, so it takes more to call lines prose that have no time.
 */
export function hasProseCells(lines: readonly string[]): boolean {
  const isChat = 2 * lines.filter(isMessage).length > lines.length;
  const isRow = (line: string): boolean =>
    cellsOf(line).some((cell) => startsWithUrl(cell) && !(isChat && isSentence(cell)));
  const { rows = [], others = [] } = Object.groupBy(lines, (line) => (isRow(line) ? "rows" : "others"));
  const sentences = others.filter((line) => findLinks(line).length > 0).length;
  return sentences > (isChat ? rows.length / 3 : rows.length);
}
