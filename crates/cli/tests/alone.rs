//! The command installs on a server, which has no desktop and no Node.js.

use std::process::Command;

/// How the names of the desktop's libraries begin. Node.js is run only by the build of `loopbell-tray`.
const DESKTOP: &str = "loopbell-tray loopbell-desktop tauri wry tao muda tray-icon global-hotkey arboard x11 xkb wayland \
                       gtk gdk glib webkit webview2 dbus libdbus zbus objc2-app-kit objc2-web-kit";

#[test]
fn the_command_needs_no_library_of_a_desktop_on_any_system() {
    for system in ["x86_64-unknown-linux-gnu", "x86_64-pc-windows-msvc", "aarch64-apple-darwin"] {
        let arguments = "tree --locked --package loopbell --edges normal,build --prefix none --target";
        let tree = Command::new(env!("CARGO")).args(arguments.split(' ')).arg(system).output().unwrap();
        let crates = String::from_utf8(tree.stdout).unwrap();
        assert!(crates.contains("loopbell-engine"), "{}", String::from_utf8_lossy(&tree.stderr));
        let unwanted = crates.lines().find(|name| DESKTOP.split(' ').any(|start| name.starts_with(start)));
        assert_eq!(unwanted, None, "on {system}");
    }
}
