export { default } from "../compat/remark.js";
