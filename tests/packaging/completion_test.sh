#!/usr/bin/env bash
# Completes command lines in a real shell. Usage: completion_test.sh bash|zsh|fish PROGRAM. Exit 77 means skipped.
set -euo pipefail
shell=$1
scripts=$(readlink -f "$(dirname "$0")/../../packaging/completion")
PATH=$(dirname "$2"):$PATH
for tool in "$shell" script; do
  command -v "$tool" >/dev/null || { echo "skipped: needs $tool"; exit 77; }
done

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir headers
touch 'my scene.toml' header.cuh
export scripts HOME=$work XDG_CONFIG_HOME=$work/.config XDG_DATA_HOME=$work/.data TERM=dumb

# What is typed before Tab, and the last word after it.
cases=(
  'mote ren' render
  'mote firew' fireworks
  'mote logo --offs' --offscreen
  'mote render torn' tornado
  'mote render my' 'my scene.toml'
  'mote render --set a.b=1 gal' galaxy
  'mote check logo gal' galaxy
  'mote render logo --backend cp' cpu
  'mote render logo --backend=cp' --backend=cpu
  'mote lesson functor-s' functor-shift
  'mote view --lesson play' playground
  'mote layout header.cuh --emit ct' ctypes
  'mote layout header.cuh -I he' headers
)

# Types a line into a terminal and presses Tab. Then, from the line's start, makes it the arguments of `keep`.
press_tab() {
  # shellcheck disable=SC2016 # the inner shell expands it
  printf '%s\n' "$2" 'keep() { printf %s "${@: -1}" >.word; }' "$3"$'\t\001keep ' exit |
    script --quiet --command "$1" /dev/null >.terminal
  cat .word
}

# shellcheck disable=SC2016 # the inner shell expands it
completed() {
  case $shell in
    bash) press_tab 'bash --norc -i' 'source "$scripts/mote.bash"' "$1" ;;
    zsh) press_tab 'zsh -f -i' 'bindkey -e; fpath+=($scripts); autoload compinit; compinit -u' "$1" ;;
    fish) fish --no-config -c 'source $scripts/mote.fish; complete -C $argv[1]' "$1" | cut -f1 ;;
  esac
}

status=0
for ((index = 0; index < ${#cases[@]}; index += 2)); do
  rm -f .word
  word=$(completed "${cases[index]}")
  [[ ${word%/} != "${cases[index + 1]}" ]] || continue
  echo "FAILED: '${cases[index]}' completes to '$word', not '${cases[index + 1]}'"
  status=1
done
exit $status
