//! Words what can go wrong with opencode's set-up.

use std::path::Path;

use loopbell_model::{Code, ExtensionKind, Problem};
use loopbell_opencode::config::{Error, MAX_FILE, ProbeError};
use loopbell_settings::{problem, text};

use crate::wording::{install, shown};

pub fn config(error: Error) -> Problem {
    match error {
        Error::File(error) => install(error),
        Error::TooLarge(path) => problem!(Code::Refused, "manage-too-large", path = shown(&path), mib = MAX_FILE >> 20),
        Error::Unknown(name) => problem!(Code::Failed, "manage-unknown", name = name),
        Error::Changed(path) => problem!(Code::FileChanged, "manage-changed", path = shown(&path)),
        Error::Exists(path) => problem!(Code::Refused, "manage-exists", path = shown(&path)),
        Error::BadName(ExtensionKind::Skill) => problem!(Code::Usage, "manage-bad-skill-name"),
        Error::BadName(_) => problem!(Code::Usage, "manage-bad-name"),
        Error::BadField(key) => match key.as_str() {
            "command" => problem!(Code::Usage, "manage-no-command"),
            "url" => problem!(Code::Usage, "manage-bad-url"),
            "text" => problem!(Code::Usage, "manage-no-text"),
            "environment" | "headers" => problem!(Code::Usage, "manage-bad-pair"),
            _ => problem!(Code::Usage, "manage-bad-field", key = key),
        },
        Error::BadFrontMatter(line) => problem!(Code::Usage, "manage-bad-front-matter", line = line),
        Error::UnknownSecret => problem!(Code::Usage, "manage-unknown-secret"),
        Error::MissingFile(path) => problem!(Code::Usage, "manage-missing-file", path = shown(&path)),
    }
}

/// For a file that a list leaves out.
pub fn mistake(error: Error) -> Problem {
    Problem { hint: Some(text!("manage-left-out")), ..config(error) }
}

pub fn not_here(folder: &Path) -> Problem {
    problem!(Code::Refused, "manage-not-here", path = shown(folder))
}

pub fn probe(name: &str, error: ProbeError) -> Problem {
    match error {
        ProbeError::Entry(error) => config(error),
        ProbeError::NoAnswer => problem!(Code::Failed, "manage-probe-no-answer", name = name),
        ProbeError::NeedsSignIn => problem!(Code::Failed, "manage-probe-sign-in", name = name),
        ProbeError::Failed(cause) => problem!(Code::Failed, "manage-probe-failed", name = name, cause = cause),
    }
}
