# shellcheck shell=bash
# Rust and Node.js. What is missing or too old is installed for this user alone, and no shell profile is changed.

own_node=${XDG_DATA_HOME:-$HOME/.local/share}/loopbell-build/node
own_tools=${XDG_CACHE_HOME:-$HOME/.cache}/loopbell-build

download() {
  curl --proto '=https' --tlsv1.2 --fail --silent --show-error --location "$@" ||
    fail "The download failed. Check the connection, then run this again."
}

# at_least VERSION MINIMUM
at_least() {
  [[ -n $1 && $(printf '%s\n' "$1" "$2" | sort -t. -k1,1n -k2,2n | head -n 1) == "$2" ]]
}

rust_is_recent() {
  has cargo && at_least "$(RUSTUP_AUTO_INSTALL=0 rustc --version 2>/dev/null | cut -d' ' -f2 | cut -d. -f1,2)" "$1"
}

need_rust() {
  local minimum installer cargo_bin=${CARGO_HOME:-$HOME/.cargo}/bin
  minimum=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
  rust_is_recent "$minimum" && return
  export PATH=$cargo_bin:$PATH
  rust_is_recent "$minimum" && return
  # Chosen for this run only: the user's default toolchain stays as it is.
  export RUSTUP_TOOLCHAIN=stable
  rust_is_recent "$minimum" && return
  say "Rust $minimum or newer is missing, and will now be installed with rustup."
  if has rustup; then
    rustup toolchain install stable --no-self-update
  else
    installer=$(download https://sh.rustup.rs)
    sh -c "$installer" rustup-init -y --no-modify-path
  fi
  hash -r
  rust_is_recent "$minimum" || fail "Rust is still older than $minimum. Install it from https://rustup.rs."
}

# need_conda_tool PROGRAM: adds conda-forge's build of it to the end of the PATH.
need_conda_tool() {
  [[ -x $own_tools/$1/bin/$1 ]] || micromamba create --quiet --yes --prefix "$own_tools/$1" --channel conda-forge "$1"
  export PATH=$PATH:$own_tools/$1/bin
}

# need_conda_rust PACKAGE...: puts conda-forge's Rust first on the PATH, with these parts of it. It serves where
# rustup cannot add other systems' libraries.
need_conda_rust() {
  # A version for which conda-forge has the standard libraries of Windows and macOS.
  local version=1.96.0 action=install package
  local toolchain=$own_tools/rust-$version
  [[ -d $toolchain/conda-meta ]] || action=create
  for package in rust "$@"; do
    compgen -G "$toolchain/conda-meta/$package-$version-*" >/dev/null && continue
    say "Installing Rust $version with $* into $toolchain (about 2 GB)."
    micromamba "$action" --quiet --yes --prefix "$toolchain" --channel conda-forge "rust=$version" "${@/%/=$version}"
    break
  done
  export PATH=$toolchain/bin:$PATH
}

# Vite runs on 20.19 and later 20s, and from 22.12 on.
node_is_recent() {
  local version
  has node && has npm || return
  version=$(node --version | tr -d v | cut -d. -f1,2)
  at_least "$version" 22.12 || { [[ $version == 20.* ]] && at_least "$version" 20.19; }
}

install_node() {
  local releases=https://nodejs.org/dist/latest-v22.x system processor sums line archive checker=(shasum -a 256)
  system=$(uname -s | tr '[:upper:]' '[:lower:]')
  processor=$(uname -m | sed 's/x86_64/x64/; s/aarch64/arm64/')
  sums=$(download "$releases/SHASUMS256.txt")
  line=$(grep -- "-$system-$processor\.tar\.gz\$" <<<"$sums") ||
    fail "Node.js has no build for $system on $processor. Install 22.12 or newer yourself, then run this again."
  archive=${line##* }
  has sha256sum && checker=(sha256sum)
  rm -rf "$own_node"
  mkdir -p "$own_node"
  (
    cd "$own_node" || exit
    download --output "$archive" "$releases/$archive"
    "${checker[@]}" -c - <<<"$line" || fail "The Node.js download is damaged. Run this again."
    tar -xzf "$archive" --strip-components 1
    rm "$archive"
  )
}

need_node() {
  node_is_recent && return
  export PATH=$own_node/bin:$PATH
  node_is_recent && return
  say "Node.js 20.19 or newer is missing (Debian 12's own is too old), and will now be installed in $own_node."
  install_node
  hash -r
  node_is_recent || fail "The new Node.js does not run here. Install it from https://nodejs.org."
}

need_node_modules() {
  [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --include=dev --no-audit --no-fund
}
