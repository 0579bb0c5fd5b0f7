// How a schema's columns nest into JSON, for reading and for writing. Sections are those of parquet-format's
// LogicalTypes.md, and levels are as its README has them under "Nested Encoding".
import type { ParquetType, SchemaTree } from "hyparquet";

/** A column of values, with the nodes from the root to it. */
export interface Leaf {
  kind: "leaf";
  index: number;
  path: SchemaTree[];
  definition: number;
}

interface Levels {
  /** The definition level from which the value is present, or has an item. */
  definition: number;
  /** The repetition level of each item after the first. */
  repetition: number;
  leaves: Leaf[];
}

export type Shape =
  | Leaf
  | { kind: "struct"; fields: { name: string; shape: Shape }[] }
  | ({ kind: "optional"; value: Shape } & Levels)
  | ({ kind: "list"; value: Shape } & Levels)
  | ({ kind: "map"; key: Shape; value: Shape } & Levels);

/** Marks a map's key that stands for JSON other than a string. No UTF-8 decodes to a lone surrogate. */
export const JSON_KEY = "\udc00";

export function shapeOf(root: SchemaTree): { row: Shape; leaves: Leaf[] } {
  const leaves: Leaf[] = [];

  function field(node: SchemaTree, above: SchemaTree[], definition: number, repetition: number): Shape {
    const path = [...above, node];
    const first = leaves.length;
    switch (node.element.repetition_type) {
      case "OPTIONAL": {
        const value = content(node, path, definition + 1, repetition);
        return { kind: "optional", value, definition: definition + 1, repetition, leaves: leaves.slice(first) };
      }
      case "REPEATED": {
        const levels = { definition: definition + 1, repetition: repetition + 1 };
        const role = roleOf(node, above.at(-1));
        const inner = (child: SchemaTree) => field(child, path, levels.definition, levels.repetition);
        const [one, two] = role === "item" ? [] : node.children.map(inner);
        if (one && two) return { kind: "map", key: one, value: two, ...levels, leaves: leaves.slice(first) };
        const value = one ?? content(node, path, levels.definition, levels.repetition);
        return { kind: "list", value, ...levels, leaves: leaves.slice(first) };
      }
      case "REQUIRED":
        return content(node, path, definition, repetition);
      default:
        throw new Error(`the column ${node.element.name} has no repetition type`);
    }
  }

  function content(node: SchemaTree, path: SchemaTree[], definition: number, repetition: number): Shape {
    const [child] = node.children;
    if (!child && node !== root) {
      const leaf: Leaf = { kind: "leaf", index: leaves.length, path, definition };
      leaves.push(leaf);
      return leaf;
    }
    if (child && collectionOf(node)) return field(child, path, definition, repetition);
    const fields = node.children.map((member) => ({
      name: member.element.name,
      shape: field(member, path, definition, repetition),
    }));
    return { kind: "struct", fields };
  }

  return { row: content(root, [root], 0, 0), leaves };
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

export function elementOf({ path }: Leaf): SchemaTree["element"] {
  return (path.at(-1) as SchemaTree).element;
}

/**
 * The column without its logical type, so that the libraries leave its values as they are stored. They cannot write
 * INT96 or read all of its values, but it is encoded exactly as 12 fixed bytes are.
 */
export function storedElementOf(leaf: Leaf): { name: string; type: ParquetType; type_length?: number } {
  const { name, type, type_length } = elementOf(leaf);
  if (!type) throw new Error(`the column ${name} has no type`);
  return type === "INT96" ? { name, type: "FIXED_LEN_BYTE_ARRAY", type_length: 12 } : { name, type, type_length };
}

export function namesOf({ path }: Leaf): string[] {
  return path.slice(1).map(({ element }) => element.name);
}
