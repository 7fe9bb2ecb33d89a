# shellcheck shell=bash
# The system packages that each job needs, and their installation. macOS runs this on bash 3.2.

# packages_for MANAGER JOB. A job is `build`, `demo`, `test`, a kind of installer, or a part of the release check.
# dnf and zypper are given what a package provides, which is the same where package names are not.
packages_for() {
  case $1:$2 in
    apt-get:build) echo build-essential pkg-config ca-certificates curl libwebkit2gtk-4.1-dev libgtk-3-dev libdbus-1-dev ;;
    dnf:build | zypper:build)
      echo gcc gcc-c++ make tar gzip /usr/bin/pkg-config /usr/bin/curl
      echo 'pkgconfig(webkit2gtk-4.1)' 'pkgconfig(gtk+-3.0)' 'pkgconfig(dbus-1)'
      ;;
    pacman:build) echo base-devel curl webkit2gtk-4.1 gtk3 dbus ;;

    # opencode would download ripgrep if it were missing.
    dnf:demo | zypper:demo) echo git-core ripgrep ;;
    brew:demo) echo ripgrep ;;
    *:demo) echo git ripgrep ;;

    # llvm is here for scripts/clippy-cross, systemd for busctl, and ImageMagick for screenshots.
    apt-get:test)
      echo shellcheck llvm tmux xvfb libgl1-mesa-dri dbus systemd openbox dunst xfce4-panel librsvg2-common
      echo fonts-dejavu-core xdotool xclip xterm imagemagick webkit2gtk-driver
      echo fonts-wqy-microhei neovim sway wl-clipboard wtype openssh-client libnss-wrapper
      ;;
    dnf:test | zypper:test)
      echo ShellCheck llvm tmux /usr/bin/Xvfb /usr/bin/dbus-daemon /usr/bin/dbus-send /usr/bin/busctl openbox dunst xfce4-panel
      echo 'font(dejavusans)' xdotool xclip xterm ImageMagick /usr/bin/WebKitWebDriver
      echo 'font(:lang=zh-cn)' neovim sway wl-clipboard wtype /usr/bin/ssh openssh-server nss_wrapper
      ;;
    pacman:test)
      echo shellcheck llvm tmux xorg-server-xvfb mesa systemd openbox dunst xfce4-panel
      echo ttf-dejavu xdotool xclip xterm imagemagick webkitgtk-6.0
      echo wqy-microhei neovim sway wl-clipboard wtype openssh nss_wrapper
      ;;

    apt-get:deb) echo dpkg-dev ;;
    apt-get:rpm) echo rpm ;;
    dnf:rpm | zypper:rpm) echo rpm-build ;;
    pacman:rpm) echo rpm-tools ;;
    apt-get:nsis) echo nsis ;;
    dnf:nsis | zypper:nsis) echo /usr/bin/makensis ;;
    brew:nsis) echo makensis ;;

    apt-get:packages) echo lintian desktop-file-utils man-db zsh ;;
    apt-get:windows) echo gcc-mingw-w64-x86-64-win32 wine wine64 ;;
  esac
}

package_manager() {
  local managers='apt-get dnf pacman zypper' manager
  [[ $OSTYPE != darwin* ]] || managers=brew
  for manager in $managers; do
    if has "$manager"; then
      echo "$manager"
      return
    fi
  done
}

# is_installed MANAGER PACKAGE
is_installed() {
  case $1 in
    apt-get) [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$2") == installed* ]] ;;
    dnf | zypper) rpm --query --whatprovides "$2" ;;
    pacman) pacman --deptest "$2" ;;
    brew) brew list "$2" ;;
  esac >/dev/null 2>&1
}

as_root() {
  if ((EUID == 0)); then
    "$@"
  elif has sudo; then
    sudo "$@"
  else
    fail "Installing them needs root, and sudo was not found. Install them as root, then run this again."
  fi
}

# install_packages MANAGER PACKAGE...
install_packages() {
  local manager=$1
  shift
  case $manager in
    apt-get)
      # One broken source, perhaps of some other program, need not stop the install.
      as_root apt-get update || say "Some package lists could not be updated. Trying with the others."
      as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install --yes --no-install-recommends -o DPkg::Lock::Timeout=600 "$@"
      ;;
    dnf) as_root dnf install --assumeyes "$@" ;;
    zypper) as_root zypper --non-interactive install --capability "$@" ;;
    pacman) as_root pacman --sync --needed --noconfirm "$@" ;;
    brew) brew install "$@" ;;
  esac || fail "$manager could not install them. Bring the system up to date, then run this again."
}

need_xcode_tools() {
  xcode-select --print-path >/dev/null 2>&1 && return
  say "Apple's command line tools are missing. Accept the dialog that installs them; this waits (Ctrl+C stops it)."
  xcode-select --install || true
  until xcode-select --print-path >/dev/null 2>&1; do sleep 5; done
}

# need_packages JOB...: names what is missing, then installs it.
need_packages() {
  local manager job package missing=()
  manager=$(package_manager)
  if [[ $OSTYPE == darwin* ]]; then
    need_xcode_tools
  elif [[ -z $manager && $OSTYPE == linux* ]]; then
    say "No apt, dnf, pacman or zypper here, so system packages are not checked. On Debian these are needed:"
    for job; do packages_for apt-get "$job"; done
  fi
  [[ -n $manager ]] || return 0
  for job; do
    for package in $(packages_for "$manager" "$job"); do
      is_installed "$manager" "$package" || missing+=("$package")
    done
  done
  ((${#missing[@]} > 0)) || return 0
  say "These system packages are missing, and will now be installed with $manager: ${missing[*]}"
  install_packages "$manager" "${missing[@]}"
}

# need_sshd FOLDER: unpacks Debian's OpenSSH server there, since installing it would start a system service.
need_sshd() {
  local unpacked=$1.partial library missing=()
  [[ $(package_manager) == apt-get && ! -x $1/usr/sbin/sshd ]] || return 0
  say "The tests need OpenSSH's server, which will now be unpacked in $1. No service is installed."
  rm -rf "$unpacked" "$1"
  mkdir -p "$unpacked"
  (
    cd "$unpacked" || exit
    apt-get download openssh-server || {
      as_root apt-get update || true
      apt-get download openssh-server
    }
  ) || fail "apt-get could not download it. Bring the system up to date, then run this again."
  for library in $(dpkg-deb --field "$unpacked"/*.deb Depends | tr , '\n' | awk '$1 ~ /^lib/ { print $1 }'); do
    is_installed apt-get "$library" || missing+=("$library")
  done
  ((${#missing[@]} == 0)) || install_packages apt-get "${missing[@]}"
  dpkg-deb --extract "$unpacked"/*.deb "$unpacked"
  mv "$unpacked" "$1"
}
