export { default } from "../compat/markdown-it.js";
