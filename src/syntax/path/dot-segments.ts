const DOT_SEGMENT = /(?:^|\/)\.\.?(?:\/|$)/;

/**
 * Regex source for a dot that is plainly no part of a dot segment, given that the same held for any dot before it: it
 * does not start a segment, or a word character follows. It has one way to match, so a later mismatch retries nothing.
 */
export const PLAIN_DOT = "\\.(?!(?<=/\\.)(?!\\w))";

function hasDotSegments(path: string): boolean {
  return DOT_SEGMENT.test(path);
}

/** RFC 3986 §5.2.4, on a stack of segments so that it takes linear time. */
export function removeDotSegments(path: string): string {
  if (!hasDotSegments(path)) return path;
  const input = path.split("/");
  // Steps A and D: dots at the very start go, with their slash.
  let index = input.findIndex((segment) => segment !== "." && segment !== "..");
  if (index < 0) return "";
  // The first item is what stands before the first slash, so it is emptied and never removed.
  const output = [input[index]];
  while (++index < input.length) {
    const segment = input[index];
    if (segment !== "." && segment !== "..") {
      output.push(segment);
      continue;
    }
    if (segment === "..") {
      if (output.length > 1) output.pop();
      else output[0] = "";
    }
    if (index === input.length - 1) output.push("");
  }
  return output.join("/");
}

/**
 * Removes dot segments but keeps each `..` that has nothing to climb out of, as RFC 2396 §5.2 step 6 does and as a
 * relative path needs.
 */
export function collapseDotSegments(path: string): string {
  if (!hasDotSegments(path)) return path;
  const root = path.startsWith("/") ? "/" : "";
  const input = path.slice(root.length).split("/");
  const output: string[] = [];
  for (const [index, segment] of input.entries()) {
    const climbs = segment === ".." && output.length > 0 && output.at(-1) !== "..";
    if (climbs) output.pop();
    if (!climbs && segment !== ".") output.push(segment);
    else if (index === input.length - 1) output.push("");
  }
  const collapsed = output.join("/");
  // A relative path must not turn into an absolute or an empty one.
  return root === "" && output[0] === "" ? `./${collapsed}` : root + collapsed;
}
