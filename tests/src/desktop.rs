//! A headless X11 desktop: Xvfb, a private D-Bus, openbox, dunst, and xfce4-panel as the tray host.

mod bus;
#[cfg(target_os = "linux")]
mod dragging;
mod driver;
mod notifications;
#[cfg(target_os = "linux")]
pub mod portal;
#[cfg(target_os = "linux")]
pub mod sway;
mod tray;
mod window;
mod xterm;

use std::path::Path;
use std::rc::Rc;

use bus::Bus;
use driver::Driver;
pub use notifications::{Notification, Notifications};
pub use tray::{MenuItem, Tray};
pub use window::Window;
pub use xterm::Xterm;

use crate::Sandbox;
use crate::process::Finish;
use crate::sandbox::write_file;
use crate::wait::{wait_for, wait_some};

const SCREEN: &str = "1920x1200";

pub struct Desktop {
    /// As in `DISPLAY`.
    pub display: String,
    pub tray: Tray,
    pub notifications: Notifications,
    sandbox: Sandbox,
    driver: Rc<Driver>,
}

impl Desktop {
    /// Whatever starts in the sandbox from now on is on this desktop.
    pub fn start(sandbox: &Sandbox) -> Self {
        Self::with_screen(sandbox, SCREEN)
    }

    /// `screen` is in pixels, as in `1280x720`.
    pub fn with_screen(sandbox: &Sandbox, screen: &str) -> Self {
        let desktop = Self::bare(sandbox, screen);
        desktop.tray.start_host(sandbox);
        desktop
    }

    pub fn without_tray_host(sandbox: &Sandbox) -> Self {
        Self::bare(sandbox, SCREEN)
    }

    fn bare(sandbox: &Sandbox, screen: &str) -> Self {
        // Xvfb picks a free display, and prints its number once it takes clients.
        let arguments = ["-displayfd", "1", "-screen", "0", &format!("{screen}x24"), "-nolisten", "tcp", "-noreset"];
        sandbox.start("display", sandbox.command("Xvfb").args(arguments));
        let display = wait_some("Xvfb", || sandbox.log("display").lines().find_map(|line| line.parse::<u32>().ok()));
        let display = format!(":{display}");
        sandbox.set("DISPLAY", &display);
        sandbox.set("XDG_SESSION_TYPE", "x11");
        spare_the_machine(sandbox);

        let bus = Bus::start(sandbox);
        // openbox's stock settings belong to the machine, and may bind the keys that tests press.
        write_file(&sandbox.config("openbox/rc.xml"), include_str!("desktop/openbox.xml"));
        sandbox.start("desktop", sandbox.command("openbox").arg("--sm-disable"));
        wait_for("openbox", || sandbox.command("xdotool").arg("get_desktop").finish().code == Some(0));
        let notifications = Notifications::start(sandbox, &bus);
        let tray = Tray::on(&bus);
        Self { display, tray, notifications, sandbox: sandbox.clone(), driver: Rc::new(Driver::prepare(sandbox)) }
    }

    /// Waits for the window with this title to be on screen.
    #[track_caller]
    pub fn window(&self, title: &str) -> Window {
        let id = wait_some(&format!("the window {title:?}"), || self.find_window(title));
        Window::attach(&self.sandbox, &self.driver, id, title)
    }

    /// Opens a terminal window with this title, and gives it the focus.
    #[track_caller]
    pub fn xterm(&self, title: &str, command: &[&str]) -> Xterm {
        let mut xterm = self.sandbox.command("xterm");
        xterm.args(["-T", title, "-geometry", "120x41", "-e"]).args(command);
        let process = self.sandbox.start("desktop", &mut xterm);
        let id = wait_some(&format!("the terminal window {title:?}"), || self.find_window(title));
        let xterm = Xterm { sandbox: self.sandbox.clone(), process, id };
        xterm.focus();
        xterm
    }

    pub fn shows_window(&self, title: &str) -> bool {
        self.find_window(title).is_some()
    }

