import { definitionOf, schemeBy } from "./definition.js";
import { hasDotSegment, open, type Shape } from "./field.js";
import type { Equivalence, Reader, Scheme, SchemeAdvice, Spelled } from "./scheme.js";
import { refuseDotSegments } from "./segments.js";
import { readLogin, type Server, splitAuthority, writeLogin } from "./server.js";
import { type Draft, escapeValue, shaped } from "./write.js";

/**
 * RFC 1738 §3.2.
 *
 * @example
 * ftp.parse("ftp://example.com/%2Fetc/motd").directories; // => ["/etc"]
 */
export interface FtpFields extends Server, Spelled {
  scheme: "ftp";
  /** "anonymous" if the URL has none. The password is then the user's own e-mail address, so it is null here. */
  user: string;
  password: string | null;
  /** One `CWD` each, from the login directory. */
  directories: string[];
  name: string;
  /** Text, binary or a directory listing. */
  type: "a" | "i" | "d" | null;
}

const PORT = 21;
const TYPE: Shape = { pattern: /^[aid]$/i, expected: "a, i or d" };

export const ftpReader: Reader<FtpFields, Draft<FtpFields, "host">> = {
  sent: ["user", "password", "directories", "name"],
  parse(input) {
    const [authority, path] = splitAuthority(open(input, "ftp").body);
    const { user, ...login } = readLogin(authority, PORT);
    const suffix = path?.text.search(/;type=[^/;]*$/i) ?? -1;
    const type = suffix < 0 ? undefined : path?.slice(suffix + ";type=".length).matching("type", TYPE);
    const [names, name] = (suffix < 0 ? path : path?.slice(0, suffix))?.cutLast("/") ?? [];
    return {
      scheme: "ftp",
      user: user ?? "anonymous",
      ...login,
      directories: name && names ? names.split("/").map((directory) => directory.octets("directories")) : [],
      name: (name ?? names)?.octets("name") ?? "",
      type: (type?.toLowerCase() ?? null) as FtpFields["type"],
    };
  },
};

export const ftpDefinition = /* @__PURE__ */ definitionOf(ftpReader, {
  equivalence: () => ftpEquivalence,
  format(fields) {
    const { user, password, directories = [], name = "", type } = fields;
    refuseDotSegments("directories", directories);
    refuseDotSegments("name", [name]);
    const login = writeLogin({ ...fields, user: user === "anonymous" && password == null ? null : user }, PORT);
    const path = [...directories, name].map((segment) => escapeValue(segment, ";")).join("/");
    return `ftp://${login}/${path}${type == null ? "" : `;type=${shaped("type", type, TYPE)}`}`;
  },
});

/**
 * ftp URLs. They have no query: `?` is part of a name.
 *
 * @example
 * ftp.format({ host: "example.com", directories: ["pub"], name: "a;b", type: "i" }); // => "ftp://example.com/pub/a%3Bb;type=i"
 */
export const ftp: Scheme<FtpFields, Draft<FtpFields, "host">> = /* @__PURE__ */ schemeBy(ftpDefinition);

export const ftpEquivalence: Equivalence = {
  defaultPort: PORT,
  normalize: (href) =>
    href.replace(/^([^#]*)(;type=[aid])(?=#|$)/i, (_, before: string, type: string) => before + type.toLowerCase()),
};

/** RFC 1738 §3.2.2 makes a `CWD` of each segment, while RFC 3986 §5.2.4 and the URL Standard remove these. */
export const adviseOnFtp: SchemeAdvice = (input, report) => {
  const [, path] = splitAuthority(open(input, "ftp").body);
  const dots = path?.split("/").find(({ text }) => hasDotSegment(text));
  dots?.warn(report, "directories", "has a dot segment, which an FTP client may send and normalising removes");
};
