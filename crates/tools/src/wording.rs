//! The libraries' errors and verdicts, in the user's words.

use std::path::Path;

use loopbell_api::LeftOutFile;
use loopbell_index::{Error, Failure, Skip};
use loopbell_model::{Code, Problem};
use loopbell_settings::{problem, text};

use crate::paths::shown;

pub fn index(error: Error) -> Problem {
    match error {
        Error::Cancelled => problem!(Code::Failed, "index-cancelled"),
        Error::NoProject(path) => problem!(Code::Usage, "index-no-folder", path = shown(&path)),
        Error::Exists(path) => problem!(Code::Refused, "index-backup-exists", path = shown(&path)),
        Error::Io { path, source } => unusable(&path, &source),
        Error::Damaged(cause) => problem!(Code::Failed, "index-damaged", cause = cause),
    }
}

pub fn unusable(path: &Path, error: &std::io::Error) -> Problem {
    problem!(Code::Failed, "index-unusable", path = shown(path), cause = error.to_string())
}

pub fn syntax(path: &Path, error: loopbell_syntax::Error) -> Problem {
    problem!(Code::Failed, "ast-unparsed", path = shown(path), cause = error.to_string())
}

pub fn skipped((path, skip): (String, Skip)) -> LeftOutFile {
    let reason = match skip {
        Skip::Binary => text!("index-skip-binary"),
        Skip::Generated => text!("index-skip-generated"),
        Skip::Minified => text!("index-skip-minified"),
        Skip::Secret => text!("index-skip-secret"),
        Skip::TooLarge => text!("index-skip-too-large"),
        Skip::Link => text!("index-skip-link"),
        Skip::OddName => text!("index-skip-odd-name"),
    };
    LeftOutFile { path, failed: false, reason }
}

pub fn failed((path, failure): (String, Failure)) -> LeftOutFile {
    let reason = match failure {
        Failure::Crashed => text!("index-fail-crashed"),
        Failure::Unreadable(cause) => text!("index-fail-unreadable", cause = cause),
        Failure::Unparsed(cause) => text!("index-fail-unparsed", cause = cause),
    };
    LeftOutFile { path, failed: true, reason }
}
