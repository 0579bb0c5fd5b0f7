// scripts/check-their-suites.js runs the suites, and holds their failures to the same list.
import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { DIFFERENCES, placesOf } from "../../scripts/their-suites/differences.js";

const SUITES = ["uri-js", "fast-uri"];
const MANUAL = readFileSync(new URL("../../docs/replace-a-package.md", import.meta.url), "utf8");

it.each(Object.entries(DIFFERENCES))("the manual counts the kind: %s", (kind, places) => {
  expect(MANUAL).toContain(`| ${kind} | ${SUITES.map((suite) => placesOf(places[suite]).length).join(" | ")} |`);
});
