// The regexes that recheck flags and that may stay, each with the bound that keeps its cost linear.
export const BOUNDED = [
  {
    file: "cli/commands/standards.ts",
    regex: /\S.{0,80}(?= |$)/g,
    bound: "It reads at most 81 characters from each start, and only of our own catalogue.",
  },
  {
    file: "find/links/shortcut.ts",
    regex: /(?:[a-z\d][a-z\d-]{0,39}(?<!-)\.){1,5}[a-z]{2,24}/,
    bound: "It runs only as part of a sticky regex, and reads at most 229 characters.",
  },
  {
    file: "lists/formats/combined-log.ts",
    regex:
      /^((?:\S+ ){0,3}?)(\S+) (?:- (?=[^-])([^"]{1,256}?)|(\S+) (\S+)) \[([^\]]{20,26})\] "([^"\\]*(?:\\.[^"\\]*){0,9999})" (\S+) (\S+)(?: "([^"\\]*(?:\\.[^"\\]*){0,9999})" "([^"\\]*(?:\\.[^"\\]*){0,9999})")?/,
    bound: "It starts only at the line's start, and looks for the time after each of 4 fields in at most 257 places.",
  },
  {
    file: "lists/formats/index.ts",
    regex:
      /^(?:(?:\S+ ){3,12}\[\d\d\/\w{3}\/\d{4}[^\]\n]{9,16}\] "|(?:\d{4}-\d\d-\d\dT[\d:.]{8,16}Z|\d{17}) +-?\d+ +[\d-]+ \S+ )/,
    bound: "It starts only at the line's start, and looks for the time after at most 12 fields.",
  },
  {
    file: "meaning/display/passwords.ts",
    regex: /(?:^\s{0,64}(?:https?|wss?|ftp):[/\\]{0,64}|\/\/)[^:/?#\n]{0,256}:([^/?#\n]*)/gi,
    bound: "The two runs that share backslashes stop at 64 and 256 characters, and meet only at the start of the text.",
  },
  {
    file: "meaning/schemes/magnet.ts",
    regex: /(?<=btih:).{32}$/,
    bound: "It reads at most 32 characters from each start.",
  },
  {
    file: "node/xlsx/links.ts",
    regex: /\sr="[A-Z]{1,3}(?=\d{1,7}"[^<>/]{0,99}>\s{0,99}<[^/])/g,
    bound: "It reads at most 216 characters from each start.",
  },
];
