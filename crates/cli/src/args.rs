//! The command line's grammar. Its names are a public contract.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use loopbell_model::split_label;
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
    #[command(flatten)]
    Review(crate::commands::review::Command),
    #[command(about = text!("help-goto"))]
    Goto(Place),
    #[command(about = text!("help-pause"))]
    Pause {
        #[arg(value_name = "TIME|off", value_parser = seconds, help = text!("help-pause-time"))]
        seconds: u32,
    },
    #[command(about = text!("help-dismiss"))]
    Dismiss { alert: String },
    #[command(flatten)]
    Journal(crate::journal::Command),
    #[command(flatten)]
    Prompt(crate::prompt::Command),
    #[command(subcommand, about = text!("help-chat"))]
    Chat(crate::chat::Command),
    #[command(flatten)]
    Setup(crate::setup::Command),
    #[command(flatten)]
    Index(crate::index::Command),
    #[command(about = text!("manage-help"))]
    Opencode(crate::manage::Args),
    #[command(subcommand, about = text!("host-help"))]
    Host(crate::hosts::Command),
    #[command(hide = true)]
    Link,
    #[command(about = text!("help-show"))]
    Show {
        #[arg(ignore_case = true)]
        window: Window,
    },
    #[command(about = text!("help-daemon"))]
    Daemon,
    #[command(flatten)]
    Manual(crate::manual::Command),
}

#[derive(Args)]
pub struct Place {
    #[arg(long, value_parser = project, help = text!("help-dir"))]
    pub dir: Option<PathBuf>,
    #[arg(long, value_name = "S", help = text!("help-session"))]
    pub session: Option<String>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Switch {
    On,
    Off,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Window {
    Main,
    Chat,
    Changes,
    Grants,
    Logs,
    Review,
    Prompt,
    Settings,
}

/// A project goes by its real path.
pub fn folder(given: &str) -> Result<PathBuf, String> {
    let real = dunce::canonicalize(given).map_err(|error| error.to_string())?;
    if real.is_dir() { Ok(real) } else { Err(text!("usage-not-a-folder")) }
}

/// A folder here, or one on a host, as in `devbox:/srv/shop`.
pub fn project(given: &str) -> Result<PathBuf, String> {
    match (folder(given), split_label(given)) {
        (Err(_), Some((host, path))) if path.starts_with('/') => {
            Ok(format!("{host}:/{}", path.trim_matches('/')).into())
        }
        (Err(_), Some(_)) => Err(text!("host-wants-whole-path")),
        (here, _) => here,
    }
}

/// A file that need not exist, here or on a host.
pub fn file_anywhere(given: &str) -> std::io::Result<PathBuf> {
    if split_label(given).is_some_and(|(_, path)| path.starts_with('/')) {
        Ok(given.into())
    } else {
        std::path::absolute(given)
    }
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
