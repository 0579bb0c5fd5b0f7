// The command lines that a report suggests. They read the same files in the same way, and change none of them.
import { redact } from "../../meaning/display/redact.js";
import { visible } from "../../meaning/display/visible.js";
import { isTopLevelDomain } from "../../meaning/sites/top-level-domain.js";
import { cut } from "../../syntax/core/text.js";
import { decodeReadable } from "../../syntax/percent/readable.js";
import { startsWithHost } from "../../syntax/uri/default-scheme.js";
import { flagFor, shellWord } from "../flag-names.js";
import type { ListProblem, Overview, Places, ProblemKind, Reason, Step } from "./overview.js";

export type Invocation = Pick<Overview, "files" | "flags">;

const READING_OPTIONS = "format column sheet charset standard base baseColumn defaultScheme where decimal".split(" ");
/** A longer command is of no use to a reader, and would let the page grow without bound. */
const MAX_LENGTH = 1000;

export function invocationOf(files: readonly string[], options: object): Invocation {
  // In a fixed order, so that the same options give the same page.
  const flags = READING_OPTIONS.flatMap((name) => {
    const values = [(options as Record<string, unknown>)[name] ?? []].flat();
    return values.flatMap((value) => [flagFor(name), redact(`${value}`)]);
  });
  return { files: files.map((file) => redact(file)), flags };
}

function commandLine(words: readonly string[], { files, flags }: Invocation, fileFlag?: string): string {
  const paths = files.length === 1 && files[0] === "-" ? [] : files.map((file) => file.replace(/^-(?=.)/, "./-"));
  const start = ["urikit", ...words, ...flags].map(shellWord).join(" ");
  const lineFor = (names: readonly string[]): string =>
    [start, ...names.flatMap((name) => (fileFlag ? [fileFlag, name] : name))].join(" ");
  const line = lineFor(paths.map(shellWord));
  if (line.length <= MAX_LENGTH) return line;
  return start.length <= MAX_LENGTH ? lineFor(['"$FILE"']) : "";
}

/** With several files the command gets --urls, since files of different formats can be combined only as bare URLs. */
function rowCommand(words: readonly string[], invocation: Invocation, fileFlag?: string): string {
  return commandLine(invocation.files.length > 1 ? [...words, "--urls"] : words, invocation, fileFlag);
}

export function dedupeCommand(step: Step, invocation: Invocation): string {
  return rowCommand(step === "none" ? ["dedupe"] : ["dedupe", "--preset", step], invocation);
}

export function dropCommand(names: readonly string[], invocation: Invocation): string {
  // In a rule, "," or "@" would end the name, and invisible characters cannot be typed, so "*" replaces them.
  const patterns = names.map((name) =>
    (visible(name) === name ? name : name.replace(/[^ -~]/gu, "*")).replace(/[,@]/g, "*"),
  );
  return rowCommand(["dedupe", "--rule", `drop-params=${patterns.join(",")}`], invocation);
}

/** The command that keeps the rows of a site or a folder, or a few rows of each pattern. */
export function placeCommand(kind: Places, key: string, invocation: Invocation): string {
  if (kind === "patterns") return rowCommand(["dedupe", "--by", "pattern", "--max", "3"], invocation);
  return rowCommand(["filter", kind === "sites" ? "--site" : "--prefix", key], invocation);
}

/** "shop.php?id=1" starts like a host, but its last label is no top-level domain. */
function isBareUrl(text: string): boolean {
  const [host = ""] = text.split(/[:/?#]/, 1);
  const lastLabel = host.slice(host.lastIndexOf(".") + 1).toLowerCase();
  const isFileName = /^[a-z][a-z\d]*$/.test(lastLabel) && lastLabel !== "localhost" && !isTopLevelDomain(lastLabel);
  return text.startsWith("//") || (startsWithHost(text) && !isFileName);
}

/** A path or a query, and not words or a placeholder such as "N/A". */
const RELATIVE_URL = /^\.{0,2}[/?]|^[^\s?]*(?:\?\S|\.[a-z]\w{1,4}$)/i;

function commandOnInvalid({ reason, example }: Reason, invocation: Invocation): string {
  const lacks = (flag: string): boolean =>
    !invocation.flags.includes(flag) && /^(?:missing-scheme|not-a-url)/.test(reason);
  if (lacks("--default-scheme") && isBareUrl(example))
    return commandLine(["report", "--default-scheme", "https"], invocation);
  if (lacks("--base") && RELATIVE_URL.test(example))
    return commandLine(["report", "--base", "https://example.com"], invocation);
  return rowCommand(["filter", "--invalid", "drop"], invocation);
}

const partsIn = (reasons: readonly Reason[]): string[] => [
  ...new Set(reasons.flatMap(({ reason }) => reason.split(" "))),
];

/** To remove a whole path or query would also spoil every URL that has no secret. */
const isRemovable = (part: string): boolean => part !== "path" && part !== "query";

function commandOnCredentials(reasons: readonly Reason[], invocation: Invocation): string {
  const removals = partsIn(reasons)
    .filter(isRemovable)
    .flatMap((part) => ["--remove", decodeReadable(part)]);
  if (removals.length > 0) return rowCommand(["edit", ...removals], invocation, "-f");
  // No secret is in a part that can be removed, so the command drops the rows that start like the example.
  return rowCommand(["filter", "--invert", "--match", literally(cut(reasons[0]?.example ?? "", "*")[0])], invocation);
}

/**
 * Whether the suggested command may miss some secrets. It is built from only the commonest reasons, and one example of
 * each.
 */
export function leavesSecrets({ kind, rows, reasons }: ListProblem): boolean {
  if (kind !== "credentials") return false;
  const parts = partsIn(reasons);
  if (!parts.some(isRemovable)) return rows > 1;
  return !parts.every(isRemovable) || reasons.reduce((sum, reason) => sum + reason.rows, 0) < rows;
}

/** What a problem's command does, since some keep its rows and others leave them out. */
export function purposeOf(problem: ListProblem, { files }: Invocation): string {
  const { kind, command } = problem;
  if (kind === "status")
    return `Keep only these rows${files.length > 1 ? ", and all of any file that lacks the column" : ""}`;
  if (command.startsWith("urikit report --base"))
    return "Read them as relative, with your site in place of example.com";
  if (command.startsWith("urikit report")) return "Read them as https URLs";
  const purpose = command.startsWith("urikit edit") ? "Remove these parts from every URL" : "Leave such rows out";
  return leavesSecrets(problem) ? `${purpose}. This may not remove every secret, so report on its output too` : purpose;
}

function literally(start: string): string {
  return `^${start.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")}`;
}

export function commandOn(kind: ProblemKind, reasons: readonly Reason[], invocation: Invocation): string {
  const [commonest] = reasons as [Reason];
  if (kind === "invalid") return commandOnInvalid(commonest, invocation);
  if (kind === "credentials") return commandOnCredentials(reasons, invocation);
  const conditions = {
    private: ["--public"],
    trap: ["--no-traps"],
    scheme: ["--scheme", "http,https"],
    status: ["--where", `${commonest.reason.slice(0, commonest.reason.lastIndexOf("="))}~^[45]`],
  };
  return rowCommand(["filter", ...conditions[kind]], invocation);
}
