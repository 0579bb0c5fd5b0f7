export { formats, uriResolver } from "../compat/ajv.js";
