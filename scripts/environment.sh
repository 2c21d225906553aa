# shellcheck shell=bash
# Creates conda environments in the user's cache. Sourced by run and the other scripts.
# They are not kept in the checkout, because conda's compiler breaks on a path with a space.

cache=${MOTE_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/mote}
micromamba_version=2.9.0-0

say() { printf 'run: %s\n' "$*" >&2; }
die() { say "$*"; exit 1; }

download() {
  if command -v curl >/dev/null; then
    curl --fail --silent --show-error --location --output "$2" "$1"
  elif command -v wget >/dev/null; then
    wget --quiet --output-document "$2" "$1"
  else
    die "fetching micromamba needs curl or wget; install either, or micromamba itself"
  fi
}

fetch_micromamba() {
  local target=$1 published actual
  local releases=${MOTE_MICROMAMBA_RELEASES:-https://github.com/mamba-org/micromamba-releases/releases/download}
  local url=$releases/$micromamba_version/micromamba-linux-64
  say "no micromamba, mamba or conda on the PATH; fetching $url"
  download "$url" "$target.part" || die "could not download $url"
  download "$url.sha256" "$target.sha256" || die "could not download $url.sha256"
  read -r published _ <"$target.sha256" || true
  read -r actual _ < <(sha256sum <"$target.part")
  if [[ $actual != "$published" ]]; then
    rm -f "$target.part"
    die "the download's checksum is $actual, but the published one is $published"
  fi
  chmod +x "$target.part"
  mv "$target.part" "$target"
}

# Prints the package manager to use.
package_manager() {
  local name fetched=$cache/micromamba-$micromamba_version
  for name in micromamba mamba conda; do
    type -P "$name" && return
  done
  [[ -x $fetched ]] || fetch_micromamba "$fetched"
  printf '%s\n' "$fetched"
}

# ensure_environment FILE [PACKAGE...]: prints the prefix that holds FILE's packages and the extra ones.
ensure_environment() {
  local file=$1 spec key prefix manager
  shift
  [[ $cache != *[[:space:]]* ]] || die "the cache path '$cache' has a space; set MOTE_CACHE to one without"
  spec=$(cat "$file"; for package in "$@"; do printf '  - %s\n' "$package"; done)
  key=$(sha256sum <<<"$spec")
  prefix=$cache/env-${key:0:16}
  mkdir -p "$cache"
  (
    flock 9
    [[ -e $prefix/.complete ]] && exit
    manager=$(package_manager) || exit
    say "installing ${file##*/} into $prefix (once)"
    printf '%s\n' "$spec" >"$prefix.yml"
    rm -rf "$prefix"
    MAMBA_ROOT_PREFIX=${MAMBA_ROOT_PREFIX:-$cache/mamba} CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true \
      "$manager" env create --quiet --prefix "$prefix" --file "$prefix.yml" >&2 ||
      die "${manager##*/} could not install ${file##*/}"
    touch "$prefix/.complete"
  ) 9>"$cache/lock" || exit
  printf '%s\n' "$prefix"
}
