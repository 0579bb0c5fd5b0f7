import { type StandardId, standards } from "urikit";

/** The title of each standard, and of the standard that each alias stands for. */
const TITLES = new Map<string, string>(
  standards.flatMap(
    ({ id, title, aliases }) =>
      [[id, title], ...aliases.map((alias) => [alias, `${alias}: ${title}`])] as [string, string][],
  ),
);

export const isStandard = (id: string): id is StandardId => TITLES.has(id);

export const titleOf = (id: StandardId): string => TITLES.get(id) ?? id;

/** The choices of a `<select>`. */
export function standardOptions(): HTMLElement[] {
  const optionOf = (id: StandardId): HTMLElement => new Option(titleOf(id), id);
  const aliases = Object.assign(document.createElement("optgroup"), { label: "Formats that cite one of these" });
  aliases.append(
    ...standards
      .flatMap(({ aliases }) => aliases)
      .sort()
      .map(optionOf),
  );
  return [...standards.map(({ id }) => optionOf(id)), aliases];
}
