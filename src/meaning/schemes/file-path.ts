import { unknownName } from "../../syntax/core/choice.js";
import { errorIn, requireString } from "../../syntax/core/error.js";
import { wellFormed } from "../../syntax/percent/escape.js";
import { boundedText } from "./field.js";
import { writeHost } from "./server.js";
import { escapeValue } from "./write.js";

/**
 * Options of `file.toPath` and `file.fromPath`.
 *
 * @example
 * file.toPath("file://nas.example/team/a", { platform: "windows" }); // => "\\\\nas.example\\team\\a"
 */
export interface PathOptions {
  /** The default is `posix`, on every system. */
  platform?: "posix" | "windows" | undefined;
}

interface Location {
  host: string | null;
  drive: string | null;
  segments: string[];
}

function isWindows({ platform = "posix" }: PathOptions = {}): boolean {
  if (platform !== "posix" && platform !== "windows") throw unknownName("platform", platform, ["posix", "windows"]);
  return platform === "windows";
}

export function toPath(url: string, { host, drive, segments }: Location, options?: PathOptions): string {
  const windows = isWindows(options);
  // A host in the path counts on Windows alone: "//a/b" is a POSIX path too.
  const isLocal = host === null || host === "localhost";
  const refuse = (reason: string): never => {
    throw errorIn(url, "no-path", reason);
  };
  for (const segment of segments) {
    if (segment.includes("/") || (windows && segment.includes("\\")))
      refuse("an escaped slash in the segments cannot be part of a file name");
    if (segment.includes("\0") || !segment.isWellFormed())
      refuse("the segments hold a NUL, or escapes that are not UTF-8");
  }
  const names = drive === null ? segments : [`${drive}:`, ...segments];
  if (!windows) return isLocal ? `/${names.join("/")}` : refuse("a POSIX path cannot name another host");

  // The colon of a drive may have been escaped, as some editors do.
  if (isLocal && /^[a-z]:$/i.test(names[0] ?? "")) return `${names[0]}\\${names.slice(1).join("\\")}`;
  // RFC 8089 E.3: a share on the host, or in the path after four or five slashes.
  const start = names.findIndex((name) => name !== "");
  const share =
    host !== null
      ? [host, ...names]
      : start > 0
        ? names.slice(start)
        : refuse("a Windows path needs a drive or a host");
  // "\\.\" and "\\?\" lead to devices, not to a host.
  return /^[.?]$/.test(share[0] ?? "") ? refuse("the host is not a host name") : `\\\\${share.join("\\")}`;
}

export function fromPath(path: string, options?: PathOptions): string {
  requireString(path);
  boundedText(path);
  const refuse = (reason: string): never => {
    throw errorIn(path, "invalid-path", reason);
  };
  const join = (names: readonly string[]): string => names.map((name) => escapeValue(name)).join("/");
  if (wellFormed(path).includes("\0")) refuse("a path cannot hold a NUL");
  if (!isWindows(options))
    return path.startsWith("/") ? `file://${join(path.split("/"))}` : refuse("the path is not absolute");

  // "\\?\" only lifts the limit on a path's length.
  const plain = path.replace(/^\\\\\?\\UNC\\/i, "\\\\").replace(/^\\\\\?\\(?=[a-z]:)/i, "");
  const names = plain.split(/[\\/]/);
  if (/^[a-z]:[\\/]/i.test(plain)) return `file:///${join(names)}`;
  if (!/^[\\/]{2}[^\\/.?]/.test(plain)) refuse("the path starts with neither a drive and a slash nor a UNC host");
  return `file://${writeHost(names[2])}/${join(names.slice(3))}`;
}
