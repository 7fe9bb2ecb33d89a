# shellcheck shell=bash disable=SC2154 # installers/build sets the variables.

# stage_app FOLDER. Notifications need a signed bundle; with no MACOS_APP_IDENTITY it is signed ad hoc.
stage_app() {
  local sign=(codesign --force --options runtime --sign "${MACOS_APP_IDENTITY:--}")
  mkdir -p "$1"/Contents/{MacOS,Resources}
  install "$programs"/{loopbell,loopbell-index,loopbell-tray} "$1/Contents/MacOS"
  cp icons/app/icon.icns LICENSE "$1/Contents/Resources"
  node installers/notices.js >"$1/Contents/Resources/THIRD-PARTY.txt"
  sed "s/@APP_ID@/$app_id/; s/@VERSION@/$version/" installers/macos/Info.plist >"$1/Contents/Info.plist"
  "${sign[@]}" --entitlements installers/macos/entitlements.plist "$1/Contents/MacOS"/{loopbell,loopbell-index}
  "${sign[@]}" --entitlements installers/macos/entitlements.plist "$1"
}

# The image holds an installer package, since dragging an app cannot put a command on the PATH.
pack_dmg() {
  has hdiutil || fail "A .dmg can only be built on macOS."
  local root=$scratch/macos scripts=$scratch/scripts parts=$scratch/parts.plist
  stage_app "$root/loopbell.app"
  mkdir -p "$scripts/local/bin" "$scratch/image"
  install installers/macos/postinstall "$scripts"
  install installers/macos/loopbell "$scripts/local/bin"
  stage_manual "$scripts/local/share" site-functions
  # Otherwise an upgrade goes to wherever a copy of the app is found, and the command keeps running the old one.
  pkgbuild --analyze --root "$root" "$parts"
  plutil -replace 0.BundleIsRelocatable -bool NO "$parts"
  pkgbuild --root "$root" --component-plist "$parts" --scripts "$scripts" --install-location /Applications \
    --identifier "$app_id" --version "$version" "$scratch/loopbell.pkg"
  # A bare component names no processor, so Apple silicon would ask for Rosetta to install it.
  productbuild --package "$scratch/loopbell.pkg" ${MACOS_INSTALLER_IDENTITY:+--sign "$MACOS_INSTALLER_IDENTITY"} \
    "$scratch/image/Install loopbell.pkg"
  hdiutil create -ov -format UDZO -volname loopbell -srcfolder "$scratch/image" "$out/loopbell-$version-$(uname -m).dmg"
}
