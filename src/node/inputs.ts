import { ListError } from "../lists/error.js";
import type { Decimal } from "../lists/figures.js";
import { columnsMeant, isNumber, requireOne } from "../lists/formats/columns.js";
import { listOfArguments } from "../lists/formats/lines.js";
import type { NamedColumn } from "../lists/jobs/job.js";
import type { List } from "../lists/list.js";
import { hasLayout, headerOf, requireSameLayout } from "../lists/one-table.js";
import type { RowWriter } from "../lists/writer.js";
import { isInPlace, notInPlace, requireWritable } from "./in-place.js";
import type { Target } from "./sink.js";
import { type OpenList, type SourceOptions, Sources, statOf, totalSizeOf } from "./source.js";

export interface InputOptions extends SourceOptions {
  /** Rows that come before those of the files. */
  identifiers?: readonly string[] | undefined;
}

/** One of the lists that a job is given, which may lie in several files. */
export interface Side {
  readonly paths: readonly string[];
  /** The list's index among the job's lists, in the order in which the user gave them. */
  readonly number: number;
  /** The list is read before the others, and its rows are not written as they are read. */
  readonly isEarlier?: boolean;
  /** These override the job's options for this list. */
  readonly column?: string | number | undefined;
  readonly sheet?: string | number | undefined;
  readonly decimal?: Decimal | undefined;
}

export type OneOrEach<T> = T | readonly T[] | undefined;
type PerSide = Record<"column" | "sheet", OneOrEach<string | number>> & { decimal?: OneOrEach<Decimal> };

/** Gives each list its column, sheet and decimal mark. */
export function sidesFor(lists: readonly (string | readonly string[])[], given: PerSide): Side[] {
  function valueFor<Option extends keyof PerSide>(option: Option, number: number): Side[Option] {
    const values = [given[option] ?? []].flat() as Side[Option][];
    if (values.length <= 1 || values.length === lists.length) return values[values.length > 1 ? number : 0];
    const fault = `is given ${values.length} times for ${lists.length} lists; give it once for all, or once for each`;
    throw new ListError("wrong-option", `\`${option}\` ${fault}`);
  }
  return lists.map((paths, number) => ({
    paths: [paths].flat(),
    number,
    column: valueFor("column", number),
    sheet: valueFor("sheet", number),
    decimal: valueFor("decimal", number),
  }));
}

const namesIn = ({ origin, names }: List): readonly string[] => names ?? origin.header?.names ?? [];

/**
 * Whether only the rows can show if a list has this column. That is so for a dotted path into a member of JSON, and for
 * a column's number in a list without a header.
 */
function mayHave(list: List, column: string | number): boolean {
  if (isNumber(column)) return list.origin.header === undefined;
  return namesIn(list).some((name) => `${column}`.toLowerCase().startsWith(`${name.toLowerCase()}.`));
}

function hasColumn(list: List, column: string | number): boolean {
  if (!hasLayout(list) || list.origin.syntax.cell === undefined) return false;
  return mayHave(list, column) || columnsMeant(namesIn(list), column).length > 0;
}

/** Throws if a list lacks a named column or has it twice, so that the mistake shows before any row is read. */
function requireColumn(list: List, { option, column }: NamedColumn): void {
  const { file, syntax } = list.origin;
  if (syntax.cell === undefined)
    throw new ListError("wrong-option", `${file}: \`${option}\` needs a table; name its format with \`format\``);
  if (!mayHave(list, column)) requireOne(file, namesIn(list), column, `\`${option}\``);
}

function faultOf(list: List, column: NamedColumn): string {
  try {
    requireColumn(list, column);
    return "";
  } catch (error) {
    return (error as ListError).message;
  }
}

/** Any object of JSON may have a new member, and any section of a W3C log a new field. */
const mayGrow = ({ origin: { layout } }: List): boolean => layout.kind === "json" || layout.format === "w3c";

const isFile = (path: string): boolean => path !== "-" && statOf(path)?.isFile() === true;

