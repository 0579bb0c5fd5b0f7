// Writes the top-level domains of the Public Suffix List's ICANN section, as tldts has it, for the build to compile.
// Links need no more of the list than these, which are a tenth of its size.
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { parse } from "tldts";

const { edgeLength, labelText } = createRequire(import.meta.url)("tldts/dist/cjs/src/data/trie.js");

const labels = new Set();
let start = 0;
for (const length of edgeLength) {
  labels.add(labelText.slice(start, start + length));
  start += length;
}
// Two labels go before it for the likes of "*.ck". The list has no rule for ".za" itself, only for those below it.
const isTopLevel = (label) => label === "za" || parse(`a.a.${label}`, { extractHostname: false }).isIcann;
const names = [...labels].filter((label) => !/^xn--|\*/.test(label) && isTopLevel(label)).sort();
if (names.length < 1000) throw new Error("tldts has changed how it stores its list");

// Sorted names share their starts, so each is written as the length that it shares with the one before, and the rest.
const packed = names.map((name, index) => {
  const shared = [...name.slice(0, 9).split(""), ""].findIndex((unit, at) => unit !== names[index - 1]?.[at]);
  return shared + name.slice(shared);
});
writeFileSync(
  new URL("../src/meaning/sites/top-level-domains.generated.ts", import.meta.url),
  `// From the Public Suffix List (https://publicsuffix.org, MPL-2.0).\nexport const PACKED: string = "${packed.join("")}";\n`,
);
