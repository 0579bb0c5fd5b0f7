import { type Outline, quoted, type Values } from "./outline.js";

function offer(values: Values): string {
  return values === "files" ? "takes_files=1" : `offers=(${values.map(quoted).join(" ")})`;
}

/** The branches of a `case` on "COMMAND:WHAT". Patterns with the same answer share a branch. */
function branchesOf(program: Outline): string {
  const patterns = new Map<string, string[]>();
  const add = (pattern: string, values: Values): void => {
    patterns.set(offer(values), [...(patterns.get(offer(values)) ?? []), quoted(pattern)]);
  };
  add(
    ":arguments",
    program.commands.map(({ name }) => name),
  );
  for (const { name, flags, operands } of [{ ...program, name: "" }, ...program.commands]) {
    add(
      `${name}:flags`,
      flags.flatMap(({ names }) => names),
    );
    if (operands[0] !== undefined) add(`${name}:arguments`, operands[0].values);
    for (const { names, value } of flags) if (value) for (const flag of names) add(`${name}:${flag}`, value.values);
  }
  return [...patterns].map(([answer, each]) => `    ${each.join("|")})\n      ${answer} ;;`).join("\n");
}

/** The script uses only builtins, and no subshell, so that Tab starts no process. */
export function bashScript(program: Outline): string {
  return `# Completion of urikit for bash 4 or later. Use it with: source <(urikit completion bash)

# Sets offers or takes_files for a command's flags, its arguments, or the value of one flag.
# Fails for a flag that takes no value.
_urikit_lookup() {
  offers=() takes_files=
  case $1:$2 in
${branchesOf(program)}
    *) return 1 ;;
  esac
}

_urikit() {
  # bash also splits words at = and :, so join the pieces that have no space between them.
  local line=\${COMP_LINE:0:COMP_POINT} words=() piece rest
  for piece in "\${COMP_WORDS[@]:0:COMP_CWORD+1}"; do
    rest=\${line#"\${line%%[![:space:]]*}"}
    piece=\${rest:0:\${#piece}}
    if [[ $rest == "$line" && \${#words[@]} -gt 0 ]]; then words[\${#words[@]}-1]+=$piece; else words+=("$piece"); fi
    line=\${rest:\${#piece}}
  done

  local last=$((\${#words[@]} - 1)) command= flag= flags_ended= offers takes_files word
  local typed=\${words[last]}
  for word in "\${words[@]:1:last-1}"; do
    if [[ -n $flag ]]; then flag=
    elif [[ $word == -- ]]; then flags_ended=1
    elif [[ -z $command && $word != -* ]]; then command=$word
    elif [[ -z $flags_ended && $word == -* ]] && _urikit_lookup "$command" "$word"; then flag=$word
    fi
  done

  if [[ \${words[last-1]} == *[\\<\\>] || $typed == [\\<\\>]* ]]; then offers=() takes_files=1
  elif [[ -n $flag ]]; then _urikit_lookup "$command" "$flag"
  elif [[ -n $flags_ended || $typed != -* ]]; then _urikit_lookup "$command" arguments
  elif [[ $typed == --*=* ]]; then _urikit_lookup "$command" "\${typed%%=*}"; typed=\${typed#*=}
  else _urikit_lookup "$command" flags
  fi

  COMPREPLY=()
  # With no reply, readline completes file names itself, and quotes them.
  if [[ -n $takes_files ]]; then compopt -o default; return; fi
  typed=\${typed#[\\"\\']}
  for word in \${offers[@]+"\${offers[@]}"}; do
    # A reply replaces $2, which may be only the end of what was typed.
    if [[ $word == "$typed"* ]]; then COMPREPLY+=("$2\${word#"$typed"}"); fi
  done
  if [[ \${#COMPREPLY[@]} -eq 1 && \${COMPREPLY[0]} == *[=:] ]]; then compopt -o nospace; fi
}

complete -F _urikit urikit
`;
}
