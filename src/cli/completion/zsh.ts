import { type FlagOutline, type Outline, quoted, type Values } from "./outline.js";

/** Escapes the characters that `_arguments` reads as its own syntax. */
const escaped = (text: string): string => text.replace(/[\\[\]:]/g, "\\$&");

/** The end of a specification for `_arguments`: what the value is called, and how to complete it. */
function valueSpec({ name, values }: { name: string; values: Values }): string {
  if (values === "files") return `:${escaped(name)}:_files`;
  const action = values.length === 0 ? " " : `_urikit_words ${values.map(quoted).join(" ").replaceAll(":", "\\:")}`;
  // After a leading space, zsh calls the action without adding arguments of its own.
  return `:${escaped(name)}: ${action.trim()}`;
}

function flagSpecs({ names, description, isRepeatable, value }: FlagOutline): string[] {
  const repetition = isRepeatable ? "*" : `(${names.join(" ")})`;
  return names.map((name) => {
    const start = repetition + name;
    if (value === undefined) return `${start}[${escaped(description)}]`;
    return `${start}${name.startsWith("--") ? "=" : "+"}[${escaped(description)}]${valueSpec(value)}`;
  });
}

/** Quoted words, each on a line that continues the one before. */
const continued = (words: string[]): string => words.map((word) => ` \\\n        ${quoted(word)}`).join("");

function branchOf({ name, flags, operands }: Outline): string {
  const operandSpecs = operands.map((operand) => (operand.isVariadic ? "*" : "") + valueSpec(operand));
  return `    ${quoted(name)})\n      _arguments -s -S :${continued([...flags.flatMap(flagSpecs), ...operandSpecs])} ;;`;
}

export function zshScript({ flags, commands }: Outline): string {
  const described = commands.map(({ name, description }) => `${name}:${description.replaceAll("\\", "\\\\")}`);
  return `#compdef urikit
# Completion of urikit for zsh. Use it after compinit with: source <(urikit completion zsh)
# Or save it as a file named _urikit in a folder of fpath.

# Offers its arguments. One that ends in = or : is only a start, so no space follows it.
_urikit_words() {
  local expl result=1
  _description values expl value
  compadd "$expl[@]" -- \${@:#*[=:]} && result=0
  compadd "$expl[@]" -S '' -- \${(M)@:#*[=:]} && result=0
  return result
}

_urikit_commands() {
  local -a described
  described=(${continued(described)})
  _describe -t commands command described
}

_urikit() {
  if (( CURRENT == 2 )); then
    _arguments :${continued([...flags.flatMap(flagSpecs), ":command:_urikit_commands"])}
    return
  fi
  shift words
  (( CURRENT-- ))
  case $words[1] in
${commands.map(branchOf).join("\n")}
    *) return 1 ;;
  esac
}

# Loaded from fpath, this file is the body of _urikit, and must also answer the first Tab.
if [[ $funcstack[1] == _urikit ]]; then _urikit "$@"; else compdef _urikit urikit; fi
`;
}
