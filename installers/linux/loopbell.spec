# installers/build stages the files and defines the rest. rpm finds the libraries that the programs need.
%global _build_id_links none
%global _build_name_fmt %%{NAME}-%%{VERSION}-%%{RELEASE}.%%{ARCH}.rpm
%global debug_package %{nil}
%global __os_install_post %{nil}

Name: loopbell
Version: %{app_version}
Release: 1
Summary: %{app_summary}
License: MIT
Recommends: git-core

%description
%include %{app_description}

%install
cp -a "%{staged}/usr" "%{buildroot}"

%files
/usr/bin/loopbell
/usr/bin/loopbell-index
/usr/bin/loopbell-tray
/usr/share/applications/loopbell.desktop
/usr/share/applications/%{app_id}.desktop
/usr/share/icons/hicolor/*/apps/loopbell.*
/usr/share/man/man1/loopbell*
/usr/share/bash-completion/completions/loopbell
/usr/share/fish/vendor_completions.d/loopbell.fish
/usr/share/zsh/site-functions/_loopbell
%dir /usr/share/doc/loopbell
%license /usr/share/doc/loopbell/copyright
%license /usr/share/doc/loopbell/THIRD-PARTY.txt
