# shellcheck shell=bash disable=SC2154 # scripts/release-check sets the variables.

windows=x86_64-pc-windows-gnu

check_windows() {
  start_wine
  local crates=(--package=loopbell{,-api,-opencode,-review,-settings})
  expect "the command builds" cargo_for_windows build "${crates[@]}" --bins
  expect "the pipe, loopbell's folders and the bridge's files work" cargo_for_windows test "${crates[@]}" \
    --no-fail-fast --test pipe --test windows --test install
  # The other tests of that crate need git, or take minutes under Wine.
  expect "rollback replaces files" cargo_for_windows test "${crates[@]}" --test review -- windows:: rollback:: journal::
  check_windows_installer
}

# In a subshell, as it may change the PATH.
cargo_for_windows() (
  local library=()
  if [[ ! -d $(rustc --print target-libdir --target $windows) ]]; then
    if has micromamba; then
      # conda-forge has no standard library for this target, so it is built from its source.
      need_conda_rust rust-src
      export RUSTC_BOOTSTRAP=1
      library=(-Zbuild-std)
    else
      rustup target add $windows || exit
    fi
  fi
  cd "$cache/source" || exit
  CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine \
    cargo "$1" --locked "${library[@]}" --target $windows --target-dir "$cache/windows" "${@:2}"
)

start_wine() {
  # With no display and no menu builder, Wine touches nothing of the user's desktop.
  export WINEPREFIX=$scratch/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' LC_ALL=C.UTF-8
  unset DISPLAY WAYLAND_DISPLAY
  mkdir "$WINEPREFIX" "$scratch/wine-home"
  on_exit wineserver --kill
  # Wine links its user's folders to those in HOME.
  HOME=$scratch/wine-home wineserver --persistent
  HOME=$scratch/wine-home wine wineboot --init 2>"$scratch/wineboot.log" || fail "Wine does not start: $(<"$scratch/wineboot.log")"
  local missing=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
  [[ -e $missing ]] || x86_64-w64-mingw32-gcc -shared -o "$missing" scripts/release/random.c -lbcrypt
}

# registry_value KEY NAME
registry_value() { wine reg query "HKCU\\$1" /v "$2" | sed -n 's/\r$//; s/.*REG_[A-Z_]* *//p'; }

# eventually COMMAND...
eventually() {
  local deadline=$((SECONDS + ${TEST_PATIENCE:-90}))
  until "$@" >/dev/null 2>&1; do
    ((SECONDS < deadline)) || return
    sleep 0.5
  done
}

fails() { ! "$@"; }

check_windows_installer() {
  local user folder path daemon worker setup
  user=$WINEPREFIX/drive_c/users/$(id --user --name)
  folder=$user/AppData/Local/Programs/loopbell
  local plugin=$user/.config/opencode/plugins/loopbell.js
  local shortcut="$user/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/loopbell.lnk"
  local loopbell=(env --unset XDG_CONFIG_HOME wine "$folder/loopbell.exe")
  # Wine has no WebView2, so the command stands in for the tray app.
  mkdir "$scratch/exe"
  cp "$cache/windows/$windows"/debug/loopbell{,-index}.exe "$scratch/exe"
  x86_64-w64-mingw32-strip "$scratch"/exe/*.exe
  cp "$scratch"/exe/loopbell{,-tray}.exe
  NSIS_TARGET=amd64-unicode "$cache/source/installers/build" --programs "$scratch/exe" --out "$scratch/exe" windows
  setup=("$scratch"/exe/*-setup.exe)

  # Longer than the strings of NSIS, and with a variable that has to stay one.
  path="%USERPROFILE%\\bin$(printf ';C:\\Program Files\\tool %s' {1..100})"
  wine reg add 'HKCU\Environment' /v Path /t REG_EXPAND_SZ /d "$path" /f >/dev/null
  expect "the installer runs" wine "${setup[0]}" /S
  expect "it installs over itself" wine "${setup[0]}" /S
  expect "it installs its programs, the licences and a shortcut" \
    ls "$folder"/loopbell{,-index,-tray}.exe "$folder/THIRD-PARTY.txt" "$shortcut"
  expect "it adds its folder to a long PATH, once" \
    test "$(registry_value Environment Path)" = "$path;$(wine winepath --windows "$folder" | tr -d '\r')"

  expect "the command installs the bridge" "${loopbell[@]}" setup
  expect "the bridge is where opencode looks" test -s "$plugin"
  "${loopbell[@]}" daemon &
  daemon=$!
  expect "the daemon answers on its pipe" eventually "${loopbell[@]}" status
  expect "the installer leaves a running loopbell alone" fails wine "${setup[0]}" /S
  kill "$daemon"
  wait "$daemon" || true

  wine "$folder/loopbell-index.exe" --worker &
  worker=$!
  expect "the index's worker starts" eventually compgen -G "$user/AppData/Local/loopbell/index-*.lock"
  expect "the installer does not wait for the worker" wine "${setup[0]}" /S
  expect "the worker goes on" kill "$worker"

  env --unset XDG_CONFIG_HOME wine "$folder/uninstall.exe" /S
  expect "uninstalling removes the programs, the shortcut and the bridge" eventually absent "$folder" "$shortcut" "$plugin"
  expect "the PATH is as it was" test "$(registry_value Environment Path)" = "$path"
}
