//! Checks each thing that loopbell depends on, and says how to fix it.

use loopbell_api::{BridgeState, Check, State, Verdict};
use loopbell_model::{Code, Problem};
use loopbell_settings::{Settings, problem};

use crate::setup::Setup;

/// What only a running daemon knows.
pub struct Live {
    pub state: std::sync::Arc<State>,
    pub desktop: Option<Vec<Check>>,
}

pub async fn examine(setup: &Setup, live: Option<Live>) -> Vec<Check> {
    let mut checks = Vec::new();
    let mut add = |id: &str, verdict, Problem { message, hint, .. }| {
        checks.push(Check { id: id.to_owned(), verdict, message, hint });
    };
    let programs = setup.programs().await;
    if programs.is_empty() {
        let command = loopbell_opencode::discover::install_commands().remove(0);
        add("opencode", Verdict::Error, problem!(Code::Failed, "doctor-no-opencode", command = command));
    }
    for program in programs {
        let path = program.path.display().to_string();
        add("opencode", Verdict::Ok, problem!(Code::Failed, "doctor-opencode", version = program.version, path = path));
    }

    let (verdict, finding) = bridge(setup, live.as_ref().map(|live| live.state.bridge));
    add("bridge", verdict, finding);

    let path = setup.places.log.display().to_string();
    match std::fs::File::open(&setup.places.log) {
        Ok(_) => add("log", Verdict::Ok, problem!(Code::Failed, "doctor-log", path = path)),
        Err(error) => {
            add(
                "log",
                Verdict::Warning,
                problem!(Code::Failed, "doctor-no-log", path = path, cause = error.to_string()),
            );
        }
    }

    let file = setup.folders.settings_file();
    let mistake = Settings::load(&file).err();
    match mistake.clone() {
        None => {
            add("settings", Verdict::Ok, problem!(Code::Failed, "doctor-settings", path = file.display().to_string()))
        }
        Some(mistake) => add("settings", Verdict::Error, mistake),
    }

    let Some(Live { state, desktop }) = live else {
        add("daemon", Verdict::Warning, problem!(Code::NotRunning, "daemon-not-running"));
        return checks;
    };
    add("daemon", Verdict::Ok, problem!(Code::Failed, "doctor-daemon"));
    for problem in state.problems.iter().filter(|problem| Some(*problem) != mistake.as_ref()) {
        add("problem", Verdict::Error, problem.clone());
    }
    if desktop.is_none() {
        add("tray", Verdict::Warning, problem!(Code::NotRunning, "tray-not-running"));
    }
    checks.extend(desktop.into_iter().flatten());
    checks
}

fn bridge(setup: &Setup, live: Option<BridgeState>) -> (Verdict, Problem) {
    if !setup.is_installed() {
        return (Verdict::Warning, problem!(Code::Failed, "doctor-no-bridge"));
    }
    match setup.outdated_files().map(|mut files| files.pop()) {
        Err(problem) => (Verdict::Error, problem),
        Ok(Some(file)) => {
            (Verdict::Error, problem!(Code::Failed, "doctor-bridge-damaged", path = file.path.display().to_string()))
        }
        Ok(None) if live == Some(BridgeState::Connected) => (Verdict::Ok, problem!(Code::Failed, "doctor-bridge")),
        Ok(None) => (Verdict::Warning, problem!(Code::Failed, "doctor-bridge-unheard")),
    }
}
