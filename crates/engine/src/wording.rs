//! Gives the libraries' typed errors their code, message and hint.

use std::path::Path;

use loopbell_core::Refusal;
use loopbell_model::{Code, Problem};
use loopbell_opencode::{BridgeFault, CallError, ServerFault, install};
use loopbell_settings::problem;

pub use crate::journal::wording::review;

pub fn shown(path: &Path) -> String {
    path.display().to_string()
}

pub fn refusal(refusal: Refusal) -> Problem {
    match refusal {
        Refusal::Settled(id) => problem!(Code::Settled, "ask-settled", id = id),
        Refusal::AlertOver(id) => problem!(Code::Settled, "alert-over", id = id),
        Refusal::UnknownSession(id) => problem!(Code::Failed, "session-unknown", id = id),
        Refusal::Ambiguous(id) => problem!(Code::Usage, "id-ambiguous", id = id),
        Refusal::NeedsBridge => problem!(Code::Refused, "needs-bridge"),
        Refusal::IsQuestion => problem!(Code::Refused, "ask-is-question"),
        Refusal::NotAQuestion => problem!(Code::Refused, "ask-is-permission"),
        Refusal::QuestionOutOfReach => problem!(Code::Refused, "question-out-of-reach"),
        Refusal::AlwaysForEdit => problem!(Code::Refused, "always-for-edit"),
        Refusal::NoAlways => problem!(Code::Refused, "always-not-offered"),
        Refusal::NotAnEdit => problem!(Code::Refused, "not-an-edit"),
        Refusal::UnknownGrant(id) => problem!(Code::Failed, "grant-unknown", id = id),
        Refusal::OtherAsksPending => problem!(Code::Refused, "hunks-with-other-asks"),
        Refusal::NoActiveSession => problem!(Code::Failed, "no-active-session"),
        Refusal::NothingRunsIn(directory) => problem!(Code::Failed, "nothing-runs-in", path = shown(&directory)),
        Refusal::OwnerGone(id) => problem!(Code::Failed, "session-closed", id = id.0),
    }
}

pub fn call(error: CallError) -> Problem {
    match error {
        CallError::NotFound => problem!(Code::Failed, "opencode-lost-session"),
        CallError::Unreachable => problem!(Code::Failed, "opencode-unreachable"),
        CallError::Refused(cause) => problem!(Code::Failed, "opencode-refused", cause = cause),
    }
}

pub fn bridge_fault(fault: BridgeFault) -> Problem {
    match fault {
        BridgeFault::LoadFailed { reason } | BridgeFault::NotLoaded { reason } => {
            problem!(Code::Failed, "bridge-load-failed", cause = reason)
        }
        BridgeFault::Outdated { pid } => problem!(Code::Failed, "bridge-outdated", pid = pid.to_string()),
    }
}

pub fn server_fault(url: &str, fault: ServerFault) -> Problem {
    match fault {
        ServerFault::Disconnected => problem!(Code::Failed, "server-disconnected", url = url),
        ServerFault::WrongPassword => problem!(Code::Failed, "server-wrong-password", url = url),
        ServerFault::NotOpencode => problem!(Code::Failed, "server-not-opencode", url = url),
    }
}

pub fn install(error: install::Error) -> Problem {
    use install::Error::*;
    match error {
        Unreadable { path, cause } => {
            problem!(Code::Failed, "config-unreadable", path = shown(&path), cause = cause.to_string())
        }
        Malformed { path, cause } => problem!(Code::Failed, "config-malformed", path = shown(&path), cause = cause),
        Foreign { path } => problem!(Code::Refused, "plugin-foreign", path = shown(&path)),
    }
}
