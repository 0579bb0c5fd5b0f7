import { expect, test } from "vitest";
import { readList } from "../../src/entries/lists.js";

const A = "https://example.com/a";

test.each([
  ["a list", `${A}\n`, { format: "lines", extension: "txt", header: undefined, start: "", lineEnd: "\n" }],
  ["nothing", "", { format: "lines", start: "" }],
  ["a header alone", "n,url\r\n", { format: "csv", header: "n,url", start: "n,url\r\n", lineEnd: "\r\n" }],
  ["Excel's CSV", `\uFEFFsep=;\r\nMay\r\nn;url\r\n1;${A}`, { header: "n;url", start: "\uFEFFsep=;\r\nn;url\r\n" }],
  ["a quoted sep= line", `"sep=,"\nn,url\n1,${A}`, { start: '"sep=,"\nn,url\n' }],
  ["a page", `\uFEFF<a href="${A}">a</a>\r\n`, { format: "lines", convertedFrom: "html", start: "", lineEnd: "\n" }],
  ["a JSON array", `[{"url": "${A}"}]`, { format: "jsonl", extension: "jsonl", convertedFrom: "json" }],
])("onHead hears once of %s, before any row", async (_, content, expected) => {
  const heads = [];
  const onHead = (head) => heads.push({ ...head, start: Buffer.from(head.start).toString() });
  await readList(content, { onHead }).next();
  expect(heads).toMatchObject([expected]);
});
