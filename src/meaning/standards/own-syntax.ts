import { strip } from "../../syntax/whatwg/strip.js";
import { hasDotSegment } from "../schemes/field.js";

// The URL Standard's parser removes dot segments from the first four, and refuses the last two.
const IS_DAMAGED = /^[\0- ]*(?:gopher|news|nntp|prospero|ed2k|pack):/i;
// In these, dots are data too, but so rare that the URL Standard reads all the rest.
const KEEPS_DOTS = /^[\0- ]*(?:wais|ldap|ircs?|xmpp):/i;
// Both readers drop a tab or a line break, so one must not hide the scheme.
const BREAK_IN_SCHEME = /^[\0- ]*[a-z\d]+[\t\n\r]/i;

/** Whether the URL Standard's parser would damage or refuse an identifier for its scheme's sake. */
export function needsOwnSyntax(input: string): boolean {
  // None of these schemes starts with "h", as nearly every input does.
  if (input.charCodeAt(0) === 0x68) return false;
  const text = BREAK_IN_SCHEME.test(input) ? strip(input) : input;
  return IS_DAMAGED.test(text) || (KEEPS_DOTS.test(text) && hasDotSegment(strip(text)));
}
