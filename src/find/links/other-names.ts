import { matchEnd } from "../../syntax/core/text.js";
import { isAt } from "./candidate.js";

// A wrong host is worse than no link. These tell a name that is only a part of something else.

/** A file in a folder, a handle, or a Matrix user or room. */
const AFTER_SIGIL = /(?<=[/\\@]|(?<![\w/])[@#!][\w.=+-]{1,64}:)/y;
/** A longer name whose start is no label, such as `*.` or `${stage}.`. */
const AFTER_FIRST_LABEL = /(?<=[*}>%\p{So}]\uFE0F?\.|\}-|[[(]\.[\])])/uy;
const PLACEHOLDER = /[.-](?:\$[{(a-z]|\{|%[a-z(]|(?:\*|<[\w-]{1,32}>)\.)|[[(]\.[\])]/iy;
/** scp and Git write a host, a colon and a path. */
const REMOTE_PATH = /:(?!https?:|\d+\/|\/\/)(?:[\w-]{0,64}[/~]|[\w-]{1,64}\.\w)/iy;
const REST_OF_WORD = /[!#-&*-;=?-Z\\^-~]{0,2048}/y;

export const isTailOfName = (text: string, start: number): boolean =>
  isAt(AFTER_SIGIL, text, start) || isAt(AFTER_FIRST_LABEL, text, start);

/** Whether a name goes on in a placeholder, or after a dot that has been defanged. */
export const isHeadOfName = (text: string, end: number): boolean => isAt(PLACEHOLDER, text, end);

export const isRemote = (text: string, hostEnd: number): boolean => isAt(REMOTE_PATH, text, hostEnd);

/** Where ASCII ends that has no space, quote or bracket. */
export const wordEnd = (text: string, index: number): number => matchEnd(REST_OF_WORD, text, index);
