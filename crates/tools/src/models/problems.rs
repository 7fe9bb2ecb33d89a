//! The models' failures, in the user's words.

use loopbell_inference::Error;
use loopbell_model::{Code, Problem, one_line};
use loopbell_settings::problem;

/// Servers and files write the causes.
fn short(text: &str) -> String {
    one_line(text, 200)
}

pub fn loading(model: &str, error: &Error) -> Problem {
    let model = short(model);
    match error {
        Error::Unknown => problem!(Code::Failed, "local-model-unknown", model = model),
        Error::NoFolder => problem!(Code::Failed, "local-model-no-folder", model = model),
        Error::Lacks(file) => problem!(Code::Failed, "local-model-lacks", model = model, file = *file),
        Error::Unsupported(kind) => {
            problem!(Code::Failed, "local-model-unsupported", model = model, kind = short(kind))
        }
        Error::OtherTask => problem!(Code::Failed, "local-model-other-task", model = model),
        Error::Damaged { file, cause } => {
            problem!(Code::Failed, "local-model-damaged", model = model, file = *file, cause = short(cause))
        }
        Error::Unreachable { host, cause } => {
            problem!(Code::Failed, "local-model-offline", model = model, host = short(host), cause = short(cause))
        }
        Error::Refused { cause, .. } => problem!(Code::Failed, "local-model-endpoint", cause = short(cause)),
        _ => running(error),
    }
}

pub fn running(error: &Error) -> Problem {
    problem!(Code::Failed, "local-model-failed", cause = short(&error.to_string()))
}

pub fn writing(error: &Error) -> Problem {
    match error {
        Error::Unreachable { host, cause } => {
            problem!(Code::Failed, "summary-server-offline", host = short(host), cause = short(cause))
        }
        Error::Refused { host, cause } => {
            problem!(Code::Failed, "summary-server-refused", host = short(host), cause = short(cause))
        }
        _ => running(error),
    }
}

pub fn storing(error: &loopbell_index::Error) -> Problem {
    problem!(Code::Failed, "local-model-not-stored", cause = short(&error.to_string()))
}
