//! Takes the pictures. The story finds its buttons by their English names, so another language lasts for one picture.

use std::path::PathBuf;
use std::time::Duration;

use loopbell_tests::desktop::Window;
use loopbell_tests::wait::{linger, wait_for};
use loopbell_tests::{Desktop, Loopbell};
use serde_json::{Value, json};

use crate::Options;

/// Rewrites the page's text, given pairs of what it shows and what it is to show. It also drops the word with
/// which the harness ends what it types.
const REWORD: &str = "
    const nodes = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (nodes.nextNode()) {
        const node = nodes.currentNode;
        for (const [old, neutral] of arguments) node.data = node.data.replaceAll(old, neutral);
        node.data = node.data.replace(/ No[0-9]+End$/, '');
    }
";
const REDRAW: Duration = Duration::from_millis(300);

pub struct Camera<'a> {
    pub options: &'a Options,
    pub look: &'a str,
    pub desktop: &'a Desktop,
    pub loopbell: &'a Loopbell,
    /// For [`REWORD`].
    pub neutral_paths: Value,
}

impl Camera<'_> {
    pub fn save(&self, name: &str, window: &Window, ready: &str) {
        window.raise();
        self.save_in_place(name, window, ready);
    }

    pub fn save_in_place(&self, name: &str, window: &Window, ready: &str) {
        window.shows(ready);
        self.in_the_language(window, || window.screenshot(&self.file(name)));
    }

    /// The whole screen, with `window` and the notifications on it, and the tray's menu open.
    pub fn save_desktop(&self, name: &str, window: &Window) {
        self.in_the_language(window, || {
            // The icon is the first thing in the panel, which is in the top left corner.
            let [x, y] = [20, 16].map(|place| (place * u32::from(self.options.scale)).to_string());
            self.desktop.xdotool(&["mousemove", &x, &y, "click", "3"]);
            linger();
            self.desktop.screenshot(&self.file(name));
            self.desktop.press("Escape");
        });
    }

    pub fn reword(&self, window: &Window) {
        window.evaluate(REWORD, self.neutral_paths.clone());
    }

    fn in_the_language(&self, window: &Window, shoot: impl FnOnce()) {
        self.speak(window, &self.options.language);
        // Under the pointer a tooltip would open.
        self.desktop.xdotool(&["mousemove", "0", "200"]);
        linger();
        self.reword(window);
        std::thread::sleep(REDRAW);
        shoot();
        self.speak(window, "en");
    }

    fn speak(&self, window: &Window, language: &str) {
        let is_spoken = || window.evaluate("return document.documentElement.lang", json!([])) == language;
        if !is_spoken() {
            self.loopbell.ok(&["settings", "set", "app.language", language]);
            wait_for("the window to change its language", is_spoken);
        }
    }

    fn file(&self, name: &str) -> PathBuf {
        let file = self.options.folder.join(format!("{name}-{}.png", self.look));
        println!("{}", file.display());
        file
    }
}
