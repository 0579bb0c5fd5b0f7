import type { Problem } from "urikit";
import { button, element, visible } from "./dom.js";

const CONTEXT = 80;

function itemOf(
  input: string,
  { code, severity, start, end, message, fix }: Problem,
  onFix: (text: string) => void,
): HTMLElement {
  const before = (start > CONTEXT ? "…" : "") + input.slice(Math.max(0, start - CONTEXT), start);
  const after = input.slice(end, end + CONTEXT) + (end + CONTEXT < input.length ? "…" : "");
  const label = fix === "" ? "Remove" : `Write ${visible(fix?.slice(0, 24) ?? "")}`;
  return element(
    "li",
    "",
    element(
      "code",
      "line",
      visible(before),
      element("mark", severity, visible(input.slice(start, end)) || "‸"),
      visible(after),
    ),
    element("b", severity, severity),
    ` ${message} `,
    element("span", "faint", `(${code})`),
    fix !== undefined &&
      element(
        "span",
        "fix",
        button(label, () => onFix(input.slice(0, start) + fix + input.slice(end))),
      ),
  );
}

/** Each problem underlined in the input, with a button where there is a fix. */
export function problemList(input: string, problems: readonly Problem[], onFix: (text: string) => void): HTMLElement {
  if (problems.length === 0) return element("p", "good", "None.");
  return element("ul", "", ...problems.map((problem) => itemOf(input, problem, onFix)));
}
