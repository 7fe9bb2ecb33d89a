//! One of loopbell's windows. It is read through WebDriver, and worked with the real mouse and keyboard.

use std::path::Path;
use std::rc::Rc;

use serde_json::{Value, json};

use super::{Driver, screenshot, xdotool};
use crate::Sandbox;
use crate::process::Finish;
use crate::wait::{wait_for, wait_on, wait_steady};

/// The middle of the first visible, enabled control whose name holds the text, or null.
const FIND_CONTROL: &str = "
    const controls = document.querySelectorAll('button, a, label, summary, input, textarea, [role], [tabindex]');
    const named = [...controls].filter((control) => {
        const name = (control.getAttribute('aria-label') ?? '') + control.innerText;
        return name.includes(arguments[0]) && control.getClientRects().length > 0;
    });
    const innermost = named.filter((control) => !named.some((other) => other !== control && control.contains(other)));
    const usable = innermost.filter((control) => !control.matches(':disabled, [aria-disabled=true]'));
    const control = usable.find((control) => control.matches('button')) ?? usable[0];
    if (!control) return null;
    control.scrollIntoView({ block: 'nearest' });
    const box = control.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2].map((n) => Math.round(n * devicePixelRatio));
";

pub struct Window {
    sandbox: Sandbox,
    driver: Rc<Driver>,
    /// The X window.
    id: String,
    page: Value,
}

impl Window {
    #[track_caller]
    pub(super) fn attach(sandbox: &Sandbox, driver: &Rc<Driver>, id: String, title: &str) -> Self {
        let label = title.strip_prefix("loopbell: ").unwrap_or("main").replace("progress", "overlay");
        let page = driver.page_labelled(&label);
        Self { sandbox: sandbox.clone(), driver: driver.clone(), id, page }
    }

    /// Runs the body of a JavaScript function in the page.
    #[track_caller]
    pub fn evaluate(&self, script: &str, arguments: Value) -> Value {
        self.driver.evaluate(&self.page, script, arguments).expect("the page to answer")
    }

    /// The text that the window shows.
    #[track_caller]
    pub fn text(&self) -> String {
        self.evaluate("return document.body?.innerText", json!([])).as_str().unwrap_or_default().to_owned()
    }

    /// The exact text of each element that a CSS selector matches.
    #[track_caller]
    pub fn texts(&self, selector: &str) -> Vec<String> {
        let script = "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)";
        serde_json::from_value(self.evaluate(script, json!([selector]))).unwrap_or_default()
    }

    #[track_caller]
    pub fn shows(&self, text: &str) {
        wait_on(&format!("the window to show {text:?}"), || self.text(), |shown| shown.contains(text));
    }

    fn find_control(&self, name: &str) -> Option<[i64; 2]> {
        serde_json::from_value(self.evaluate(FIND_CONTROL, json!([name]))).ok()
    }

    /// Whether an enabled control has this in its name.
    pub fn offers(&self, name: &str) -> bool {
        self.find_control(name).is_some()
    }

    /// Clicks the control that has this in its name, once it has stopped moving.
    #[track_caller]
    pub fn click(&self, name: &str) {
        self.click_times(name, "1");
    }

    #[track_caller]
    pub fn double_click(&self, name: &str) {
        self.click_times(name, "2");
    }

    #[track_caller]
    fn click_times(&self, name: &str, times: &str) {
        self.raise();
        let place = wait_steady(&format!("the control {name:?}"), || self.find_control(name));
        let [x, y] = place.map(|number| number.to_string());
        xdotool(&self.sandbox, &["mousemove", "--window", &self.id, &x, &y, "click", "--repeat", times, "1"]);
    }

    #[track_caller]
    pub fn raise(&self) {
        xdotool(&self.sandbox, &["windowactivate", "--sync", &self.id]);
    }

    /// Waits until the window has taken the keyboard by itself.
    #[track_caller]
    pub fn has_the_focus(&self) {
        let active = || self.sandbox.command("xdotool").arg("getactivewindow").finish().stdout;
        wait_for("the window to take the focus", || active().trim() == self.id);
        wait_for("the page to take the focus", || self.evaluate("return document.hasFocus()", json!([])) == true);
    }

    /// Closes it through the window manager.
    #[track_caller]
    pub fn close(self) {
        self.raise();
        xdotool(&self.sandbox, &["key", "alt+F4"]);
        self.closes();
    }

    #[track_caller]
    pub fn closes(self) {
        let visible = || self.sandbox.command("xdotool").args(["search", "--onlyvisible", "--name", "."]).finish();
        wait_for("the window to close", || visible().stdout.lines().all(|id| id != self.id));
    }

    pub fn screenshot(&self, file: &Path) {
        screenshot(&self.sandbox, &self.id, file);
    }
}
