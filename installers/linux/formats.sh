# shellcheck shell=bash disable=SC2154 # installers/build sets the variables.

# stage_linux ROOT ZSH_FOLDER: the files that every Linux format holds.
stage_linux() {
  local share=$1/usr/share size entry=installers/linux/loopbell.desktop
  install -D --target-directory "$1/usr/bin" "$programs"/{loopbell,loopbell-index,loopbell-tray}
  stage_manual "$share" "$2"
  # Notifications name the first entry. The portal for global shortcuts wants one named after the app's id.
  install -D --mode 644 "$entry" "$share/applications/loopbell.desktop"
  { grep -v '^StartupWMClass\|^X-GNOME' "$entry" && echo NoDisplay=true; } >"$share/applications/$app_id.desktop"
  for size in 32 128 256 512; do
    install -D --mode 644 "icons/app/$size.png" "$share/icons/hicolor/${size}x$size/apps/loopbell.png"
  done
  install -D --mode 644 icons/source/app.svg "$share/icons/hicolor/scalable/apps/loopbell.svg"
  install -D --mode 644 LICENSE "$share/doc/loopbell/copyright"
  node installers/notices.js >"$share/doc/loopbell/THIRD-PARTY.txt"
}

# The packages that hold the libraries which the programs link, at the versions that they need.
deb_dependencies() {
  touch "$scratch/debian/control"
  (cd "$scratch" && dpkg-shlibdeps --warnings=0 -O debian/loopbell/usr/bin/*) | sed 's/^shlibs:Depends=//'
}

pack_deb() {
  need_packages deb
  local root=$scratch/debian/loopbell dependencies maintainer
  maintainer="The loopbell contributors <${DEBEMAIL:-$(git log -1 --format=%ae)}>"
  stage_linux "$root" vendor-completions
  mkdir "$root/DEBIAN"
  dependencies=$(deb_dependencies)
  install -D --mode 644 installers/linux/lintian-overrides "$root/usr/share/lintian/overrides/loopbell"
  gzip -9n <CHANGELOG.md >"$root/usr/share/doc/loopbell/NEWS.gz"
  gzip -9n >"$root/usr/share/doc/loopbell/changelog.gz" <<EOF
loopbell ($version) unstable; urgency=medium

  * NEWS.gz lists the changes.

 -- $maintainer  $(date --utc --rfc-email --date "@$SOURCE_DATE_EPOCH")
EOF
  (cd "$root" && find usr -type f | sort | xargs md5sum >DEBIAN/md5sums)
  cat >"$root/DEBIAN/control" <<EOF
Package: loopbell
Version: $version
Architecture: $(dpkg --print-architecture)
Maintainer: $maintainer
Section: devel
Priority: optional
Installed-Size: $(du --summarize --apparent-size --block-size 1K "$root/usr" | cut -f1)
Depends: $dependencies
Recommends: git
Suggests: notification-daemon, gnome-shell-extension-appindicator
Description: $summary
 ${description//$'\n'/$'\n' }
EOF
  dpkg-deb --root-owner-group --build "$root" "$out"
}

pack_rpm() {
  need_packages rpm
  stage_linux "$scratch/rpm" site-functions
  rpmbuild --quiet -bb installers/linux/loopbell.spec \
    --define "_topdir $scratch/rpmbuild" --define "_dbpath $scratch/rpmbuild/db" --define "_rpmdir $out" \
    --define "staged $scratch/rpm" --define "app_id $app_id" --define "app_version $version" \
    --define "app_summary $summary" --define "app_description $PWD/installers/description.txt"
}

# stage_appdir FOLDER. WebKitGTK is left to the system, which keeps it patched and in step with its graphics drivers.
stage_appdir() {
  stage_linux "$1" site-functions
  install installers/linux/AppRun "$1"
  cp installers/linux/loopbell.desktop "$1"
  cp icons/app/256.png "$1/loopbell.png"
  ln -s loopbell.png "$1/.DirIcon"
}

pack_appdir() {
  rm -rf "$out/loopbell.AppDir"
  stage_appdir "$out/loopbell.AppDir"
}

pack_appimage() {
  has appimagetool || fail "This needs appimagetool on the PATH: https://github.com/AppImage/appimagetool"
  stage_appdir "$scratch/loopbell.AppDir"
  appimagetool --no-appstream "$scratch/loopbell.AppDir" "$out/loopbell-$version-$(uname -m).AppImage"
}
