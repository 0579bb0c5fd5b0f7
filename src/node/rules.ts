import { ListError } from "../lists/error.js";
import type { KeyOptions } from "../lists/keys/keyer.js";
import type { Note } from "../lists/list.js";
import type { RuleSpec } from "../meaning/normalize/built-in.js";
import type { Rule } from "../meaning/normalize/options.js";
import { FACTORIES, PRESETS, ruleNamed, ruleOf } from "../meaning/rules/spec.js";
import { unknownName } from "../syntax/core/choice.js";
import { cut } from "../syntax/core/text.js";

/**
 * The ways to name rules, as the command's flags do.
 *
 * @example
 * (await dedupe("examples/tagged.txt", { write() {} }, { preset: "crawl", skipRule: "drop-fragment" })).kept; // => 3
 */
export interface RuleOptions {
  preset?: keyof typeof PRESETS | undefined;
  /** `NAME`, `drop-params=a,b` or `keep-params=a,b`, and then perhaps `@HOST,…`. */
  rule?: string | readonly string[] | undefined;
  /** Rules, or the paths of rule files. They come after those of `preset` and `rule`. */
  rules?: string | readonly (Rule | string)[] | undefined;
  skipRule?: string | readonly string[] | undefined;
  /** The paths of redirect maps or of a crawl's exports. A URL then has the key of its final target. */
  follow?: string | readonly string[] | undefined;
}

/** `NAME`, or `NAME=a,b`; then perhaps `@HOST,…`. */
function specOf(text: string): RuleSpec {
  const [call, hosts] = cut(text, "@");
  const [name, params] = cut(call, "=");
  if (FACTORIES.has(name) && params === null)
    throw new ListError("wrong-option", `\`rule: "${name}"\` needs names, as in ${name}=id,page`);
  const rule = FACTORIES.has(name) ? { name, params: params?.split(",") } : { name: call };
  return hosts === null ? rule : { name, hosts: hosts.split(","), rule };
}

export async function rulesOf(
  options: RuleOptions & Omit<KeyOptions, "rules">,
  onNote?: (note: Note) => void,
): Promise<readonly Rule[]> {
  const { preset, rule = [], rules = [], skipRule = [], follow, ...keying } = options;
  if (preset !== undefined && !Object.hasOwn(PRESETS, preset))
    throw unknownName("choice", preset, Object.keys(PRESETS));
  const all = preset ? [...(await PRESETS[preset]())] : [];
  for (const text of [rule].flat()) all.push(await ruleOf(specOf(text)));
  for (const each of [rules].flat()) {
    if (typeof each !== "string") all.push(each);
    else all.push(...(await (await import("./rule-file.js")).readRules(each, onNote)));
  }
  const skipped = await Promise.all([skipRule].flat().map(ruleNamed));
  const chosen = all.filter((candidate) => !skipped.includes(candidate));
  if (follow === undefined) return chosen;
  const { readMaps } = await import("./follow.js");
  return [...chosen, await readMaps([follow].flat(), { ...keying, rules: chosen }, onNote)];
}
