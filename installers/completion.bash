# Completes the subcommands and options that a program's --help lists, and otherwise file names.
_sandtable() {
  local asked=("$1") pattern
  if [[ $1 == *sandtable && $COMP_CWORD -gt 1 ]]; then
    asked+=("${COMP_WORDS[1]}")
  fi
  if [[ $2 == -* ]]; then
    pattern='^  (-\w,)?\K--[a-z-]+'
  elif [[ $1 == *sandtable && $COMP_CWORD -eq 1 ]]; then
    pattern='^  \K[a-z]+'
  else
    return
  fi
  mapfile -t COMPREPLY < <(compgen -W "$("${asked[@]}" --help 2>/dev/null | grep -oP "$pattern")" -- "$2")
}
complete -o default -F _sandtable sandtable sandtable-player sandtable-studio
