// Both packages are also used as one object: `import URI from "uri-js"`.
export * as default from "../compat/uri-js.js";
export * from "../compat/uri-js.js";
// Each type under uri-js's name and under fast-uri's.
export type {
  URIComponents,
  URIComponents as URIComponent,
  URIOptions,
  URIOptions as Options,
  URISchemeHandler,
} from "../compat/uri-js-types.js";
