/** The path up to and including its last slash (RFC 3986 §5.2.3). */
export function directoryOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}

/** A relative path that leads from the directory of `base` to `target`. */
export function relativePath(target: string, base: string): string {
  const directory = directoryOf(base);
  let shared = 0;
  for (let index = 0; index < directory.length && directory[index] === target[index]; index++) {
    if (directory[index] === "/") shared = index + 1;
  }
  const climb = "../".repeat(directory.slice(shared).split("/").length - 1);
  const rest = target.slice(shared);
  // RFC 3986 §4.2: it must not read as an empty reference, an absolute path or a scheme.
  return climb === "" && /^(?:$|\/|[^/]*:)/.test(rest) ? `./${rest}` : climb + rest;
}
