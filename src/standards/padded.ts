import { Report } from "../core/problem.js";
import { trimEnd } from "../core/text.js";
import { RfcStandard } from "../rfc/profile.js";
import { startsOf } from "../uri/split.js";
import { Uri } from "../uri/uri.js";

/** `href` keeps the white space around the identifier, and the components do not. */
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

/** A standard under which white space at either end does not count, as in XML Schema. */
export class PaddedStandard extends RfcStandard {
  override parse(input: string, base: Uri | null, report?: Report): Uri | null {
    const start = input.search(/[^ \t\n\r]|$/);
    const text = trimEnd(input.slice(start), " \t\n\r");
    if (text === input) return super.parse(input, base, report);
    const found = report && new Report();
    const uri = super.parse(text, base, found);
    for (const problem of found?.problems() ?? [])
      report?.add({ ...problem, start: problem.start + start, end: problem.end + start });
    return uri === null || base !== null ? uri : new PaddedUri(input, uri);
  }
}
