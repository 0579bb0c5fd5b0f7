// How a schema's columns nest into structs, lists and maps. Sections are those of parquet-format's LogicalTypes.md, and
// levels are as its README has them under "Nested Encoding".
import type { ParquetType, SchemaElement, SchemaTree } from "hyparquet";
import { parquetSchema } from "hyparquet/src/metadata.js";
import { isSameName } from "../../lists/formats/columns.js";
import { isText, type Stored, speller } from "./values.js";

const WIDTHS: Partial<Record<ParquetType, number>> = { BOOLEAN: 1, INT32: 4, INT64: 8, INT96: 12, FLOAT: 4, DOUBLE: 8 };

/** A column of values. */
export interface Leaf {
  kind: "leaf";
  /** Its place among all the columns of the file. */
  index: number;
  element: SchemaElement;
  /** The nodes from the schema's root to this column, and the names of the nodes below the root. */
  path: SchemaTree[];
  names: string[];
  /** The definition level of an entry that has a value. */
  definition: number;
  /** The highest repetition level. */
  repetition: number;
  /** The bytes of each value, unless they vary. */
  width: number | undefined;
  isText: boolean;
  spell(value: Stored): string;
}

/** Something that holds any number of values. An optional holds at most one. */
export interface Collection {
  kind: "optional" | "list" | "map";
  /** Only a map has keys. */
  key?: Nesting;
  value: Nesting;
  /** The definition level from which it holds a value, and the repetition level of each value after the first. */
  definition: number;
  repetition: number;
  leaves: Leaf[];
}

/** A member of a row or of a struct. Its `label` goes before its value in JSON. */
export interface Field {
  name: string;
  label: string;
  nesting: Nesting;
  leaves: Leaf[];
}

/** How a value is built from the entries of its columns. */
export type Nesting = Leaf | Collection | { kind: "struct"; fields: Field[] };

/** The fields of a row. */
export function fieldsOf(schema: SchemaElement[]): Field[] {
  const root = parquetSchema({ schema });
  const leaves: Leaf[] = [];

  function nestingOf(node: SchemaTree, above: SchemaTree[], definition: number, repetition: number): Nesting {
    const path = [...above, node];
    const start = leaves.length;
    switch (node.element.repetition_type) {
      case "OPTIONAL": {
        const value = content(node, path, definition + 1, repetition);
        return { kind: "optional", value, definition: definition + 1, repetition, leaves: leaves.slice(start) };
      }
      case "REPEATED": {
        const levels = { definition: definition + 1, repetition: repetition + 1 };
        const role = roleOf(node, above.at(-1));
        const inner = (child: SchemaTree) => nestingOf(child, path, levels.definition, levels.repetition);
        const [first, second] = role === "item" ? [] : node.children.map(inner);
        if (first && second) return { kind: "map", key: first, value: second, ...levels, leaves: leaves.slice(start) };
        const value = first ?? content(node, path, levels.definition, levels.repetition);
        return { kind: "list", value, ...levels, leaves: leaves.slice(start) };
      }
      case "REQUIRED":
        return content(node, path, definition, repetition);
      default:
        throw new Error(`the column ${node.element.name} has no repetition type`);
    }
  }

  function content(node: SchemaTree, path: SchemaTree[], definition: number, repetition: number): Nesting {
    const [child] = node.children;
    if (child && collectionOf(node)) return nestingOf(child, path, definition, repetition);
    if (child) return { kind: "struct", fields: members(node, path, definition, repetition) };
    const { element, path: names } = node;
    const values = { width: widthOf(element), isText: isText(element), spell: speller(element) };
    const leaf: Leaf = { kind: "leaf", index: leaves.length, element, path, names, definition, repetition, ...values };
    leaves.push(leaf);
    return leaf;
  }

  function members(node: SchemaTree, path: SchemaTree[], definition: number, repetition: number): Field[] {
    return node.children.map((child) => {
      const { name } = child.element;
      const start = leaves.length;
      const nesting = nestingOf(child, path, definition, repetition);
      return { name, label: `${JSON.stringify(name)}:`, nesting, leaves: leaves.slice(start) };
    });
  }

  return members(root, [root], 0, 0);
}

function widthOf({ name, type, type_length: length = 0 }: SchemaElement): number | undefined {
  if (type !== "FIXED_LEN_BYTE_ARRAY") return type && WIDTHS[type];
  if (length < 1) throw new Error(`the column ${name} has no length`);
  return length;
}

export function damageIn({ names }: Leaf, what = "has too many or too few values"): Error {
  return new Error(`the column ${names.join(".")} ${what}`);
}

export function leavesOf(fields: readonly Field[]): Leaf[] {
  return fields.flatMap((field) => field.leaves);
}

export function fieldNamed(fields: readonly Field[], wanted: string): Field | undefined {
  return fields.find(({ name }) => name === wanted) ?? fields.find(({ name }) => isSameName(name, wanted));
}

/** The column that a path of names leads to, unless it leads through a list or a map. */
export function leafAt(fields: readonly Field[], [name = "", ...rest]: readonly string[]): Leaf | undefined {
  const outer = fieldNamed(fields, name)?.nesting;
  const nesting = outer?.kind === "optional" ? outer.value : outer;
  if (nesting?.kind === "struct" && rest.length > 0) return leafAt(nesting.fields, rest);
  return nesting?.kind === "leaf" && rest.length === 0 ? nesting : undefined;
}

function collectionOf({ element, children, path }: SchemaTree): "list" | "map" | undefined {
  if (path.length === 0 || children.length !== 1 || children[0]?.element.repetition_type !== "REPEATED")
    return undefined;
  const type = element.logical_type?.type ?? element.converted_type;
  if (type === "LIST") return "list";
  return type === "MAP" || type === "MAP_KEY_VALUE" ? "map" : undefined;
}

/** Whether a repeated node is itself the item, or only wraps it: "Backward-compatibility rules". */
function roleOf({ element, children }: SchemaTree, parent: SchemaTree | undefined): "item" | "wrapper" {
  const collection = parent && collectionOf(parent);
  if (collection === "map") return children.length === 1 || children.length === 2 ? "wrapper" : "item";
  if (!collection || children.length !== 1 || children[0]?.element.repetition_type === "REPEATED") return "item";
  return element.name === "array" || element.name === `${parent.element.name}_tuple` ? "item" : "wrapper";
}

/**
 * The column without its logical type, so that the libraries leave its values as they are stored. They cannot write
 * INT96 or read all of its values, but it is encoded exactly as 12 fixed bytes are.
 */
export function storedElementOf(leaf: Leaf): { name: string; type: ParquetType; type_length?: number } {
  const { name, type, type_length } = leaf.element;
  if (!type) throw new Error(`the column ${name} has no type`);
  return type === "INT96" ? { name, type: "FIXED_LEN_BYTE_ARRAY", type_length: 12 } : { name, type, type_length };
}
