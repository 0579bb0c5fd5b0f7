import { ListError } from "../error.js";
import { type Decimal, Figures, timeOf } from "../figures.js";
import { Row } from "../row.js";

/** Reads a figure from each record: a row's column, or any other record's property. Undefined where there is none. */
export function figureReader<T>(
  column: string | number,
  decimal: Decimal | undefined,
  takesDates = false,
): (record: T) => number | undefined {
  const figures = new Figures(column, decimal);
  let count = 0;
  return (record) => {
    const isRow = record instanceof Row;
    const place = isRow ? `${record.file}:${record.line}:1` : `record ${++count}`;
    const value: unknown = isRow ? record.cell(column) : Object(record)[column];
    if (value == null) return undefined;
    if (typeof value !== "string") return Number.isNaN(Number(value)) ? refuse(place, value) : Number(value);
    const time = takesDates ? timeOf(value) : Number.NaN;
    const figure = Number.isNaN(time) ? figures.read(value, { place: () => place }) : time;
    return Number.isNaN(figure) ? refuse(place, value) : figure;
  };

  function refuse(place: string, value: unknown): never {
    throw new ListError(
      "wrong-option",
      `${place}: ${JSON.stringify(`${value}`.slice(0, 40))} in the column "${column}" is no number`,
    );
  }
}
