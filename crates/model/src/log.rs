//! The readable log.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Millis, Names, SessionId, StepKind};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct LogEntry {
    pub at: Option<Millis>,
    pub tag: Tag,
    pub level: Level,
    /// Given only where it is certain.
    pub directory: Option<PathBuf>,
    pub session: Option<SessionId>,
    pub text: String,
    /// The entry as opencode wrote it; empty for a live event.
    pub raw: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
#[serde(rename_all = "UPPERCASE")]
pub enum Tag {
    Boot,
    Watch,
    Cfg,
    File,
    Sync,
    Llm,
    Perm,
    Loop,
    Msg,
    Sess,
    Cmd,
    Evt,
    Clean,
    Misc,
    Err,
    Log,
    Raw,
}

impl Tag {
    /// In the order of the variants.
    pub const ALL: [(Self, &'static str); 17] = [
        (Self::Boot, "BOOT"),
        (Self::Watch, "WATCH"),
        (Self::Cfg, "CFG"),
        (Self::File, "FILE"),
        (Self::Sync, "SYNC"),
        (Self::Llm, "LLM"),
        (Self::Perm, "PERM"),
        (Self::Loop, "LOOP"),
        (Self::Msg, "MSG"),
        (Self::Sess, "SESS"),
        (Self::Cmd, "CMD"),
        (Self::Evt, "EVT"),
        (Self::Clean, "CLEAN"),
        (Self::Misc, "MISC"),
        (Self::Err, "ERR"),
        (Self::Log, "LOG"),
        (Self::Raw, "RAW"),
    ];

    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    /// In any letter case.
    pub fn named(word: &str) -> Option<Self> {
        Self::ALL.iter().find(|(_, name)| name.eq_ignore_ascii_case(word)).map(|(tag, _)| *tag)
    }

    pub fn of_step(step: &StepKind) -> Self {
        match step {
            StepKind::Started | StepKind::Finished | StepKind::Stopped => Self::Loop,
            StepKind::Tool { .. } | StepKind::Asked { .. } | StepKind::Answered { .. } => Self::Perm,
            StepKind::Edited { .. } => Self::File,
            StepKind::Retrying { .. } => Self::Llm,
            StepKind::Failed { .. } => Self::Err,
        }
    }
}

/// The kinds of PERM line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PermLine<'a> {
    /// Not `allowed` if it ended in an ask or a denial.
    Eval {
        permission: &'a str,
        allowed: bool,
    },
    Ask,
    Reply,
}

impl<'a> PermLine<'a> {
    pub fn of_step(step: &'a StepKind) -> Option<Self> {
        match step {
            StepKind::Tool { permission, .. } => Some(Self::Eval { permission, allowed: true }),
            StepKind::Asked { .. } => Some(Self::Ask),
            StepKind::Answered { .. } => Some(Self::Reply),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
#[serde(rename_all = "snake_case")]
pub enum Level {
    Info,
    Warning,
    Error,
}

/// Which entries the log pane wants. Each part that is set must match.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct LogFilter {
    /// This folder and those below it.
    pub directory: Option<PathBuf>,
    pub session: Option<SessionId>,
    /// Empty for all of them.
    pub tags: Vec<Tag>,
    /// Matched without regard to letter case.
    pub text: String,
}
