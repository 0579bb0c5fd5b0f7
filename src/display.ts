export { display } from "./display/display.js";
