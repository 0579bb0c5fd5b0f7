import { cut } from "../syntax/core/text.js";

/** The options whose flag is not their own name in kebab-case. */
const RENAMED = new Map([["charset", "encoding"]]);

const STRING = String.raw`"(?:[^"\\]|\\.){0,999}"`;
const VALUE = String.raw`\d{1,15}|${STRING}|\[${STRING}(?:, ${STRING}){0,9}\]`;
/** An option between backticks, alone or with a value in JSON. */
const OPTION = String.raw`(?<![^ (])\x60(?<name>[a-z][A-Za-z]{0,31})(?:: (?<value>${VALUE}))?\x60(?![^ ,;:)\]])`;
/** Quoted text that holds a backtick, as `inQuotes` writes it. Other quoted text cannot be taken for an option. */
const QUOTATION = String.raw`(?<![^ ([])(?="(?:[^"\\\x60]|\\.){0,999}\x60)${STRING}(?![^ ,;:)\]])`;
const OPTION_OR_QUOTATION = new RegExp(`${OPTION}|${QUOTATION}`, "g");

export function flagFor(option: string): string {
  return `--${RENAMED.get(option) ?? option.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}

/**
 * Quotes a word for a POSIX shell, if needed. A leading "=" needs quotes, since zsh would expand it to a program's
 * path.
 */
export function shellWord(word: string): string {
  return /^(?!=)[\w.,:=@/-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

function flagOf(name: string, value: string | undefined): string {
  return value === undefined ? flagFor(name) : `${flagFor(name)} ${shellWord([JSON.parse(value)].flat().join(","))}`;
}

/**
 * Rewrites a message of the library for the command, so that `format: "csv"` becomes --format csv. The user's own text
 * is left alone: anything in double quotes, and the command's arguments, such as a file's name.
 */
export function withFlags(message: string, args: readonly string[] = []): string {
  if (!message.includes("`")) return message;
  // Arguments are masked for the search. The mask has their length, so that indices still apply to the message.
  const searched = args
    .map((arg) => (arg.startsWith("--") ? (cut(arg, "=")[1] ?? arg) : arg))
    .filter((arg) => arg.includes("`") && arg !== "`")
    .reduce((text, arg) => text.replaceAll(arg, "_".repeat(arg.length)), message);
  let result = "";
  let copied = 0;
  for (const { 0: match, index, groups } of searched.matchAll(OPTION_OR_QUOTATION)) {
    if (groups?.name === undefined) continue;
    result += message.slice(copied, index) + flagOf(groups.name, groups.value);
    copied = index + match.length;
  }
  return result + message.slice(copied);
}
