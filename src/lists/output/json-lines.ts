import { isTrue, textIn, type Value, type Writer } from "./values.js";

function jsonOf(value: Value): string {
  if (value === null) return "null";
  if (typeof value === "string" || value.type === "string") return JSON.stringify(textIn(value));
  return value.type === "boolean" ? String(isTrue(value)) : value.text;
}

/** Most rows have the names of the one before. */
let last: { names: readonly string[]; texts: readonly string[] } | undefined;

function textsAround(names: readonly string[]): readonly string[] {
  if (last?.names !== names) {
    const before = names.map((name, index) => `${index > 0 ? "," : "{"}${JSON.stringify(name)}:`);
    last = { names, texts: [...before, names.length > 0 ? "}" : "{}"] };
  }
  return last.texts;
}

/** Writes one object on each line. The line is built as text, since a JavaScript object would reorder numeric names. */
export const jsonLines: Writer = {
  line({ names, values }) {
    const texts = textsAround(names);
    let line = "";
    for (let index = 0; index < values.length; index++) line += texts[index] + jsonOf(values[index] as Value);
    return line + texts.at(-1);
  },
  textsAround,
};
