#!/usr/bin/env bash
# Drives the real window under Xvfb: resize, minimise, restore, edit, save, close, and a HiDPI screen.
# Usage: window_test.sh MOTE. Exit 77 means skipped.
set -euo pipefail
mote=$1

for tool in xvfb-run xdotool openbox xwd xrdb; do
  command -v "$tool" >/dev/null || { echo "skipped: needs $tool"; exit 77; }
done
[[ ${2:-} == inside ]] || exec env -u WAYLAND_DISPLAY xvfb-run -a -s '-screen 0 1600x1200x24 -noreset' "$0" "$mote" inside

work=$(mktemp -d)
trap 'jobs -p | xargs -r kill 2>/dev/null; rm -rf "$work"' EXIT
fail() { echo "FAILED: $*"; exit 1; }

# eventually WHAT COMMAND...
eventually() {
  for _ in {1..300}; do
    "${@:2}" && return
    sleep 0.1
  done
  fail "$1"
}
find_window() { window=$(xdotool search --onlyvisible --name 'Mote$'); }
# A digest of the window's pixels.
look() { xwd -silent -id "$window" 2>/dev/null | cksum; }
is_moving() { [[ $(look) != "$(sleep 0.1; look)" ]]; }
has_size() { xdotool getwindowgeometry "$window" | grep -q "Geometry: $1"; }
not() { ! "$@"; }

openbox --startup "touch $work/ready" >/dev/null 2>&1 &
eventually "no window manager" test -e "$work/ready"

"$mote" --size 640x400 --scale 0.1 --panel none &
viewer=$!
eventually "no window opened" find_window
eventually "nothing moves" is_moving
xdotool windowactivate --sync "$window" key space
eventually "Space does not pause" not is_moving
xdotool key space
xdotool windowsize "$window" 900 300
eventually "it does not resize" has_size 900x300
xdotool windowminimize "$window"
eventually "it does not minimise" not find_window
xdotool search --name 'Mote$' windowactivate
eventually "it does not return" find_window
eventually "nothing moves after minimising" is_moving
xdotool windowactivate --sync "$window" key alt+F4
wait "$viewer" || fail "closing gave exit $?"

# Edits, and what saving and closing do with them.
scene=$work/mine.toml
printf '# Mine\n[[emitter]]\nrate = 50  # few\n' >"$scene"
has_title() { [[ $(xdotool getwindowname "$window") == "$1" ]]; }
has_emitters() { [[ $(grep -c '^\[\[emitter' "$scene") == "$1" ]]; }
"$mote" "$scene" --size 640x400 &
viewer=$!
eventually "no window opened on a file" find_window
eventually "the file does not play" is_moving
xdotool windowactivate --sync "$window" key space
eventually "the file does not pause" not is_moving
xdotool key ctrl+d
eventually "Ctrl+D is no edit" has_title 'mine* - Mote'
xdotool key ctrl+s
eventually "Ctrl+S does not save" has_title 'mine - Mote'
{ has_emitters 2 && grep -q 'rate = 50  # few' "$scene"; } || fail "saving wrote: $(cat "$scene")"
xdotool key Delete
eventually "Delete is no edit" has_title 'mine* - Mote'
before=$(look)
has_changed() { [[ $(look) != "$before" ]]; }
xdotool key alt+F4
answer_until_closed() { not find_window || { xdotool key Return && false; }; }
eventually "closing shows no question" has_changed
has_emitters 2 || fail "closing saved without asking"
eventually "Enter does not answer the question" answer_until_closed
wait "$viewer" || fail "saving and closing gave exit $?"
has_emitters 1 || fail "the edit was lost on closing"

xrdb -nocpp -merge <<<'Xft.dpi: 192'
"$mote" --size 640x400 --scale 0.1 --frames 3 --screenshot "$work/hidpi.png" | grep 1280x800 || fail "a HiDPI window is not doubled"
