export { expand, type Variables } from "../template/expand.js";
