# A tag such as v0.1.0 builds every installer and drafts a release. Run by hand, it only builds them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest Ubuntu with WebKitGTK 4.1, so that the programs run on its glibc and on later ones.
          - { runner: ubuntu-22.04, formats: deb rpm appimage }
          - { runner: ubuntu-22.04-arm, formats: deb rpm appimage }
          - { runner: macos-15, formats: dmg }
          - { runner: macos-15-intel, formats: dmg }
          - { runner: windows-2022, formats: windows }
    runs-on: ${{ matrix.runner }}
    env:
      MACOSX_DEPLOYMENT_TARGET: "13.0"
      # So that no Visual C++ runtime has to be installed.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
      APPIMAGE_EXTRACT_AND_RUN: "1"
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Check that the tag names this version
        if: github.ref_type == 'tag'
        run: grep -qxF "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          package-manager-cache: false
      - name: Install appimagetool
        if: runner.os == 'Linux'
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          tool=$RUNNER_TEMP/tools/appimagetool
          mkdir "${tool%/*}"
          gh release download 1.9.0 --repo AppImage/appimagetool --pattern "*-$(uname -m).AppImage" --output "$tool"
          chmod +x "$tool"
          echo "${tool%/*}" >>"$GITHUB_PATH"
      - name: Install NSIS
        if: runner.os == 'Windows'
        run: |
          choco install nsis --yes --no-progress
          echo 'C:\Program Files (x86)\NSIS' >>"$GITHUB_PATH"
      - run: installers/build ${{ matrix.formats }}
      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.runner }}
          path: target/installers/*
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v5
        with:
          path: installers-built
          merge-multiple: true
      - name: Draft the release, with the newest section of the changelog
        env:
          GH_TOKEN: ${{ github.token }}
        working-directory: installers-built
        run: |
          sha256sum -- loopbell* >SHA256SUMS
          awk '/^## / { sections++; next } sections == 1' ../CHANGELOG.md |
            gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes-file - ./*
