# shellcheck shell=bash
# Completion for bash. The program gives the candidates; app/usage/usage.h describes its answer.

_mote() {
  local typed=$2 answer paths=()
  mapfile -t answer < <("${1/#\~/$HOME}" --complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
  case ${answer[0]:-} in
    files) mapfile -t paths < <(compgen -f -- "$typed") ;;
    folders) mapfile -t paths < <(compgen -d -- "$typed") ;;
  esac
  ((${#paths[@]} == 0)) || compopt -o filenames
  answer=("${answer[@]:1}")
  COMPREPLY=("${answer[@]%%$'\t'*}" "${paths[@]}")
}

complete -F _mote mote
