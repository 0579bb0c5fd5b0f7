import { matchEnd } from "../../syntax/core/text.js";
import { isAt } from "./candidate.js";
import { isAfterSymbol, isBeforeSymbol } from "./symbols.js";

// A wrong host is worse than no link. These tell a name that is only a part of something else.

/** A file in a folder, a handle, or a Matrix user or room. */
const AFTER_SIGIL = /(?<=[/\\@]|(?<![\w/])[@#!][\w.=+-]{1,64}:)/y;
/** A longer name whose start is no label, such as `*.` or `${stage}.`. */
const AFTER_FIRST_LABEL = /(?<=[*}>%]\.|\}-|\w\xAD|[[(]\.[\])])/uy;
const PLACEHOLDER =
  /[.-](?:\$[{(a-z]|\{|%[a-z(]|(?:\*|<[\w-]{1,32}>)\.)|[[(]\.[\])]|:(?:\$[{(a-z]|\{|%[a-z(]|<port>)/iy;
/** More of a name after a placeholder or an unseen character, a password with any characters, or an ellipsis. */
const REST_OF_AUTHORITY =
  /\.?[[{$%\xAD\u200B\u2060][^\s/.,]{0,64}\.[a-z]|\.[\xAD\u200B\u2060][a-z]|(?:\{[^\s/:]{0,64})?:(?!\d{1,5}[?#,;)\]<"'])[^\s/@]{0,256}@|(?<=\.[a-z]{1,63})(?:…|\.\.\.)/iy;
/** scp and Git write a host, a colon and a path. */
const REMOTE_PATH = /:(?!https?:|\d+\/|\/\/)(?:[\w-]{0,64}[/~]|[\w-]{1,64}\.\w)/iy;
const REST_OF_WORD = /[!#-&*-;=?-Z\\^-~]{0,2048}/y;

export const isTailOfName = (text: string, start: number): boolean =>
  isAt(AFTER_SIGIL, text, start) || isAt(AFTER_FIRST_LABEL, text, start) || isAfterSymbol(text, start);

/** Whether a name goes on in a placeholder or a symbol, or after a dot that has been defanged. */
export const isHeadOfName = (text: string, name: string, end: number): boolean =>
  isAt(PLACEHOLDER, text, end) || isBeforeSymbol(text, name, end);

/** Where an authority is known to go on to, if it does. Ask only of a host that lacks a top-level domain. */
export const restOfAuthority = (text: string, hostEnd: number): number => matchEnd(REST_OF_AUTHORITY, text, hostEnd);

export const isRemote = (text: string, hostEnd: number): boolean => isAt(REMOTE_PATH, text, hostEnd);

/** Where ASCII ends that has no space, quote or bracket. */
export const wordEnd = (text: string, index: number): number => matchEnd(REST_OF_WORD, text, index);
