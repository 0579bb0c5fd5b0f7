import { formats } from "./ajv.js";

/** What is used of an Ajv 8 instance. Ajv is no dependency, so its own types cannot be named. */
interface AjvInstance {
  addFormat(name: string, format: (text: string) => boolean): unknown;
  opts: { code: { esm?: boolean | undefined; formats?: object | undefined } };
  scope: { opts: { _n: object } };
}

/**
 * Adds `formats` to an Ajv instance, and tells its standalone code where to load them. Call it after ajv-formats, whose
 * other formats go on working in that code.
 *
 * With `code: { esm: true }`, the code loads them by a top-level `await import()`. Ajv still writes `require` for its own
 * helpers, as for `minLength`, so a schema that needs those must go through a bundler.
 *
 * @example
 * import Ajv from "ajv";
 * const ajv = addUriFormats(new Ajv({ code: { source: true } }));
 * ajv.validate({ type: "string", format: "uri-template" }, "/users{/id}"); // => true
 */
export function addUriFormats<Ajv extends AjvInstance>(ajv: Ajv): Ajv {
  for (const [name, format] of Object.entries(formats)) ajv.addFormat(name, format);
  const { code } = ajv.opts;
  // Ajv writes this expression at the top level of the module, and has no place for an import declaration.
  const ours = code.esm ? '(await import("urikit/ajv")).formats' : 'require("urikit/ajv").formats';
  // Ajv quotes all but instances of its own class for code. `_n`, its line break, is one from the right copy of Ajv.
  const Code = ajv.scope.opts._n.constructor as new (source: string) => object;
  code.formats = new Code(code.formats === undefined ? ours : `Object.assign({}, ${code.formats}, ${ours})`);
  return ajv;
}
