import { compareStandards, type Reading } from "urikit";
import { code, element, remark } from "./dom.js";

const COMPONENTS = ["scheme", "userinfo", "host", "port", "path", "query", "fragment"] as const;

/** How each standard reads the input. Those that agree share a row, and what they disagree on is highlighted. */
export function readingsOf(input: string): HTMLElement[] {
  const { readings, disagreements } = compareStandards(input);
  const groups = new Map<string, Reading[]>();
  for (const reading of readings) {
    const key = JSON.stringify(reading.components ?? reading.problems[0]?.message);
    groups.set(key, [...(groups.get(key) ?? []), reading]);
  }
  const columns = COMPONENTS.filter((name) => readings.some(({ components }) => components?.[name] != null));

  const cellsOf = ({ components, problems }: Reading): HTMLElement[] => {
    if (components === null)
      return [
        Object.assign(element("td", "invalid", `invalid: ${problems[0]?.message}`), { colSpan: columns.length || 1 }),
      ];
    return columns.map((name) => {
      const text = components[name];
      const value = text === null ? element("span", "faint", "none") : code(text);
      // On a phone there is no row of headings, so each cell names itself.
      return element("td", disagreements.includes(name) ? "differs" : "", element("small", "faint name", name), value);
    });
  };
  const rows = [...groups.values()]
    .sort(([a], [b]) => Number(b?.valid) - Number(a?.valid))
    .map((group) =>
      element(
        "tr",
        "",
        element("th", "", group.map(({ standard }) => standard).join(", ")),
        ...cellsOf(group[0] as Reading),
      ),
    );
  const head = element(
    "thead",
    "",
    element("tr", "", ...["standards", ...columns].map((name) => element("th", "", name))),
  );
  const table = Object.assign(element("div", "scrolling", element("table", "", head, element("tbody", "", ...rows))), {
    tabIndex: 0,
  });
  const summary = new Intl.ListFormat("en").format(
    disagreements.map((name) => (name === "valid" ? "whether it is valid" : `the ${name}`)),
  );
  return [remark(summary === "" ? `All ${readings.length} agree.` : `They disagree on ${summary}.`), table];
}
