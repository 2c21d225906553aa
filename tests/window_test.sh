#!/usr/bin/env bash
# Drives the real window under Xvfb, with the mouse and the keyboard. Each step waits for its result, so a
# busy machine only makes it slower.
# Usage: window_test.sh MOTE. Exit 77 means skipped.
set -euo pipefail
mote=$(realpath "$1")

for tool in xvfb-run xdotool openbox xwd xrdb; do
  command -v "$tool" >/dev/null || { echo "skipped: needs $tool"; exit 77; }
done
[[ ${2:-} == inside ]] || exec env -u WAYLAND_DISPLAY xvfb-run -a -s '-screen 0 1700x1300x24 -noreset' "$0" "$mote" inside

work=$(mktemp -d)
trap 'jobs -p | xargs -r kill 2>/dev/null; rm -rf "$work"' EXIT
cd "$work"
fail() { echo "FAILED: $*"; exit 1; }
not() { ! "$@"; }

# eventually WHAT COMMAND...
eventually() {
  for _ in {1..600}; do
    "${@:2}" && return
    sleep 0.1
  done
  fail "$1"
}

find_window() { window=$(xdotool search --onlyvisible --name 'Mote$' 2>/dev/null); }
has_title() { [[ $(xdotool getwindowname "$window") == "$1" ]]; }
has_size() { xdotool getwindowgeometry "$window" | grep -q "Geometry: $1"; }
# A digest of the window's pixels.
look() { xwd -silent -id "$window" 2>/dev/null | cksum; }
looks_unlike() { [[ $(look) != "$1" ]]; }
is_moving() { [[ $(look) != "$(sleep 0.1; look)" ]]; }

# Places are in the panel's own units, each of which is $scale pixels.
scale=1
point_at() { xdotool mousemove --window "$window" $(($1 * scale)) $(($2 * scale)); }
click() { point_at "$1" "$2" && xdotool click 1; }

# has_color X Y RRGGBB
has_color() {
  xwd -silent -id "$window" -out shot.xwd || return
  local header red green blue
  read -ra header < <(od -An -w80 -N80 -tu4 --endian=big shot.xwd)
  local first=$((header[0] + 12 * header[19])) row=${header[12]} pixel=$((header[11] / 8))
  read -r blue green red < <(od -An -N3 -tx1 -j $((first + scale * ($2 * row + $1 * pixel))) shot.xwd)
  [[ $red$green$blue == "$3" ]]
}
readonly accent=f5aa42 backdrop=14161b card=1c1f26 bad=ff5c5c good=5ccc94

# By the line over the tab, which rounding puts a unit higher at double scale.
is_open() { has_color $((48 + 72 * $1)) $((97 - scale)) $accent; }
clicking_opens() { is_open "$1" || { click $((48 + 72 * $1)) 108 && false; }; }
open_tab() { eventually "tab $1 does not open" clicking_opens "$1"; }
readonly scene_tab=0 output_tab=1 layout_tab=2 status_tab=3 lessons_tab=4

start() {
  "$mote" "$@" &
  viewer=$!
  eventually "no window opened" find_window
  xdotool windowactivate --sync "$window"
}

close() {
  xdotool windowactivate --sync "$window" key alt+F4
  wait "$viewer" || fail "closing gave exit $?"
}

start_editing() {
  printf '# Mine\n[[emitter]]\nposition = [0, 1, 0]\nrate = 50  # few\n' >mine.toml
  start mine.toml --size 800x560 --paused --time 1
  eventually "the panel does not show" is_open $scene_tab
}

says() { grep -Eq "$1" mine.toml; }
# saves WHAT PATTERN. Saving again does no harm, and a drag takes no keys until it has ended.
saving_gives() { says "$1" || { xdotool key ctrl+s && false; }; }
saves() { eventually "$1" saving_gives "$2"; }

nudge() { xdotool mousemove_relative 6 0 && sleep 0.1 && looks_unlike "$1"; }
# drag BUTTON X Y goes a little to the right, over several frames.
drag() {
  point_at "$2" "$3"
  xdotool mousedown "$1"
  for _ in {1..4}; do eventually "dragging changes nothing" nudge "$(look)"; done
  xdotool mouseup "$1"
}

