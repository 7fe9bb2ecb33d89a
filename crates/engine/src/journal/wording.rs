//! Gives the journal's typed errors their code, message and hint.

use loopbell_core::Refusal;
use loopbell_model::{Code, Problem};
use loopbell_settings::problem;

use crate::wording::{refusal, shown};

pub fn review(error: loopbell_review::Error) -> Problem {
    use loopbell_review::Error::*;
    match error {
        Unknown(id) => problem!(Code::Failed, "change-unknown", id = id),
        Ambiguous(id) => refusal(Refusal::Ambiguous(id)),
        AlreadyRolledBack(id) => problem!(Code::Refused, "change-rolled-back", id = id.0),
        NothingToRollBack => problem!(Code::Refused, "nothing-to-roll-back"),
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
