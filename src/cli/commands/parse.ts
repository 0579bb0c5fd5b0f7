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
  addOutputFormatFlag,
  addReadingFlags,
  addStrictFlag,
  addThreadsFlag,
  IDENTIFIERS_HELP,
  type ReadingFlags,
  rowOptionsOf,
  usageError,
} from "../flags.js";
import { addExamples, groupFlags } from "../help.js";
import { visitRows } from "../rows.js";
import { aligned } from "../terminal.js";

interface Flags extends ReadingFlags {
  get?: string;
}

export function define(command: Command): void {
  addThreadsFlag(addOutputFormatFlag(addStrictFlag(addReadingFlags(command)), "plain text"))
    .summary("show the components of URLs")
    .description("Show the components of each URL, and the fields of schemes such as mailto.")
    .argument("[identifiers...]", IDENTIFIERS_HELP)
    .option("--get <template>", "print only this template, filled in for each URL, such as '{host} {query:id}'")
    .option("--add-column <name>", "print the whole list, with the result of --get in a new column of this name")
    .action(parse);
  groupFlags(command, ["--get", "--file", "--json", "--base"]);
  addExamples(
    command,
    "urikit parse 'https://example.com:8443/a?id=7#top'",
    "urikit parse --get '{host}' -f links.txt",
  );
}

async function parse(identifiers: string[], flags: Flags): Promise<void> {
  const isReport = flags.addColumn === undefined;
  // Descriptions are separated by blank lines, so one thread must make them all, to know which is first.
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
  // Under `--get`, an invalid row prints an empty line, so that the output's lines match the input's.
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

/** The fields of the identifier's scheme, unless the scheme is unknown or its syntax is broken. Bytes are given in base64. */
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
