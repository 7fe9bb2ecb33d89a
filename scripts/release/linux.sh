# shellcheck shell=bash disable=SC2154 # scripts/release-check sets the variables.

# as_user [VARIABLE=VALUE...] COMMAND...: as the caller, or in root's place as nobody, with a scratch home.
as_user() {
  local become=()
  ((EUID != 0)) || become=(setpriv --reuid nobody --regid nogroup --clear-groups)
  "${become[@]}" env --ignore-environment --chdir "$scratch/home" HOME="$scratch/home" PATH="$PATH" \
    ${TEST_PATIENCE:+TEST_PATIENCE="$TEST_PATIENCE"} "$@"
}

# Leaves the programs in $cache/installed/bin. For a commit that is there already, cargo does nothing.
install_from_git() {
  local source=$cache/source
  if [[ ! -d $cache/cargo && -d $built/release ]]; then
    mkdir "$cache/cargo"
    cp -a "$built/release" "$cache/cargo"
  fi
  # Cargo takes its copy of a repository never to change, and would use our crates as built from another commit.
  rm -rf "$cache"/cargo/release/.fingerprint/loopbell*
  on_exit forget_git_copies
  cargo install --locked --git "file://$source" --root "$cache/installed" --target-dir "$cache/cargo" \
    loopbell loopbell-tray
}

# Cargo keeps a copy of each repository that it installs from.
forget_git_copies() {
  local store=${CARGO_HOME:-$HOME/.cargo}/git copy
  for copy in "$store"/db/source-*; do
    if git -C "$copy" cat-file -e "$commit" 2>/dev/null; then rm -rf "$copy" "$store/checkouts/${copy##*/}"; fi
  done
}

# Copies the tests and opencode out of the checkout, which the other user may not be able to read.
stage_tests() {
  [[ ! -d $scratch/home ]] || return 0
  local tests=$scratch/harness/debug/product journeys
  journeys=$(
    cargo build --locked --workspace --bins --test product --message-format json-render-diagnostics |
      sed -n 's/.*"executable":"\([^"]*\/product-[^"]*\)".*/\1/p'
  )
  mkdir -p "$scratch/home" "${tests%/*}" "$scratch/harness/opencode"
  ((EUID != 0)) || chown nobody "$scratch/home"
  cp "$journeys" "$tests"
  cp "$built/debug/loopbell-sweep" "${tests%/*}"
  # Run in the build folder, this test installs each opencode there, and names the folder.
  "$journeys" install::each_opencode --nocapture | sed -n 's/^.*opencode is in //p' |
    xargs --delimiter '\n' cp -a --target-directory "$scratch/harness/opencode"
  chmod -R a+rX "$scratch/harness"
}

# play FOLDER FILTER...: plays those journeys on the programs in FOLDER.
play() {
  local played=$scratch/played
  as_user LOOPBELL_PROGRAMS="$1" "$scratch/harness/debug/product" --test-threads 1 --nocapture "${@:2}" | tee "$played" &&
    ! grep --quiet ' 0 passed' "$played"
}

check_cargo() {
  install_from_git
  stage_tests
  local bin=$scratch/home/.cargo/bin
  install -D --target-directory "$bin" "$cache"/installed/bin/*
  expect "cargo installs the three programs and no others" \
    test "$(cd "$bin" && echo *)" = "loopbell loopbell-index loopbell-tray"
  expect "from cargo, it does its main job" play "$bin" install::once_installed
}

check_packages() {
  if is_installed apt-get loopbell; then fail "This would replace the loopbell package that is installed. Remove it first."; fi
  install_from_git
  stage_tests
  "$cache/source/installers/build" --programs "$cache/installed/bin" --out "$scratch/out" deb rpm appdir
  check_deb "$scratch"/out/*.deb
  check_rpm "$scratch"/out/*.rpm
  check_appdir "$scratch/out/loopbell.AppDir"
}

# names_right_libraries LIST
names_right_libraries() { [[ $1 == *webkit2gtk-4.1* && $1 == *gtk-3* && $1 != *appindicator* ]]; }

remove_deb() { if dpkg --status loopbell >/dev/null 2>&1; then as_root dpkg --purge loopbell; fi; }

check_deb() {
  local files share=/usr/share
  expect "lintian finds nothing" lintian --allow-root --fail-on error,warning "$1"
  expect "the .deb needs WebKitGTK, and no appindicator" names_right_libraries "$(dpkg-deb --field "$1" Depends)"
  on_exit remove_deb
  # Minimal systems tell dpkg to leave out man pages.
  as_root dpkg --path-include '*' --install "$1"
  mapfile -t files < <(dpkg --listfiles loopbell | grep loopbell)
  expect "loopbell is on the PATH" as_user PATH=/usr/bin loopbell --version
  expect "the desktop entries are valid" desktop-file-validate $share/applications/*loopbell*.desktop
  expect "it has the licences of crates, of the C inside them, and of npm packages" \
    test "$(grep --count --extended-regexp '^(tokio|svelte) [0-9]|libgit2/COPYING' $share/doc/loopbell/THIRD-PARTY.txt)" = 3
  expect "man finds its page" man --where loopbell loopbell-tray
  expect "bash reads its completions" bash -n $share/bash-completion/completions/loopbell
  expect "zsh reads its completions" zsh -n $share/zsh/vendor-completions/_loopbell
  expect "from the .deb, it does its main job, upgrades and uninstalls" play /usr/bin install::
  expect "the .deb installs over itself" as_root dpkg --install "$1"
  remove_deb
  expect "removing it leaves no file" absent "${files[@]}"
}

check_rpm() {
  local rpm=(rpm --dbpath "$scratch/rpm-database") packed staged
  expect "the .rpm is whole" "${rpm[@]}" --checksig "$1"
  expect "it needs WebKitGTK, and no appindicator" names_right_libraries "$("${rpm[@]}" -qp --requires "$1")"
  packed=$("${rpm[@]}" -qp --queryformat '[%{FILEMODES:perms} %{FILEUSERNAME} %{FILENAMES}\n]' "$1" | grep -v ^d | sort)
  staged=$(find "$scratch/out/loopbell.AppDir/usr" ! -type d -printf '%M root /usr/%P\n' | sort)
  expect "it holds every file, with its mode, as root's" diff <(echo "$packed") <(echo "$staged")
}

# The AppImage's contents. Packing them takes appimagetool, which no package manager has.
check_appdir() {
  local home=$scratch/home/'with a space' entry
  local run=(as_user HOME="$home" "$1/AppRun")
  expect "the AppImage is the command" "${run[@]}" --version
  "${run[@]}" --install >/dev/null
  expect "it installs a command that lasts" as_user PATH="$home/.local/bin" loopbell --version
  for entry in "$home"/.local/share/applications/*.desktop; do
    expect "${entry##*/} is valid" desktop-file-validate "$entry"
    expect "it starts the lasting copy" grep --quiet --fixed-strings "Exec=\"$home/.local/bin/loopbell-tray\"" "$entry"
  done
  "${run[@]}" --uninstall >/dev/null
  expect "uninstalling it leaves no file" test -z "$(find "$home" ! -type d)"
}
