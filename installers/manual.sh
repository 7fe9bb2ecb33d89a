# shellcheck shell=bash disable=SC2154 # installers/build sets the variables.

# stage_manual SHARE ZSH_FOLDER: the man page and the completions, as the program itself prints them in English.
stage_manual() {
  local share=$1 zsh=$1/zsh/$2
  local loopbell=(env -i HOME="$scratch" LC_ALL=C "$programs/loopbell")
  mkdir -p "$share"/{man/man1,bash-completion/completions,fish/vendor_completions.d} "$zsh"
  "${loopbell[@]}" manual | gzip -9n >"$share/man/man1/loopbell.1.gz"
  ln -s loopbell.1.gz "$share/man/man1/loopbell-index.1.gz"
  ln -s loopbell.1.gz "$share/man/man1/loopbell-tray.1.gz"
  "${loopbell[@]}" completions bash >"$share/bash-completion/completions/loopbell"
  "${loopbell[@]}" completions fish >"$share/fish/vendor_completions.d/loopbell.fish"
  "${loopbell[@]}" completions zsh >"$zsh/_loopbell"
}
