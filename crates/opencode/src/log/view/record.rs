//! The fields that any line may have, under the names that either version gives them.

use std::borrow::Cow;

use loopbell_model::{Level, Millis};

use crate::log::line::Line;

pub struct Record<'a> {
    pub raw: &'a str,
    pub line: Line<'a>,
    pub message: Option<Cow<'a, str>>,
    pub session: Option<Cow<'a, str>>,
    /// The folder that the line itself names.
    pub directory: Option<Cow<'a, str>>,
}

impl<'a> Record<'a> {
    pub fn parse(line: &'a str) -> Self {
        // A file that is emptied under its writer can fill up with zeros.
        let raw = line.trim_start_matches(['\u{feff}', '\0']).trim_end_matches(['\r', '\n']);
        let line = Line::parse(raw);
        let message = line.any(&["message", "msg"]);
        let session = match message.as_deref() {
            Some("created") => line.get("id"),
            _ => line.any(&["session.id", "sessionID"]),
        };
        let directory = line.any(&["directory", "cwd", "event.location.directory"]).filter(|name| !name.is_empty());
        Self { raw, line, message, session, directory }
    }

    pub fn message(&self) -> &str {
        self.message.as_deref().unwrap_or_default()
    }

    pub fn at(&self) -> Option<Millis> {
        let time = self.line.any(&["timestamp", "time"])?;
        time.parse::<jiff::Timestamp>().map_or_else(|_| time.parse().ok(), |at| at.as_millisecond().try_into().ok())
    }

    pub fn level(&self) -> Level {
        let level = self.line.get("level").unwrap_or_default();
        let is = |names: [&str; 2]| names.iter().any(|name| level.eq_ignore_ascii_case(name));
        if is(["error", "fatal"]) {
            Level::Error
        } else if is(["warn", "warning"]) {
            Level::Warning
        } else {
            Level::Info
        }
    }

    /// What went wrong, without the stack trace.
    pub fn error(&self) -> Option<String> {
        let error = self.line.any(&["error", "error.error", "error.message", "cause"])?;
        error.split("\n    at ").next().map(str::to_owned)
    }

    /// Only opencode 2 names a role.
    pub fn is_version_2(&self) -> bool {
        self.line.get("role").is_some()
    }
}
