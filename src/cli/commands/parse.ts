import type { Command } from "commander";
import { AUTO } from "../../api/full-edition.js";
import { parseIn } from "../../api/parsing.js";
import { RowContext } from "../../lists/context.js";
import type { Visitor } from "../../lists/jobs/rewrite.js";
import { compileTemplate } from "../../lists/keys/template.js";
import { jsonLine, recordOf } from "../../lists/writer.js";
import { visible } from "../../meaning/display/visible.js";
import { schemeFor } from "../../meaning/schemes/parse-scheme.js";
import { orUndefined } from "../../syntax/core/error.js";
import { componentsOf } from "../../syntax/uri/components.js";
import type { Uri } from "../../syntax/uri/uri.js";
import {
  addExamples,
  addOutputFormatFlag,
  addReadingFlags,
  addStrictFlag,
  addThreadsFlag,
  type ReadingFlags,
  rowOptionsOf,
  usageError,
} from "../flags.js";
import { visitRows } from "../rows.js";
import { aligned } from "../terminal.js";

interface Flags extends ReadingFlags {
  get?: string;
}

export function define(command: Command): void {
  addThreadsFlag(addOutputFormatFlag(addStrictFlag(addReadingFlags(command))))
    .description("show the components of identifiers, and their schemes' fields")
    .argument("[identifiers...]")
    .option("--get <template>", "print only these, such as '{host} {query:id}'")
    .option("--add-column <name>", "print the list with what --get picks in a new column")
    .action(parse);
  addExamples(
    command,
    "urikit parse 'https://example.com:8443/a?id=7#top'",
    "urikit parse --get '{host}' -f links.txt",
  );
}

async function parse(identifiers: string[], flags: Flags): Promise<void> {
  const isReport = flags.addColumn === undefined;
  // A blank line stands before every description but the first, so those are made in order.
  const module = flags.json || flags.get !== undefined ? import.meta.url : undefined;
  await visitRows(identifiers, flags, await visitorOf(flags), { module, isReport, isShown: isReport });
}

export async function visitorOf(flags: Flags): Promise<Visitor> {
  const { json, addColumn } = flags;
  const context = new RowContext(rowOptionsOf(flags));
  const fields = /site|surt/.test(flags.get ?? "") ? (await import("../../lists/keys/by.js")).SITE_FIELDS : undefined;
  const template = flags.get === undefined ? undefined : compileTemplate(flags.get, { fields });
  if (addColumn !== undefined && template === undefined)
    throw usageError("--add-column needs --get, which says what goes in it");
  // An empty line for an invalid row keeps a picked column in step with the input.
  const keepsPlace = template && !json && addColumn === undefined && flags.invalid !== "drop";
  let described = 0;
  const visit: Visitor["visit"] = (row, input, writer) => {
    const uri = parseIn(AUTO, input, context.optionsOf(row));
    if (template) return writer.result(row, json || addColumn ? template(uri) : visible(template(uri), "\t"));
    if (!json) return (described++ > 0 ? "\n" : "") + describe(uri);
    return jsonLine({
      ...recordOf(row),
      href: uri.href,
      standard: uri.standard,
      ...componentsOf(uri),
      fields: fieldsOf(uri) ?? null,
    });
  };
  return { context, visit, placeholder: keepsPlace ? "" : undefined };
}

/** The fields of the identifier's scheme, if we know it and it reads them. Bytes are given in base64. */
function fieldsOf({ href }: Uri): object | undefined {
  const fields = orUndefined(() => schemeFor(href)?.parse(href));
  return fields?.scheme === "data" ? { ...fields, bytes: Buffer.from(fields.bytes).toString("base64") } : fields;
}

function describe(uri: Uri): string {
  const components = Object.entries({ href: uri.href, ...componentsOf(uri) }).filter(([, value]) => value !== null);
  const fields = Object.entries(fieldsOf(uri) ?? {})
    .map(([name, value]) => [`  ${name}`, JSON.stringify(value)])
    .filter(([name, value]) => name !== "  scheme" && !/^(?:null|\[\]|\{\})$/.test(value ?? ""));
  const heading = fields.length > 0 ? [["fields"]] : [];
  return aligned([...components.map(([name, value]) => [name, value || '""']), ...heading, ...fields]);
}
