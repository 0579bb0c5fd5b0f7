/** All that a `LinkStream` gives for a text that is cut at these indices. */
export function streamed(stream, text, cuts = []) {
  const bounds = [0, ...cuts.map((cut) => cut % (text.length + 1)).sort((a, b) => a - b), text.length];
  const links = [];
  for (let at = 1; at < bounds.length && stream.fault === undefined; at++)
    links.push(...stream.write(text.slice(bounds[at - 1], bounds[at])));
  links.push(...stream.end(false));
  return { links, fault: stream.fault?.code };
}

export const everyIndex = (text) => Array.from({ length: text.length }, (_, index) => index);

/** The text from a line and a column on. */
export function textAt(text, { line, column }) {
  const breaks = [...text.matchAll(/\r\n?|\n/g)].map((match) => match.index + match[0].length);
  return text.slice([0, ...breaks][line - 1] + column - 1);
}
