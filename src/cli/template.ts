import { getParam } from "../api/params.js";
import { unknownName } from "../syntax/core/choice.js";
import { COMPONENT_NAMES } from "../syntax/uri/components.js";
import type { Uri } from "../syntax/uri/uri.js";

const NAMES = ["href", ...COMPONENT_NAMES] as const;

/** Compiles the argument of `--get`. What is absent gives "". */
export function compileTemplate(template: string): (uri: Uri) => string {
  // A bare name, as in `--get host`, can only mean that component.
  const pieces = (/^[a-z]+$/.test(template) ? `{${template}}` : template).split(/\{([^{}]*)\}/);
  const parts = pieces.map((piece, index) => {
    if (index % 2 === 1) return getterOf(piece);
    const literal = piece.replaceAll("\\t", "\t");
    return () => literal;
  });
  return (uri) => parts.map((part) => part(uri) ?? "").join("");
}

function getterOf(field: string): (uri: Uri) => string | null {
  if (field.startsWith("query:")) {
    const wanted = field.slice("query:".length);
    return (uri) => getParam(uri, wanted);
  }
  const name = NAMES.find((candidate) => candidate === field);
  if (name === undefined) throw unknownName("component", field, NAMES);
  return (uri) => uri[name];
}
