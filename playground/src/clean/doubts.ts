// Signs that a text was read the wrong way, where nothing is invalid and so nothing else would show it.
import type { Link } from "urikit/links";

const ROW_DOUBTS: readonly [RegExp, string][] = [
  [/[\s,;|]https?:\/\//i, "it is taken for one URL, but may be several"],
  [/\s/, "its spaces are taken for part of the URL; if this is a sentence, read the text as prose"],
  [/[,;"]$/, "its last character is taken for part of the URL"],
];

export const doubtOfUrl = (url: string): string | undefined => ROW_DOUBTS.find(([sign]) => sign.test(url))?.[1];

/** A few words and then the extension of a file, as in `Annual Report 2024.pdf`. */
const REST_OF_NAME = /^(?: [^\s,;:]+){1,6}\.[a-z]\w{1,4}(?![^\s,;.)])/i;

/** For a line of prose that gave these links. */
export function doubtOfLine(line: string, links: readonly Link[]): string | undefined {
  const rests = links.map(({ end }, index) => line.slice(end, links[index + 1]?.start));
  const mayBeOneUrl = links.length === 1 && links[0]?.start === 0 && /^ [\p{L}\d]/u.test(rests[0] ?? "");
  if (mayBeOneUrl || rests.some((rest) => REST_OF_NAME.test(rest)))
    return "a link is taken to end at a space; if it goes on, read the text as a list";
  if (links.some(({ text }) => text.includes("&amp;")))
    return "its &amp; may stand for &, which the rules “clean” take it for";
  const hasOther = [line.slice(0, links[0]?.start), ...rests].some((rest) => /\w:\/\/\S/.test(rest));
  return hasOther ? "it has another URL, which is not taken for a link" : undefined;
}
