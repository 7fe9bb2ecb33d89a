# shellcheck shell=bash disable=SC2154 # installers/build sets the variables.

# NSIS_TARGET=amd64-unicode makes the installer itself 64-bit, where NSIS has that, as Debian's does.
pack_windows() {
  need_packages nsis
  mkdir "$scratch/windows"
  cp installers/windows/*.ns[ih] icons/app/icon.ico "$programs"/{loopbell,loopbell-index,loopbell-tray}.exe "$scratch/windows"
  cp LICENSE "$scratch/windows/LICENSE.txt"
  node installers/notices.js x86_64-pc-windows-msvc >"$scratch/windows/THIRD-PARTY.txt"
  (
    cd "$scratch/windows" || exit
    makensis -V2 -WX -INPUTCHARSET UTF8 "-DTARGET=${NSIS_TARGET:-x86-unicode}" \
      "-DVERSION=$version" "-DAPP_ID=$app_id" "-DSUMMARY=$summary" loopbell.nsi
  )
  mv "$scratch/windows/packed.exe" "$out/loopbell-$version-setup.exe"
}
