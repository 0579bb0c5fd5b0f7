import { type Problem, Report } from "../../syntax/core/problem.js";
import { COMPONENT_NAMES, type Components, componentsOf } from "../../syntax/uri/components.js";
import { type Identifier, tryTextOf } from "../../syntax/uri/identifier.js";
import { type Options, read } from "../../syntax/uri/read.js";
import type { StandardId } from "../../syntax/uri/standard-id.js";
import { standards } from "../standards/catalogue.js";
import { standardById } from "../standards/lookup.js";
import { ADVISOR } from "./advisor.js";

/**
 * How one standard reads an input.
 *
 * @example
 * compareStandards("a b", { standards: ["leiri"] }).readings[0].uri; // => "a%20b"
 */
export interface Reading {
  standard: StandardId;
  valid: boolean;
  /** What `parse` gives, or null if the input is invalid. */
  components: (Components & { href: string }) | null;
  /** What `toUri` gives, or null if the input is invalid or has no URI. */
  uri: string | null;
  /** The standard's own errors and warnings. */
  problems: Problem[];
}

/**
 * The result of `compareStandards`.
 *
 * @example
 * compareStandards("http://example.com/").disagreements; // => []
 */
export interface Comparison {
  readings: Reading[];
  /** `valid` if only some accept the input, and each component that those who do read differently. */
  disagreements: ("valid" | keyof Components)[];
}

/**
 * Options of `compareStandards`.
 *
 * @example
 * compareStandards("/a?b[1]", { standards: ["rfc2396", "rfc3986"] }).disagreements; // => ["valid"]
 */
export interface CompareOptions extends Omit<Options, "standard"> {
  /** The default is all 23. */
  standards?: readonly StandardId[] | undefined;
}

/**
 * Each standard's reading of one input, and what they disagree on.
 *
 * @example
 * const { readings } = compareStandards("http://a.example\\@b.example/", { standards: ["whatwg", "leiri"] });
 * readings.map(({ components }) => components?.host); // => ["a.example", "b.example"]
 */
export function compareStandards(input: Identifier, options: CompareOptions = {}): Comparison {
  const readings = (options.standards ?? standards.map(({ id }) => id)).map((id) => readingOf(id, input, options));
  const accepted = readings.flatMap(({ components }) => components ?? []);
  const disagreements = COMPONENT_NAMES.filter((name) =>
    accepted.some((components) => components[name] !== accepted[0]?.[name]),
  );
  const isSplit = accepted.length > 0 && accepted.length < readings.length;
  return { readings, disagreements: isSplit ? ["valid", ...disagreements] : disagreements };
}

function readingOf(standard: StandardId, input: Identifier, options: Options): Reading {
  const report = new Report();
  const text = tryTextOf(input, report);
  // Advice is the same under every standard, so it is wanted only where it decides validity.
  const uri =
    text === null ? null : read(standardById(standard), text, options, report, options.strict ? ADVISOR : undefined);
  return {
    standard,
    valid: uri !== null,
    components: uri && { href: uri.href, ...componentsOf(uri) },
    uri: uri?.definition.toUri(uri) ?? null,
    problems: report.problems(),
  };
}
