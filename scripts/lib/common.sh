# shellcheck shell=bash
# Sourced by each script, from the top of the repository.

say() { printf '\n==> %s\n' "$*"; }

fail() {
  printf '\n%s\n' "$*" >&2
  exit 1
}

usage() {
  echo "Usage: $*" >&2
  exit 2
}

has() { command -v "$1" >/dev/null; }

source scripts/lib/packages.sh
source scripts/lib/toolchains.sh

built=${CARGO_TARGET_DIR:-target}

# prepare JOB...: installs the system packages of these jobs, and the toolchains.
prepare() {
  need_packages "$@"
  [[ " $* " != *" test "* ]] || need_sshd "$built/openssh"
  need_rust
  need_node
  need_node_modules
}

# build debug|release [CARGO ARGUMENT...]: leaves the programs in the folder $programs.
build() {
  say "Building loopbell ($1). The first build takes a while."
  cargo build --locked --workspace --profile "${1/debug/dev}" "${@:2}"
  # shellcheck disable=SC2034 # For the caller.
  programs=$built/$1
}
