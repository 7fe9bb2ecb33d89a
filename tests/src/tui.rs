//! opencode's terminal interface, typed into and read through a tmux server of its own.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::desktop::Xterm;
use crate::process::Finish;
use crate::script::{self, Step};
use crate::wait::{insist, wait_for, wait_on, wait_steady};
use crate::{Desktop, Project, Sandbox};

/// The server's first pane, in which opencode runs.
const PANE: &str = "%0";
const ENDED: &str = "Ended with status";
const HOME: &str = "Ask anything";
const ASKING: &str = "Permission required";
const ALLOW: &str = "Allow once";
const UNDONE: &str = " reverted";
const BUSY: &str = "esc interrupt";
const INTERRUPTING: &str = "again to interrupt";

pub struct Tui {
    sandbox: Sandbox,
    socket: PathBuf,
}

impl Tui {
    /// Starts plain `opencode`, without waiting for it to be [`Tui::ready`].
    pub fn open(sandbox: &Sandbox, project: &Project) -> Self {
        Self::running(sandbox, project, &["opencode"])
    }

    pub fn running(sandbox: &Sandbox, project: &Project, command: &[impl AsRef<OsStr>]) -> Self {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        let socket = sandbox.path(&format!("tmux-{}", COUNT.fetch_add(1, Ordering::Relaxed)));
        let tui = Self { sandbox: sandbox.clone(), socket };
        let mut tmux = tui.tmux(&["new-session", "-d", "-x", "120", "-y", "40"]);
        tmux.args(["sh", "-c", &format!(r#""$@"; echo "{ENDED} $?."; read _"#), "sh"]).args(command);
        tmux.current_dir(&project.directory).finish().exits(0);
        tui
    }

    fn tmux(&self, arguments: &[&str]) -> Command {
        let mut tmux = self.sandbox.command("tmux");
        tmux.args(["-u", "-f", "/dev/null", "-S"]).arg(&self.socket).args(arguments);
        tmux
    }

    /// Runs a command of this terminal's tmux server.
    #[track_caller]
    pub fn tell_tmux(&self, arguments: &[&str]) -> String {
        self.tmux(arguments).finish().text()
    }

    /// Whether tmux has opencode's pane and its window current.
    pub fn is_current(&self) -> bool {
        self.tell_tmux(&["display-message", "-p", "-t", PANE, "#{pane_active}#{window_active}"]).trim() == "11"
    }

    /// Attaches a terminal window with this title.
    #[track_caller]
    pub fn attach(&self, desktop: &Desktop, title: &str) -> Xterm {
        let xterm = desktop.xterm(title, &["tmux", "-u", "-S", &self.socket.to_string_lossy(), "attach"]);
        wait_for("tmux to have a client", || !self.tell_tmux(&["list-clients"]).is_empty());
        xterm
    }

    pub fn is_at_home(&self) -> bool {
        self.screen().contains(HOME)
    }

    /// The lines on screen that hold any words.
    pub fn screen(&self) -> String {
        let screen = self.tmux(&["capture-pane", "-p", "-t", PANE]).finish().stdout;
        let lines = screen.lines().filter(|line| line.contains(char::is_alphanumeric));
        lines.map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ") + "\n").collect()
    }

    pub fn report(&self) {
        eprintln!("--- terminal\n{}", self.screen());
    }

    #[track_caller]
    pub fn shows(&self, text: &str) {
        wait_on(&format!("the terminal to show {text:?}"), || self.screen(), |screen| screen.contains(text));
    }

    /// Waits for the home screen, with its agent and model loaded.
    #[track_caller]
    pub fn ready(&self) {
        self.shows(HOME);
        let has_agent = |screen: &String| screen.contains("Build ·") || screen.contains("Build auto ·");
        wait_on("the terminal to name its agent", || self.screen(), has_agent);
    }

    /// Presses a key, as tmux names it.
    pub fn press(&self, key: &str) {
        self.tmux(&["send-keys", "-t", PANE, key]).finish().exits(0);
    }

    /// Types a prompt and presses Enter.
    #[track_caller]
    pub fn send(&self, text: &str) {
        // Keys can overtake a paste, so Enter waits until the box shows its last word, or the stub of a long one.
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        let last_word = format!("No{}End", COUNT.fetch_add(1, Ordering::Relaxed));
        let mut paste = self.tmux(&["load-buffer", "-", ";", "paste-buffer", "-p", "-d", "-t", PANE]);
        paste.finish_with(&format!("{text} {last_word}")).exits(0);
        let unwrapped = || self.screen().replace(|c: char| !c.is_alphanumeric(), "");
        wait_on("the prompt to be typed", unwrapped, |screen| screen.contains(&last_word) || screen.contains("Pasted"));
        self.press("Enter");
    }

    /// Has the scripted model play `steps` in the session on screen, once that is idle.
    #[track_caller]
    pub fn play(&self, title: &str, steps: &[Step]) {
        self.idle();
        self.send(&script::prompt(title, steps));
    }

    #[track_caller]
    pub fn idle(&self) {
        wait_on("the terminal to be idle", || self.screen(), |screen| is_idle(screen));
    }

    /// Waits for the model's answer, which starts a line unlike its copy in the script, and for the turn to end.
    #[track_caller]
    pub fn answers(&self, answer: &str) {
        let said = |screen: &String| screen.lines().any(|line| line.starts_with(answer));
        wait_on(&format!("the answer {answer:?}"), || self.screen(), said);
        self.idle();
    }

    /// Presses Esc until nothing runs or asks.
    pub fn calm_down(&self) {
        wait_for("the terminal to calm down", || {
            // The look comes first: whatever follows an Esc at once is read as a part of that key.
            let is_calm = is_idle(&self.screen());
            if !is_calm {
                self.press("Escape");
            }
            is_calm
        });
    }

    /// Goes back to the home screen, where the next prompt starts a new session.
    #[track_caller]
    pub fn new_session(&self) {
        self.press_after_leader("n", HOME);
    }

    /// Undoes the last turn, which puts its prompt back in the box.
    #[track_caller]
    pub fn undo(&self) {
        self.idle();
        self.press_after_leader("u", UNDONE);
    }

    /// Presses Ctrl+X and `key`, until the screen shows `effect`.
    #[track_caller]
    fn press_after_leader(&self, key: &str, effect: &str) {
        // opencode forgets its leader key when the focus moves, as it does after an ask. The next key is then typed.
        let is_typed = |screen: &String| screen.lines().any(|line| line.strip_prefix("┃ ") == Some(key));
        let press = || ["C-x", key].into_iter().for_each(|key| self.press(key));
        wait_for(&format!("the terminal to show {effect:?}"), || {
            if self.screen().contains(effect) {
                return true;
            }
            let screen =
                insist("an effect of the keys", press, || self.screen(), |it| it.contains(effect) || is_typed(it));
            if is_typed(&screen) {
                insist("the stray key to go", || self.press("BSpace"), || self.screen(), |screen| !is_typed(screen));
            }
            screen.contains(effect)
        });
    }

    /// Switches between the build and the plan agent.
    #[track_caller]
    pub fn switch_agent(&self, to: &str) {
        self.press("BTab");
        let footer = |screen: &String| screen.contains(&format!("┃ {to} ·"));
        wait_on(&format!("the {to} agent"), || self.screen(), footer);
    }

    #[track_caller]
    pub fn asks(&self) {
        self.shows(ASKING);
    }

    /// Answers the ask on screen with "Allow once", and waits for it to go. No key goes to an ask that reads otherwise.
    #[track_caller]
    pub fn allow(&self) {
        self.asks();
        let asked = wait_steady("the ask to be drawn", || self.ask());
        insist("the ask to go", || self.press("Enter"), || self.ask(), |ask| ask.as_ref() != Some(&asked));
    }

    /// The words of the ask on screen.
    fn ask(&self) -> Option<String> {
        Some(self.screen().split_once(ASKING)?.1.split_once(ALLOW)?.0.to_owned())
    }

    /// Interrupts the running turn as a user does, with Esc twice.
    #[track_caller]
    pub fn interrupt(&self) {
        self.shows(BUSY);
        self.press("Escape");
        self.shows(INTERRUPTING);
        self.press("Escape");
        self.shows("interrupted");
    }

    /// Quits with Ctrl+C, which has to end the program with status 0.
    #[track_caller]
    pub fn quit(&self) {
        self.idle();
        self.quit_at_once();
    }

    /// The same, whatever is running.
    #[track_caller]
    pub fn quit_at_once(&self) {
        self.press("C-c");
        self.shows(&format!("{ENDED} 0."));
    }
}

fn is_idle(screen: &str) -> bool {
    screen.contains("ctrl+p") && ![BUSY, INTERRUPTING, ASKING].iter().any(|sign| screen.contains(sign))
}

impl Drop for Tui {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.report();
        }
        self.tmux(&["kill-server"]).finish();
    }
}
