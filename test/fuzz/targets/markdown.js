import { DRIVERS } from "../../support/drivers.js";
import { checkLaws, checkTextIsKept } from "../../support/markdown.js";

const seeds = DRIVERS.find(({ name }) => name.endsWith(" findMarkdownLinks")).samples;

export default {
  document: { seeds, run: (text) => checkLaws(text, 1 + (text.length % 7)) },
  // The renderers of the test write links with these three characters.
  plugIns: { seeds, run: (text) => checkTextIsKept(text.replace(/[«»|]/g, "")) },
};
