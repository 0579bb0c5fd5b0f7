export { formats, uriResolver } from "../compat/ajv.js";
export { addUriFormats } from "../compat/ajv-plug-in.js";
