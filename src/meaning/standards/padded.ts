import { Report } from "../../syntax/core/problem.js";
import { trimEnd } from "../../syntax/core/text.js";
import { RfcStandard } from "../../syntax/rfc/profile.js";
import { startsOf } from "../../syntax/uri/split.js";
import { Uri } from "../../syntax/uri/uri.js";

/** `href` keeps white space as it was written, and the components have it collapsed. */
class PaddedUri extends Uri {
  readonly #written: string;

  constructor(written: string, uri: Uri) {
    const { href, reader, scheme, host, pathStart, pathEnd, queryEnd } = uri;
    const hostStart = host === null ? -1 : startsOf(uri).host;
    super(href, reader, scheme?.length ?? -1, hostStart, hostStart + (host?.length ?? 0), pathStart, pathEnd, queryEnd);
    this.#written = written;
  }

  override get href(): string {
    return this.#written;
  }
}

/** A standard under which white space collapses (XML Schema Part 2 §4.3.6): the ends go, and a run is one space. */
export class PaddedStandard extends RfcStandard {
  override parse(input: string, base: Uri | null, report?: Report): Uri | null {
    const start = input.search(/[^ \t\n\r]|$/);
    const text = trimEnd(input.slice(start), " \t\n\r");
    const value = text.replace(/[ \t\n\r]+/g, " ");
    if (value === input) return super.parse(input, base, report);
    const found = report && new Report();
    // Spans come from the text as written, and components from its value.
    const uri = super.parse(text, base, found) && super.parse(value, base);
    for (const problem of found?.problems() ?? [])
      report?.add({ ...problem, start: problem.start + start, end: problem.end + start });
    return uri === null || base !== null ? uri : new PaddedUri(input, uri);
  }
}