test_resizing_and_minimising() {
  start --size 640x400 --scale 0.1 --panel none
  eventually "nothing moves" is_moving
  xdotool key space
  eventually "Space does not pause" not is_moving
  xdotool key space
  xdotool windowsize "$window" 900 300
  eventually "it does not resize" has_size 900x300
  xdotool windowminimize "$window"
  eventually "it does not minimise" not find_window
  xdotool search --name 'Mote$' windowactivate
  eventually "it does not return" find_window
  eventually "nothing moves after minimising" is_moving
  close
}

test_values_gizmos_and_the_camera() {
  start_editing
  click 260 433
  xdotool type 75
  xdotool key Return
  eventually "typing a value is no edit" has_title 'mine* - Mote'
  saves "the typed value is not saved" '^rate = 75  # few$'
  xdotool key ctrl+z
  saves "Ctrl+Z does not undo" '^rate = 50  # few$'
  click 286 142
  saves "the Redo button does not redo" '^rate = 75  # few$'

  drag 1 595 256  # the emitter's dot
  saves "the emitter does not follow the mouse" '^position = \[0\.[0-9]+, '
  not says 'yaw' || fail "moving the emitter turned the camera"
  drag 1 450 60
  saves "dragging does not orbit" '^yaw = -'
  drag 3 450 60
  saves "the right button does not pan" '^target = \[-'
  xdotool click 4
  saves "the wheel does not zoom" '^distance = 9(\.0*)?$'
  says '^# Mine$' || fail "saving lost a comment"
  eventually "it stays unsaved" has_title 'mine - Mote'
  close
}

test_closing_asks_first() {
  start_editing
  xdotool key ctrl+d
  eventually "Ctrl+D is no edit" has_title 'mine* - Mote'
  xdotool key alt+F4
  eventually "closing shows no question" has_color 560 245 $card
  not says 'emitter-2' || fail "closing saved without asking"
  answer_until_closed() { not find_window || { xdotool key Return && false; }; }
  eventually "Enter does not answer the question" answer_until_closed
  wait "$viewer" || fail "saving and closing gave exit $?"
  says 'emitter-2' || fail "the edit was lost on closing"
}

test_every_tab() {
  rm -f mine.png
  start_editing
  has_size $((800 * scale))x$((560 * scale)) || fail "the window is not $scale times its size"

  open_tab $output_tab
  click 260 143
  eventually "the formats do not drop down" has_color 350 250 $card
  xdotool key Escape
  eventually "Escape leaves the formats open" not has_color 350 250 $card
  click 200 143
  eventually "the formats do not drop down again" has_color 350 250 $card
  click 200 230  # a PNG of this moment
  eventually "the formats stay open" not has_color 350 250 $card
  click 200 362
  eventually "Render writes no picture" test -s mine.png

  open_tab $layout_tab
  click 170 143
  xdotool type missing.h
  xdotool key Return
  eventually "a header opens no report" has_color 600 400 $card
  click 345 143
  eventually "Close leaves the report" not has_color 600 400 $card

  open_tab $status_tab
  eventually "the frame times do not move" is_moving

  open_tab $lessons_tab
  click 100 160
  eventually "no lesson opens" has_color 522 23 $bad
  xdotool key f
  eventually "F does not show the fix" has_color 612 23 $good
  xdotool key Escape
  eventually "Escape does not leave the lesson" is_open $lessons_tab

  open_tab $scene_tab
  xdotool key h
  eventually "H does not hide the panel" not has_color 5 300 $backdrop
  close
}

openbox --startup "touch $work/ready" >/dev/null 2>&1 &
eventually "no window manager" test -e ready
test_resizing_and_minimising
test_values_gizmos_and_the_camera
test_closing_asks_first
test_every_tab
xrdb -nocpp -merge <<<'Xft.dpi: 192'
scale=2
test_every_tab
