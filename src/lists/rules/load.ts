import { type JsonPath, JsonScanner, STRICT } from "../../find/json/scanner.js";
import { Locator } from "../../find/links/locator.js";
import type { Rule } from "../../meaning/normalize/options.js";
import { ruleSet } from "../../meaning/rules/rule-set.js";
import { ListError } from "../error.js";
import type { Note } from "../list.js";
import { translateBrave } from "./brave.js";
import { translateClearUrls } from "./clearurls.js";
import type { Translation } from "./foreign.js";
import { Member, RuleFileError } from "./member.js";
import { sitesOfOwn } from "./own-format.js";

function translate(file: Member): Translation {
  if (Array.isArray(file.value)) return translateBrave(file);
  if (!file.get("urikit-rules").isAbsent) return { sites: sitesOfOwn(file), leftOut: [] };
  if (!file.get("providers").isAbsent) return translateClearUrls(file);
  return file.refuse(
    'is not a rule file: it must have "urikit-rules", have "providers" (ClearURLs), or be a list (Brave)',
  );
}

function placeOf(text: string, offset: number): string {
  const locator = new Locator();
  locator.add(text);
  const { line, column } = locator.moveTo(offset);
  return `${line}:${column}`;
}

function parsed(text: string, name: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // JSON.parse gives a position only for some errors and on some engines, so our own scanner finds it.
    const scanner = new JsonScanner(STRICT, () => {});
    const place = placeOf(text, scanner.scan(text, true));
    throw new ListError("damaged", `${name}:${place}: this is not JSON: ${scanner.fault}`);
  }
}

/** The line and column of the value at a path, or of its nearest ancestor if the value is missing. */
function placeOfValue(text: string, wanted: JsonPath): string {
  let found = 0;
  new JsonScanner(STRICT, (kind, start, _end, path) => {
    if (kind !== "name" && kind !== "close" && path.every((step, index) => step === wanted[index])) found = start;
  }).scan(text, true);
  return placeOf(text, found);
}

/** As in `sites[3].rules[0].params`. */
function pathText({ path }: RuleFileError): string {
  const steps = path.map((step) =>
    typeof step === "number" || /[^\w-]/.test(step) ? `[${JSON.stringify(step)}]` : `.${step}`,
  );
  return steps.join("").replace(/^\./, "") || "this";
}

/**
 * The rules of a rule file (docs/reference/rule-files.md): ours, ClearURLs' or Brave's, as JSON text or parsed.
 * They are indexed by host. A fault throws a `ListError` that says where it is, in the file that `name` names.
 *
 * @example
 * const rules = loadRules('{"urikit-rules": 1, "sites": [{"hosts": ["example.com"], "rules": [{"rule": "force-https"}]}]}');
 * keyOf("http://example.com/a#top", { rules: [...crawl, ...rules] }); // => "https://example.com/a"
 */
export function loadRules(
  json: string | object,
  options: { name?: string | undefined; onNote?: ((note: Note) => void) | undefined } = {},
): Rule[] {
  const { name = "<rules>", onNote } = options;
  if (ArrayBuffer.isView(json)) throw new TypeError("expected the text of a rule file, not its bytes");
  const text = typeof json === "string" ? json.replace(/^\uFEFF/, "") : undefined;
  const value = text === undefined ? json : parsed(text, name);
  try {
    const { sites, leftOut } = translate(new Member(value));
    for (const reason of new Set(leftOut)) {
      const message = `${leftOut.filter((each) => each === reason).length} of the entries are left out, since ${reason}`;
      onNote?.({ file: name, line: 1, column: 1, code: "entries-left-out", message });
    }
    return [ruleSet("rule-file", sites, { name: "rule-file", file: JSON.stringify(value) })];
  } catch (error) {
    if (!(error instanceof RuleFileError)) throw error;
    const place = text === undefined ? name : `${name}:${placeOfValue(text, error.path)}`;
    throw new ListError("damaged", `${place}: ${pathText(error)} ${error.message}`);
  }
}
