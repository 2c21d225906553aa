#!/usr/bin/env bash
# Fetches a stand-in for micromamba from a local server, as ./run does on a machine with no conda.
# Usage: setup_test.sh ROOT. Exit 77 means skipped.
set -euo pipefail
root=$1
command -v python3 >/dev/null || { echo "skipped: needs python3 for the server"; exit 77; }

work=$(mktemp -d)
trap 'jobs -p | xargs -r kill; rm -rf "$work"' EXIT
fail() { echo "FAILED: $*"; cat "$work/messages"; exit 1; }

version=$(sed -n 's/^micromamba_version=//p' "$root/scripts/environment.sh")
release=$work/site/$version/micromamba-linux-64
mkdir -p "${release%/*}" "$work/bin"
# shellcheck disable=SC2016 # the stand-in expands it
printf '#!/bin/sh\nmkdir -p "$5"\n' >"$release"
for tool in cat chmod curl wget flock mkdir mv rm sha256sum touch; do
  if path=$(type -P "$tool"); then ln -s "$path" "$work/bin/"; fi
done

python3 -u -m http.server 0 --bind 127.0.0.1 --directory "$work/site" >"$work/server" 2>/dev/null &
until port=$(grep -oP 'port \K\d+' "$work/server"); do sleep 0.1; done

set_up() {
  # shellcheck disable=SC2016 # the inner shell expands it
  env -i PATH="$work/bin" MOTE_CACHE="$work/cache" MOTE_MICROMAMBA_RELEASES="http://127.0.0.1:$port" \
    "$BASH" -c 'source "$1/scripts/environment.sh"; ensure_environment "$1/environment.yml"' - "$root" 2>"$work/messages"
}

sha256sum <<<tampered >"$release.sha256"
if set_up; then fail "a wrong checksum was accepted"; fi
grep -q checksum "$work/messages" || fail "the message does not name the checksum"
[[ ! -e $work/cache/micromamba-$version ]] || fail "the bad download was kept"

sha256sum <"$release" >"$release.sha256"
prefix=$(set_up) || fail "a good download was refused"
grep -q 'no micromamba, mamba or conda on the PATH' "$work/messages" || fail "it did not say why it fetches"
[[ -d $prefix && $(set_up) == "$prefix" && ! -s $work/messages ]] || fail "the second run did not reuse the environment"
