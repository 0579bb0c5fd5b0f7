import { Report } from "../../syntax/core/problem.js";
import { trimEnd } from "../../syntax/core/text.js";
import { type Profile, standardOf } from "../../syntax/rfc/profile.js";
import { startsOf } from "../../syntax/uri/split.js";
import type { StandardId } from "../../syntax/uri/standard-id.js";
import { type Standard, Uri } from "../../syntax/uri/uri.js";

/** The same components, with an `href` that keeps white space as it was written. */
function padded(written: string, uri: Uri): Uri {
  const { href, definition, scheme, host, pathStart, pathEnd, queryEnd } = uri;
  const hostStart = host === null ? -1 : startsOf(uri).host;
  const hostEnd = hostStart + (host?.length ?? 0);
  return new Uri(href, definition, scheme?.length ?? -1, hostStart, hostEnd, pathStart, pathEnd, queryEnd, written);
}

/** A standard under which white space collapses (XML Schema Part 2 §4.3.6): the ends go, and a run is one space. */
export function paddedStandardOf(id: StandardId, profile: Profile): Standard {
  const standard = standardOf(id, profile);
  const { parse } = standard;
  standard.parse = (input, base, report) => {
    const start = input.search(/[^ \t\n\r]|$/);
    const text = trimEnd(input.slice(start), " \t\n\r");
    const value = text.replace(/[ \t\n\r]+/g, " ");
    if (value === input) return parse(input, base, report);
    const found = report && new Report();
    // Spans come from the text as written, and components from its value.
    const uri = parse(text, base, found) && parse(value, base);
    for (const problem of found?.problems() ?? [])
      report?.add({ ...problem, start: problem.start + start, end: problem.end + start });
    return uri === null || base !== null ? uri : padded(input, uri);
  };
  return standard;
}
