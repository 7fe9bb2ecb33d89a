use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Names;

/// A failure, worded for the user: `message` says what is wrong and `hint` what to do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct Problem {
    pub code: Code,
    pub message: String,
    pub hint: Option<String>,
}

/// What programs branch on. A code exists once a caller needs it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
#[serde(rename_all = "snake_case")]
pub enum Code {
    Failed,
    /// The daemon cannot be reached.
    NotRunning,
    /// The request itself is malformed or ambiguous.
    Usage,
    /// The ask was settled elsewhere or has expired.
    Settled,
    /// A file holds newer work, so it was left alone.
    FileChanged,
    /// Declined for another reason, with nothing changed.
    Refused,
}

impl std::fmt::Display for Problem {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.message)?;
        self.hint.iter().try_for_each(|hint| write!(f, " {hint}"))
    }
}

impl std::error::Error for Problem {}
