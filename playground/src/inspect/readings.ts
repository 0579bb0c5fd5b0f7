import type { Comparison, Components, Reading } from "urikit";
import { code, element, remark } from "../dom.js";
import { titleOf } from "./titles.js";

function cellsOf({ components, problems }: Reading, columns: readonly (keyof Components)[]): HTMLElement[] {
  const colSpan = columns.length || 1;
  if (components === null)
    return [Object.assign(element("td", "invalid", `invalid: ${problems[0]?.message}`), { colSpan })];
  if (columns.length === 0) return [element("td", "good", "valid")];
  return columns.map((name) => {
    const text = components[name];
    const value = text ? code(text) : element("span", "faint", text === null ? "none" : "empty");
    // On a phone there is no row of headings, so each cell names itself.
    return element("td", "differs", element("small", "faint name", name), value);
  });
}

/** What the standards disagree on, a column each. Those that agree share a row. */
export function readingsOf({ readings, disagreements }: Comparison): HTMLElement[] {
  if (disagreements.length === 0)
    return [remark(`All ${readings.length} agree${readings[0]?.valid ? "" : " that it is invalid"}.`)];
  const columns = disagreements.filter((name) => name !== "valid");
  const groups = Map.groupBy(
    readings.toSorted((a, b) => Number(b.valid) - Number(a.valid)),
    ({ components, problems }) =>
      JSON.stringify(components ? columns.map((name) => components[name]) : problems[0]?.message),
  );
  const rows = [...groups.values()].map((group) => {
    const titles = element("th", "", group.map(({ standard }) => titleOf(standard)).join(" · "));
    return element("tr", "", Object.assign(titles, { scope: "row" }), ...cellsOf(group[0] as Reading, columns));
  });
  const headings = ["standards", ...(columns.length > 0 ? columns : ["verdict"])].map((name) =>
    element("th", "", name),
  );
  const summary = new Intl.ListFormat("en").format(
    disagreements.map((name) => (name === "valid" ? "whether it is valid" : `the ${name}`)),
  );
  return [
    remark(`They disagree on ${summary}.`),
    element("table", "", element("thead", "", element("tr", "", ...headings)), element("tbody", "", ...rows)),
  ];
}
