export { display } from "../meaning/display/display.js";
