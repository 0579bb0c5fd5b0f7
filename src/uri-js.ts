// Both packages are also used as one object: `import URI from "uri-js"`.
export * as default from "./compat/uri-js.js";
export * from "./compat/uri-js.js";
export type { URIComponents, URIOptions } from "./compat/uri-js-types.js";
