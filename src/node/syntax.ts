import type { Layout } from "../lists/formats/layout.js";
import { syntaxOf as textSyntaxOf } from "../lists/formats/syntax.js";
import type { Syntax } from "../lists/row.js";

/** The syntax of any layout, also of those that only Node can read. For a thread that has been sent the layout. */
export async function syntaxOf(layout: Layout): Promise<Syntax> {
  if (layout.kind !== "packed") return textSyntaxOf(layout);
  if (layout.isBare) return (await import("./parquet/identifier-syntax.js")).identifierSyntax(layout.path);
  return (await import("./parquet/syntax.js")).packedSyntax(layout);
}
