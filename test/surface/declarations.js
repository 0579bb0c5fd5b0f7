// Reads the built declaration files. What comes out names no file, so moving code does not change it.
import { posix } from "node:path";
import { parseSync, Visitor } from "rolldown/utils";
import { read } from "./support.js";

const modules = new Map();
const besides = (path, { value }) => posix.join(posix.dirname(path), value.replace(/\.js$/, ".d.ts"));

/** A module's names. Each maps to a function that finds its declaration, so that unused imports are never followed. */
function moduleAt(path) {
  if (modules.has(path)) return modules.get(path);
  const text = read(path);
  const { program, comments } = parseSync(path, text);
  const module = { path, text, comments, locals: new Map(), exports: new Map() };
  modules.set(path, module);

  for (const statement of program.body) {
    const { type, source, specifiers = [], exported } = statement;
    const from = (name) => () => moduleAt(besides(path, source)).exports.get(name)();
    if (type === "ImportDeclaration") {
      for (const { local, imported } of specifiers) module.locals.set(local.name, from(imported.name));
    } else if (type === "ExportAllDeclaration" && !exported) {
      for (const [name, find] of moduleAt(besides(path, source)).exports) module.exports.set(name, find);
    } else if (type === "ExportNamedDeclaration" && !statement.declaration) {
      for (const { local, exported } of specifiers) module.exports.set(exported.name, from(local.name));
    } else if (type !== "ExportAllDeclaration") {
      declare(module, statement);
    }
  }
  return module;
}

/** Overloads are several statements of one declaration. */
function declare(module, statement) {
  const node = statement.declaration ?? statement;
  const { name } = (node.declarations?.[0] ?? node).id;
  const declaration = module.locals.get(name)?.() ?? { name, module, statements: [] };
  declaration.statements.push(statement);
  module.locals.set(name, () => declaration);
  const exported = statement.type === "ExportDefaultDeclaration" ? "default" : name;
  if (statement.declaration) module.exports.set(exported, () => declaration);
}

/** An entry's named exports, as `[name, declaration]`, by name. */
export function exportsOf(path) {
  const { exports } = moduleAt(path);
  return [...exports.keys()].sort().map((name) => [name, exports.get(name)()]);
}

/** The declarations of this package that one mentions. */
export function mentionedBy({ module, statements }) {
  const found = [];
  const mention = ({ name }) => found.push(module.locals.get(name)?.());
  new Visitor({
    TSTypeReference: ({ typeName }) => mention(typeName),
    TSTypeQuery: ({ exprName }) => mention(exprName),
    TSInterfaceHeritage: ({ expression }) => mention(expression),
    ClassDeclaration: ({ superClass }) => superClass && mention(superClass),
    TSPropertySignature: ({ computed, key }) => computed && mention(key),
    TSImportType: ({ source, qualifier }) =>
      found.push(moduleAt(besides(module.path, source)).exports.get(qualifier.name)()),
  }).visit({ type: "Program", body: statements });
  return found.filter(Boolean);
}

/** The comment directly above a declaration. */
export function docOf({ module: { text, comments }, statements: [{ start }] }) {
  return comments.find(({ end }) => end <= start && text.slice(end, start).trim() === "")?.value ?? "";
}

/** A declaration without its comments, and with a long union of strings as one member to a line. */
export function textOf({ module, statements }) {
  return statements
    .map(({ start, end }) => module.text.slice(start, end).replace(/^(?:export )?(?:declare )?/, ""))
    .join("\n")
    .replace(/^ *\/\*\*.*?\*\/\n/gms, "")
    .replace(/import\("[^"]+"\)\./g, "")
    .replace(/ (?:"[^"]+" \| ){9,}/g, (union) => `\n    | ${union.slice(1).replaceAll(" | ", "\n    | ")}`);
}