    fn find_window(&self, title: &str) -> Option<String> {
        let pattern = format!("^{title}$");
        let found = self.sandbox.command("xdotool").args(["search", "--onlyvisible", "--name", &pattern]).finish();
        found.stdout.lines().next().map(str::to_owned)
    }

    pub fn focused_title(&self) -> Option<String> {
        let title = self.sandbox.command("xdotool").args(["getactivewindow", "getwindowname"]).finish();
        Some(title.if_done()?.stdout.trim_end().to_owned())
    }

    /// Selects text, as dragging over it in any program does. An empty text selects nothing.
    pub fn select(&self, text: &str) {
        self.own("primary", "UTF8_STRING", text.as_bytes());
    }

    pub fn copy(&self, text: &str) {
        self.copy_as("UTF8_STRING", text.as_bytes());
    }

    /// Puts bytes on the clipboard, in a format such as `image/png`.
    pub fn copy_as(&self, format: &str, bytes: &[u8]) {
        self.own("clipboard", format, bytes);
    }

    pub fn clipboard(&self) -> String {
        self.sandbox.command("xclip").args(["-selection", "clipboard", "-out"]).finish().stdout
    }

    fn own(&self, selection: &str, format: &str, bytes: &[u8]) {
        let xclip = |direction| {
            let mut xclip = self.sandbox.command("xclip");
            xclip.args(["-selection", selection, "-target", format, direction]);
            xclip
        };
        let file = self.sandbox.path("tmp/selection");
        write_file(&file, bytes);
        xclip("-in").arg(file).finish().exits(0);
        wait_for("the selection", || xclip("-out").finish().stdout == String::from_utf8_lossy(bytes));
    }

    /// Runs xdotool's commands in one go, with no pause for a program to start between them.
    pub fn xdotool(&self, commands: &[&str]) {
        xdotool(&self.sandbox, commands);
    }

    /// Presses keys such as `ctrl+Return`, for whichever window has the focus.
    pub fn press(&self, keys: &str) {
        xdotool(&self.sandbox, &["key", keys]);
    }

    pub fn type_text(&self, text: &str) {
        xdotool(&self.sandbox, &["type", "--", text]);
    }

    /// Waits until this text can be copied out of the box that has the focus, and puts the cursor at its end.
    /// It tells that a page is there where WebDriver cannot: a window is shown before its page.
    #[track_caller]
    pub fn focused_box_holds(&self, text: &str) {
        self.copy("nothing");
        wait_for(&format!("the box to hold {text:?}"), || {
            self.xdotool(&["key", "ctrl+a", "ctrl+c"]);
            self.clipboard() == text
        });
        self.press("End");
    }

    #[cfg(target_os = "linux")]
    #[track_caller]
    pub fn drop_files(&self, title: &str, files: &[std::path::PathBuf]) {
        let window = self.find_window(title).and_then(|id| id.parse().ok()).expect("the window");
        dragging::drop_on(&self.display, window, files).expect("the drop");
    }

    pub fn screenshot(&self, file: &Path) {
        screenshot(&self.sandbox, "root", file);
    }

    /// What is on the desktop, for the report of a failure.
    pub fn describe(&self) -> String {
        let (shown, menu) = (self.notifications.on_screen(), self.tray.labels());
        format!("--- notifications\n{shown:?}\n--- tray\n{menu:?}\n--- focus\n{:?}\n", self.focused_title())
    }
}

fn spare_the_machine(sandbox: &Sandbox) {
    sandbox.set("NO_AT_BRIDGE", "1");
    // With no GPU, compositing only costs time.
    sandbox.set("WEBKIT_DISABLE_COMPOSITING_MODE", "1");
}

#[track_caller]
fn xdotool(sandbox: &Sandbox, arguments: &[&str]) {
    sandbox.command("xdotool").args(arguments).finish().exits(0);
}

fn screenshot(sandbox: &Sandbox, window: &str, file: &Path) {
    write_file(file, "");
    sandbox.command("import").args(["-silent", "-window", window]).arg(file).finish().exits(0);
}
