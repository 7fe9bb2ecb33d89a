//! Words the journal's typed errors, and what an agent is told of a rollback.

use loopbell_core::Refusal;
use loopbell_model::{Code, Problem};
use loopbell_review::Touched;
use loopbell_settings::{problem, text};

use crate::wording::{refusal, shown};

/// The most files, and the most places in one, that an agent is told of by name.
const MAX_NAMED: usize = 50;

pub fn news_for_agent(files: &[Touched], is_redo: bool) -> String {
    let named = files.iter().take(MAX_NAMED).map(|file| {
        let path = shown(&file.path).replace('\n', "\\n");
        let lines: Vec<_> = file.lines.iter().take(MAX_NAMED).map(usize::to_string).collect();
        match (file.removed, lines.len()) {
            (true, _) => text!("agent-news-removed", path = path),
            (_, 0) => text!("agent-news-file", path = path),
            (_, count) => text!("agent-news-part", path = path, count = count, lines = lines.join(", ")),
        }
    });
    let more = (files.len() > MAX_NAMED).then(|| text!("agent-news-more", count = files.len() - MAX_NAMED));
    let heading = if is_redo { text!("agent-redone") } else { text!("agent-rolled-back") };
    [heading].into_iter().chain(named).chain(more).collect::<Vec<_>>().join("\n")
}

pub fn review(error: loopbell_review::Error) -> Problem {
    use loopbell_review::Error::*;
    match error {
        Unknown(id) => problem!(Code::Failed, "change-unknown", id = id),
        Ambiguous(id) => refusal(Refusal::Ambiguous(id)),
        AlreadyRolledBack(id) => problem!(Code::Refused, "change-rolled-back", id = id.0),
        NothingToRollBack => problem!(Code::Refused, "nothing-to-roll-back"),
        OnlyShell(id) => problem!(Code::Refused, "only-shell-changes", id = id.0),
        OnlyGaps => problem!(Code::Refused, "only-gaps"),
        Overtaken => problem!(Code::Refused, "rollback-overtaken"),
        UnknownFile(path) => problem!(Code::Usage, "file-not-in-change", path = shown(&path)),
        Unreadable(path) => problem!(Code::Refused, "file-unreadable-now", path = shown(&path)),
        NotText(path) => problem!(Code::Refused, "file-not-text", path = shown(&path)),
        UnknownRollback(id) => problem!(Code::Refused, "rollback-unknown", id = id),
        NothingToRedo => problem!(Code::Refused, "nothing-to-redo"),
        Changed(path) => problem!(Code::FileChanged, "file-changed", path = shown(&path)),
        Unrecorded(path) => problem!(Code::Refused, "file-unrecorded", path = shown(&path)),
        Damaged(path) => problem!(Code::Refused, "copy-damaged", path = shown(&path)),
        ReadOnly(path) => problem!(Code::Refused, "file-read-only", path = shown(&path)),
        DiskFull(path) => problem!(Code::Refused, "disk-full", path = shown(&path)),
        Io { path, source } => loopbell_settings::cannot_write(&path, &source),
        HalfWritten(cause) => problem!(Code::Failed, "half-written", cause = review(*cause).message),
        NewerFormat(path) => problem!(Code::Failed, "journal-newer", path = shown(&path)),
        Database(cause) => problem!(Code::Failed, "journal-failed", cause = cause.to_string()),
        Unsure(path) => problem!(Code::Refused, "hunks-unsure", path = shown(&path)),
        UnknownHunk { hunk, count } => problem!(Code::Usage, "hunk-unknown", hunk = hunk, count = count),
        HalfMove { from, to } => problem!(Code::Refused, "hunks-half-move", from = shown(&from), to = shown(&to)),
    }
}
