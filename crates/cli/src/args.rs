//! The command line's grammar. Its names are a public contract.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use loopbell_settings::text;

#[derive(Parser)]
#[command(name = "loopbell", version, about = text!("help-about"), after_help = text!("help-after"))]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[arg(long, global = true, help = text!("help-json"))]
    pub json: bool,
}

#[derive(Subcommand)]
pub enum Command {
    #[command(about = text!("help-status"))]
    Status {
        #[arg(long, conflicts_with_all = ["json", "waybar"], help = text!("help-status-line"))]
        line: bool,
        #[arg(long, conflicts_with = "json", help = text!("help-status-waybar"))]
        waybar: bool,
    },
    #[command(about = text!("help-events"))]
    Events,
    #[command(about = text!("logs-help"))]
    Logs(crate::logs::Args),
    #[command(about = text!("help-diff"))]
    Diff { id: String },
    #[command(about = text!("help-approve"))]
    Approve {
        ask: String,
        #[arg(long, conflicts_with = "hunks", help = text!("help-approve-always"))]
        always: bool,
        #[arg(long, value_delimiter = ',', value_name = "1,3", help = text!("help-approve-hunks"))]
        hunks: Option<Vec<usize>>,
    },
    #[command(about = text!("help-reject"))]
    Reject {
        ask: String,
        #[arg(short, long, value_name = "TEXT", allow_hyphen_values = true, help = text!("help-reject-message"))]
        message: Option<String>,
    },
    #[command(about = text!("help-answer"))]
    Answer {
        ask: String,
        #[arg(required = true, value_name = "VALUE", help = text!("help-answer-values"))]
        values: Vec<String>,
    },
    #[command(about = text!("help-goto"))]
    Goto(Place),
    #[command(about = text!("help-pause"))]
    Pause {
        #[arg(value_name = "TIME|off", value_parser = seconds, help = text!("help-pause-time"))]
        seconds: u32,
    },
    #[command(about = text!("help-mute"))]
    Mute {
        #[arg(ignore_case = true)]
        switch: Switch,
        #[arg(long, value_parser = folder, default_value = ".", help = text!("help-dir"))]
        dir: PathBuf,
    },
    #[command(about = text!("help-dismiss"))]
    Dismiss { alert: String },
    #[command(about = text!("help-sound"))]
    Sound {
        #[arg(ignore_case = true)]
        switch: Switch,
    },
    #[command(about = text!("help-overlay"))]
    Overlay {
        #[arg(ignore_case = true)]
        switch: Switch,
    },
    #[command(about = text!("help-ask-first"))]
    AskFirst {
        #[arg(ignore_case = true)]
        switch: Switch,
        #[arg(long, value_parser = folder, help = text!("help-ask-first-dir"))]
        dir: Option<PathBuf>,
    },
    #[command(about = text!("help-changes"))]
    Changes(Place),
    #[command(about = text!("help-rollback"))]
    Rollback(Rollback),
    #[command(about = text!("help-redo"))]
    Redo,
    #[command(about = text!("help-prompt"))]
    Prompt(Prompt),
    #[command(about = text!("help-abort"))]
    Abort(Place),
    #[command(about = text!("help-show"))]
    Show {
        #[arg(ignore_case = true)]
        window: Window,
    },
    #[command(about = text!("help-setup"))]
    Setup {
        #[arg(long, help = text!("help-setup-remove"))]
        remove: bool,
    },
    #[command(about = text!("help-doctor"))]
    Doctor,
    #[command(about = text!("help-daemon"))]
    Daemon,
}

#[derive(Args)]
pub struct Place {
    #[arg(long, value_parser = folder, help = text!("help-dir"))]
    pub dir: Option<PathBuf>,
    #[arg(long, value_name = "S", help = text!("help-session"))]
    pub session: Option<String>,
}

#[derive(Args)]
#[group(required = true, multiple = false)]
pub struct Rollback {
    #[arg(value_name = "CHANGE", help = text!("help-rollback-changes"))]
    pub changes: Vec<String>,
    #[arg(long, value_name = "S", help = text!("help-rollback-turn"))]
    pub turn: Option<String>,
    #[arg(long, value_name = "S", help = text!("help-rollback-session"))]
    pub session: Option<String>,
}

#[derive(Args)]
pub struct Prompt {
    #[command(flatten)]
    pub place: Place,
    #[arg(long, conflicts_with = "session", help = text!("help-prompt-new"))]
    pub new: bool,
    #[arg(long, help = text!("help-prompt-file"))]
    pub file: Option<PathBuf>,
    #[arg(long, requires = "file", value_name = "A-B", value_parser = line_range, help = text!("help-prompt-lines"))]
    pub lines: Option<RangeInclusive<usize>>,
    #[arg(long, help = text!("help-prompt-wait"))]
    pub wait: bool,
    #[arg(required = true, help = text!("help-prompt-text"))]
    pub text: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Switch {
    On,
    Off,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Window {
    Main,
    Changes,
    Logs,
    Review,
    Prompt,
    Settings,
}

/// A project goes by its real path.
fn folder(given: &str) -> Result<PathBuf, String> {
    let real = dunce::canonicalize(given).map_err(|error| error.to_string())?;
    if real.is_dir() { Ok(real) } else { Err(text!("usage-not-a-folder")) }
}

fn seconds(given: &str) -> Result<u32, String> {
    let given = given.to_lowercase();
    let (count, unit) = given.split_at(given.find(|c: char| !c.is_ascii_digit()).unwrap_or(given.len()));
    let unit = match unit.trim() {
        "off" if count.is_empty() => return Ok(0),
        "s" => Some(1),
        "m" | "min" => Some(60),
        "h" => Some(3_600),
        "d" => Some(86_400),
        _ => None,
    };
    count
        .parse::<u32>()
        .ok()
        .zip(unit)
        .and_then(|(count, unit)| count.checked_mul(unit))
        .ok_or_else(|| text!("usage-time"))
}

fn line_range(given: &str) -> Result<RangeInclusive<usize>, String> {
    let (first, last) = given.split_once('-').unwrap_or((given, given));
    match (first.trim().parse(), last.trim().parse()) {
        (Ok(first), Ok(last)) if 1 <= first && first <= last => Ok(first..=last),
        _ => Err(text!("usage-line-range")),
    }
}