/** An open list. */
export interface InputList extends List, Partial<Omit<OpenList, keyof List>> {
  /** The optional columns that its file lacks. */
  readonly absentColumns: readonly (string | number)[];
  /** The list comes through a pipe and so cannot be read ahead, and a later row may yet have one of `absentColumns`. */
  readonly mayGrow?: boolean;
}

/** The files of one job. Each is opened when the file before it is done. */
export class Inputs {
  readonly sources = new Sources();
  readonly paths: readonly string[];
  /** The size of all the files together, as far as it is known. */
  readonly size: number;
  /** False if any input is a pipe. */
  readonly #isSizeKnown: boolean;
  readonly #target: Target;
  readonly #writer: RowWriter;
  readonly #options: InputOptions;
  readonly #columns: readonly NamedColumn[];
  readonly #sides: readonly Side[];
  /**
   * The optional columns that no list has shown so far, the lists that lack them, and how many inputs are still to be
   * seen.
   */
  #unfound: readonly NamedColumn[];
  readonly #lacking: List[] = [];
  #unseen: number;
  readonly #lateColumns = new Map<string, string[]>();

  constructor(
    sides: readonly Side[],
    target: Target,
    writer: RowWriter,
    options: InputOptions,
    named: readonly NamedColumn[] = [],
  ) {
    const paths = sides.flatMap((side) => side.paths);
    if (paths.indexOf("-") !== paths.lastIndexOf("-"))
      throw new ListError("wrong-option", "standard input can be read only once; name a file for the other list");
    const stats = paths.map(statOf);
    const { baseColumn } = options;
    this.paths = paths;
    this.size = totalSizeOf(stats);
    this.#isSizeKnown = stats.every((stat) => stat?.isFile());
    this.#target = target;
    this.#writer = writer;
    this.#options = options;
    this.#columns = baseColumn === undefined ? named : [...named, { option: "baseColumn", column: baseColumn }];
    this.#sides = sides;
    this.#unfound = named.filter(({ isOptional }) => isOptional);
    this.#unseen = paths.length;
  }

  /** How much has been read, from 0 to 1. */
  get share(): number | undefined {
    return this.#isSizeKnown && this.size > 0 ? Math.min(1, this.sources.bytesRead / this.size) : undefined;
  }

