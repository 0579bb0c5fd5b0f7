import { recompose } from "../../syntax/uri/components.js";
import { type Identifier, textOf } from "../../syntax/uri/identifier.js";
import { definitionOf, readStripped, schemeBy } from "./definition.js";
import { Field, open, type Shape } from "./field.js";
import { fromPath, type PathOptions, toPath } from "./file-path.js";
import type { Equivalence, Reader, Scheme, Spelled } from "./scheme.js";
import { readSegments, writeSegments } from "./segments.js";
import {
  type RareCredentials,
  readHost,
  splitAuthority,
  splitCredentials,
  writeHost,
  writeUserinfo,
} from "./server.js";
import { asUri } from "./spelling.js";
import { type Draft, shaped } from "./write.js";

/**
 * RFC 8089 §2, with the drive letters and backslashes of its Appendix E.
 *
 * @example
 * file.parse("file:///c:/a.txt"); // => { scheme: "file", host: null, drive: "c", segments: ["a.txt"], isLocal: true }
 */
export interface FileFields extends RareCredentials, Spelled {
  scheme: "file";
  /** Null if it is absent or empty. */
  host: string | null;
  /** The letter alone. */
  drive: string | null;
  /** The path after the drive. */
  segments: string[];
  /** The host is `localhost`, or there is none, not even in the path as in `file:////host/share` (E.3.2). */
  isLocal: boolean;
}

const DRIVE: Shape = { pattern: /^[a-z]$/i, expected: "one letter" };
const STARTS_WITH_DRIVE = /^[a-z][:|](?:\/|$)/i;

function parse(input: string): FileFields {
  const [written] = open(input, "file").body.cut("?");
  const body = new Field(written.input, written.start, written.text.replaceAll("\\", "/"));
  const [authority, path] = splitHierarchy(body);
  // E.1: file-auth = "localhost" / [ userinfo "@" ] host
  const [credentials, name] = authority?.text ? splitCredentials(authority) : [];
  const host = name ? readHost(name) : null;
  const drive = path && STARTS_WITH_DRIVE.test(path.text) ? path.text.charAt(0) : null;
  const names = drive === null ? path : path?.cut("/")[1];
  const segments = names ? readSegments(names) : [];
  // E.3.2: unc-authority = 2*3"/" file-host. A drive after too many slashes is no host.
  const first = segments.findIndex((segment) => segment !== "");
  const isUnc = drive === null && [1, 2].includes(first) && !/^[a-z][:|]$/i.test(segments[first] ?? "");
  return {
    scheme: "file",
    ...credentials,
    host,
    drive,
    segments,
    isLocal: host === null ? !isUnc : host === "localhost",
  };
}

function splitHierarchy(body: Field): [authority: Field | undefined, path: Field | undefined] {
  // E.2: "file:c:/a", and the slip "file://c:/a"
  const slashes = body.text.startsWith("//") ? 2 : 0;
  if (STARTS_WITH_DRIVE.test(body.text.slice(slashes))) return [undefined, body.slice(slashes)];
  if (slashes > 0) return splitAuthority(body);
  return body.text.startsWith("/") ? [undefined, body.slice(1)] : body.refuse("segments", "must form an absolute path");
}

export const fileReader: Reader<FileFields, Draft<FileFields>> = {
  sent: ["user", "password"],
  parse,
};

export const fileDefinition = /* @__PURE__ */ definitionOf(fileReader, {
  equivalence: () => fileEquivalence,
  // E.4: a backslash in the path is a slash, and the bar of a drive a colon (E.2.2). Escaped, they would be neither.
  asUri: (text) =>
    asUri(
      text.replace(/^[^?#]*/, (hierarchy) =>
        hierarchy.replaceAll("\\", "/").replace(/^(file:(?:\/\/[^/]*\/|\/{0,2})[a-z])\|(?=\/|$)/i, "$1:"),
      ),
    ),
  format({ user, password, host, drive, segments = [] }) {
    const userinfo = writeUserinfo({ user, password });
    // A first name that looks like a drive must not become one.
    const path =
      drive == null
        ? writeSegments(segments).replace(/^(\/[a-z]):(?=\/|$)/i, "$1%3A")
        : `/${shaped("drive", drive, DRIVE)}:${writeSegments(segments)}`;
    return `file://${host || userinfo ? userinfo + writeHost(host) : ""}${path || (host ? "" : "/")}`;
  },
});

/**
 * file URLs, and their paths on either platform, whatever system this runs on.
 *
 * @example
 * file.fromPath("E:\\My Work\\a.txt", { platform: "windows" }); // => "file:///E:/My%20Work/a.txt"
 * file.toPath("file://localhost/opt/g++/lib%20x", { platform: "posix" }); // => "/opt/g++/lib x"
 */
export const file: Scheme<FileFields, Draft<FileFields>> & {
  /** The path that a file URL names. An escaped slash is an error, not a separator. */
  toPath(url: Identifier, options?: PathOptions): string;
  /** The file URL of an absolute path. */
  fromPath(path: string, options?: PathOptions): string;
} = /* @__PURE__ */ Object.assign(/* @__PURE__ */ schemeBy(fileDefinition), {
  toPath: (url: Identifier, options?: PathOptions) => toPath(textOf(url), readStripped(url, parse), options),
  fromPath,
});

export const fileEquivalence: Equivalence = {
  // There is no port: the colon of "file://c:/a" belongs to a drive.
  skips: ["drop-default-port"],
  // §2: no authority, an empty one and "localhost" are all this machine. Before "//", dropping it would make a UNC path.
  normalize(href, components) {
    const { userinfo, host, port, path } = components;
    const isLocal = (host === null || host === "localhost") && (userinfo ?? port) === null && /^\/(?!\/)/.test(path);
    return isLocal ? recompose({ ...components, host: "" }) : href;
  },
};
