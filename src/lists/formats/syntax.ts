import type { Syntax } from "../row.js";
import type { FieldsLayout, Layout, PackedLayout } from "./layout.js";
import { linesSyntax } from "./lines.js";

/** Rebuilds a list's syntax on a worker thread, which is sent only the layout. */
export async function syntaxOf(layout: Exclude<Layout, PackedLayout>): Promise<Syntax> {
  switch (layout.kind) {
    case "lines":
      return linesSyntax(layout);
    case "table":
      return (await import("./table-syntax.js")).tableSyntax(layout);
    case "json":
      if (layout.request) return (await import("./json-log.js")).jsonLogSyntax(layout, layout.request);
      return (await import("./json-syntax.js")).jsonSyntax(layout);
    case "fields":
      return syntaxOfFields(layout);
  }
}

async function syntaxOfFields(layout: FieldsLayout): Promise<Syntax> {
  switch (layout.format) {
    case "access log":
      return (await import("./combined-log.js")).combinedSyntax(layout);
    case "w3c":
      return (await import("./w3c-log.js")).w3cSyntax(layout);
    case "alb":
    case "elb":
      return (await import("./balancer-log.js")).balancerSyntax(layout);
    default:
      return (await import("./fields.js")).fieldsSyntax(layout);
  }
}