  async *lists(side: Side): AsyncGenerator<InputList> {
    const { identifiers = [], onNote } = this.#options;
    if (identifiers.length > 0)
      yield { ...listOfArguments(identifiers), absentColumns: this.#columns.map(({ column }) => column) };
    for (const path of side.paths) {
      const first = await this.#withLateColumns(await this.#open(path, side, onNote), path, side);
      this.#see(first);
      const ofFile = { absentColumns: this.#absentFrom(first), mayGrow: mayGrow(first) && !isFile(path) };
      for (let list: List | undefined = first; list !== undefined; list = list.next?.())
        yield { ...list, ...ofFile, origin: { ...list.origin, decimal: side.decimal } };
    }
  }

  #absentFrom(list: List): (string | number)[] {
    const absent = this.#columns.filter(({ column, isOptional }) => isOptional && !hasColumn(list, column));
    for (const column of this.#columns) if (hasLayout(list) && !absent.includes(column)) requireColumn(list, column);
    return absent.map(({ column }) => column);
  }

  /** Reads ahead in a file to look for wanted columns that its first rows do not have. */
  async #withLateColumns(list: OpenList, path: string, side: Side): Promise<OpenList> {
    const sought = new Set(this.#columns.flatMap(({ column }) => (hasColumn(list, column) ? [] : `${column}`)));
    if (sought.size === 0 || !mayGrow(list) || !isFile(path)) return list;
    let late = this.#lateColumns.get(path);
    if (late === undefined) {
      late = [];
      this.#lateColumns.set(path, late);
      const { rowsOf } = await import("../lists/read-list.js");
      const { bytesRead } = this.sources;
      const copy = await this.#open(path, side);
      try {
        for await (const row of rowsOf(copy)) {
          for (const column of sought) if (row.cell(column) !== undefined && sought.delete(column)) late.push(column);
          if (sought.size === 0) break;
        }
      } catch (error) {
        // Damage is met again in its turn, after the rows before it.
        if (!(error instanceof ListError)) throw error;
      }
      await copy.close();
      this.sources.bytesRead = bytesRead;
    }
    return { ...list, names: [...namesIn(list), ...late] };
  }

  /**
   * Throws, before any row is written, if the files' layouts cannot be combined or if no file has a wanted column. A
   * pipe can be read only once, so it is checked later, when it is opened.
   */
  async check(): Promise<void> {
    const [unfound] = this.#unfound;
    if (unfound && this.paths.length === 0) throw new ListError("wrong-option", `\`${unfound.option}\` needs a table`);
    if (this.paths.length < 2 || !(this.#writer.echoes || unfound)) return;
    let first: List | undefined;
    for (const side of this.#sides) {
      for (const path of side.paths.filter(isFile)) {
        // A file that cannot be opened is reported later, after the rows of the files before it.
        const list = await this.#peek(path, side).catch((error) =>
          error instanceof ListError ? undefined : Promise.reject(error),
        );
        if (list !== undefined) this.#see(await this.#withLateColumns(list, path, side));
        if (list === undefined || !hasLayout(list) || side.isEarlier || !this.#writer.echoes) continue;
        if (first === undefined) headerOf(list, this.#writer);
        else requireSameLayout(list, first, this.#writer);
        first ??= list;
      }
    }
    this.#unseen = this.paths.length;
  }

  /** Notes which optional columns a list has. After the last list, throws for a column that no list had. */
  #see(list: List): void {
    this.#unfound = this.#unfound.filter(({ column }) => !hasColumn(list, column));
    const [unfound] = this.#unfound;
    if (unfound && hasLayout(list)) this.#lacking.push(list);
    if (unfound === undefined || --this.#unseen > 0) return;
    const tables = new Map(
      this.#lacking.filter((each) => namesIn(each).length > 0).map((each) => [each.origin.file, each]),
    );
    const faults = [...(tables.size > 0 ? tables.values() : this.#lacking.slice(0, 1))]
      .slice(0, 10)
      .map((each) => faultOf(each, unfound));
    if (faults.length > 0) throw new ListError("wrong-option", faults.join("; "));
  }

  /** The input whose rows the output replaces, if any. Throws if replacing it would lose more than rows. */
  async replaced(): Promise<List | undefined> {
    const target = this.#target;
    if (!isInPlace(target, this.paths)) return undefined;
    if (this.#writer.settings.isReport || this.#writer.columns) throw notInPlace(target, "a report");
    const list = await this.#peek(target, this.#sides.findLast(({ paths }) => isInPlace(target, paths)) as Side);
    requireWritable(target, list, this.#writer);
    return list;
  }

  async #peek(path: string, side: Side): Promise<OpenList> {
    const { bytesRead } = this.sources;
    const list = await this.#open(path, side);
    await list.close();
    this.sources.bytesRead = bytesRead;
    return list;
  }

  #open(path: string, side: Side, onNote?: InputOptions["onNote"]): Promise<OpenList> {
    const { echoes, settings, conversion, columns } = this.#writer;
    const hasColumns = this.#columns.length > 0;
    const needsCells = (echoes && !side.isEarlier) || (columns !== undefined && !settings.isReport);
    return this.sources.open(path, {
      ...this.#options,
      column: side.column ?? this.#options.column,
      sheet: side.sheet ?? this.#options.sheet,
      onNote,
      isInPlace: echoes && !side.isEarlier && isInPlace(this.#target, [path]),
      isBrief: !needsCells && !hasColumns,
      needsColumns: this.#options.needsColumns || settings.addColumn !== undefined || hasColumns,
      marksText: conversion !== undefined && conversion.writer?.header === undefined,
      keepsTypes: echoes && !side.isEarlier && conversion?.format === "parquet",
    });
  }
}
