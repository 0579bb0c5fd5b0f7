import { getParam } from "../../api/params.js";
import { unknownName } from "../../syntax/core/choice.js";
import { COMPONENT_NAMES } from "../../syntax/uri/components.js";
import type { Uri } from "../../syntax/uri/uri.js";

type Getter = (uri: Uri) => string | null;

const NAMES = ["href", ...COMPONENT_NAMES] as const;

export interface TemplateOptions {
  /** Fields besides the URL's components. They need large tables, so only the callers that want them pass them in. */
  readonly fields?: Readonly<Record<string, Getter>> | undefined;
  /** Applied to each field's value. */
  readonly show?: (value: string) => string;
}

/** Compiles a template such as `{host} {query:id}`. A component that the URL lacks gives "". */
export function compileTemplate(
  template: string,
  { fields = {}, show = (value) => value }: TemplateOptions,
): (uri: Uri) => string {
  // A bare name, as in `--get host`, can only mean that component.
  const pieces = (/^[a-z]+$/.test(template) ? `{${template}}` : template).split(/\{([^{}]*)\}/);
  const parts = pieces.map((piece, index): Getter => {
    const literal = piece.replaceAll("\\t", "\t");
    if (index % 2 === 0) return () => literal;
    const get = Object.hasOwn(fields, piece) ? (fields[piece] as Getter) : getterOf(piece);
    return (uri) => show(get(uri) ?? "");
  });
  return (uri) => parts.reduce((text, part) => text + part(uri), "");
}

function getterOf(field: string): Getter {
  if (field.startsWith("query:")) {
    const wanted = field.slice("query:".length);
    return (uri) => getParam(uri, wanted);
  }
  const name = NAMES.find((candidate) => candidate === field);
  if (name === undefined) throw unknownName("component", field, [...NAMES, "site", "surt"]);
  return (uri) => uri[name];
}
