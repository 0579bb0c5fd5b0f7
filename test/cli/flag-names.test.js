import fc from "fast-check";
import { expect, it } from "vitest";
import { inQuotes } from "../../src/lists/error.js";
import { withFlags } from "../../src/lists/flag-names.js";
import { file, lines, urikit } from "./support.js";

it.each([
  ["`column` needs a table; name its format with `format`", "--column needs a table; name its format with --format"],
  ['say `format: "csv"`', "say --format csv"],
  ["say `column: 2`", "say --column 2"],
  ['say so with `charset: "utf-16le"`', "say so with --encoding utf-16le"],
  ['add `skipRule: "force-https"` (see `baseColumn`)', "add --skip-rule force-https (see --base-column)"],
  ['use `host: ["example.com", "*.example.com"]`', "use --host 'example.com,*.example.com'"],
  ['`host`: "a b" is not a host', '--host: "a b" is not a host'],
  ['every line has a ","; say `format: "csv"`', 'every line has a ","; say --format csv'],
  [
    'no column is "5" disk"; choose with `column` from 1 "a"',
    'no column is "5" disk"; choose with --column from 1 "a"',
  ],
])("%s names flags on the command line", (message, shown) => {
  expect(withFlags(message, [])).toBe(shown);
});

it.each(['"see `column` here" is wrong', "the root <a`column`>", "` is not allowed", 'at ["a `b` c"] it is empty'])(
  "%s names no option",
  (message) => expect(withFlags(message, [])).toBe(message),
);

it("no quoted text is rewritten, whatever it holds", () => {
  const piece = fc.constantFrom("`column`", '`format: "csv"`', '"', "\\", " ", ",", "`", "a");
  const quoted = fc.array(piece, { maxLength: 8 }).map((pieces) => inQuotes(pieces.join("")));
  fc.assert(
    fc.property(fc.array(quoted, { maxLength: 3 }), (names) => {
      const listing = names.map((name, index) => `${index + 1} ${name}`).join(", ");
      expect(withFlags(`choose with \`column\` from ${listing}`, [])).toBe(`choose with --column from ${listing}`);
    }),
    { numRuns: 2000 },
  );
});

it("the command leaves the names of files and columns as they are", () => {
  const name = file("my `format` list.csv", lines("the `charset` page,n", "https://example.com/,1"));
  expect(urikit(["dedupe", name]).stderr).toContain(
    'column 1 "the `charset` page", the one that holds URLs; see --column',
  );
  expect(urikit(["dedupe", "--column=a `base` b", name]).stderr).toBe(
    `urikit: ${name}: no column is "a \`base\` b"; choose with --column from 1 "the \`charset\` page", 2 "n"\n`,
  );
});
