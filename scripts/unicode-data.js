// What the scripts that make tables from Unicode's data files share.

/** The lines of a data file, each as its fields and its comment. */
export function recordsOf(text) {
  return text.split("\n").flatMap((line) => {
    const [data, comment] = line.split("#");
    return data.includes(";") ? [{ fields: data.split(";").map((field) => field.trim()), comment }] : [];
  });
}

/** The code points of a field such as "0041..005A". */
export function* codePointsIn(range) {
  const [first, last = first] = range.split("..").map((hex) => Number.parseInt(hex, 16));
  for (let codePoint = first; codePoint <= last; codePoint++) yield codePoint;
}

/** A template literal of words, in lines that fit the formatter's width. */
export function wrapped(words, separator) {
  const lines = [""];
  for (const word of words) {
    if (lines.at(-1).length + word.length >= 118) lines.push("");
    lines[lines.length - 1] += word + separator;
  }
  return `\`\\\n${lines.join("\\\n").trimEnd()}\``;
}
