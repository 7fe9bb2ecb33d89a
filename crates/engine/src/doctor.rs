//! Checks each thing that loopbell depends on, and says how to fix it.

use std::ffi::OsStr;

use loopbell_api::worker::WorkerRequest;
use loopbell_api::{
    BridgeState, Check, Host, HostLink, IndexReply, IndexRequest, IndexedProject, Installation, State, Verdict,
};
use loopbell_model::{Code, Problem, one_line};
use loopbell_opencode::notifiers::{self, Notifier};
use loopbell_opencode::{Places, discover, install};
use loopbell_settings::{Settings, problem};

use crate::setup::Setup;
use crate::wording::shown;

/// What only a running daemon knows.
pub struct Live {
    pub state: std::sync::Arc<State>,
    pub desktop: Option<Vec<Check>>,
}

type Finding = (Verdict, Problem);

pub async fn examine(setup: &Setup, live: Option<Live>) -> Vec<Check> {
    let (settings, mistake) = setup.folders.settings().in_force();
    let environment = discover::shell_environment().await;
    let mut checks = named("opencode", opencode(setup.programs(&environment).await, &settings));
    checks.extend(named("bridge", [bridge(setup, live.as_ref().map(|live| live.state.bridge))]));
    checks.extend(named("folders", other_folders(setup, &environment)));
    checks.extend(named("log", [log(setup)]));
    checks.extend(named("notifiers", other_notifiers(setup)));
    let valid = (Verdict::Ok, problem!(Code::Failed, "doctor-settings", path = shown(&setup.folders.settings_file())));
    checks.extend(named("settings", [mistake.clone().map_or(valid, |mistake| (Verdict::Error, mistake))]));
    checks.extend(named("index", index(setup, &settings).await));
    match live {
        None => checks.extend(named("daemon", [(Verdict::Warning, problem!(Code::NotRunning, "daemon-not-running"))])),
        Some(Live { state, desktop }) => {
            checks.extend(named("daemon", [(Verdict::Ok, problem!(Code::Failed, "doctor-daemon"))]));
            let problems = state.problems.iter().filter(|problem| Some(*problem) != mistake.as_ref());
            checks.extend(named("problem", problems.map(|problem| (Verdict::Error, problem.clone()))));
            checks.extend(named("host", state.hosts.iter().map(host)));
            let no_tray = || named("tray", [(Verdict::Warning, problem!(Code::NotRunning, "tray-not-running"))]);
            checks.extend(desktop.unwrap_or_else(no_tray));
        }
    }
    let logs = problem!(Code::Failed, "doctor-debug-log", path = shown(&setup.folders.debug_logs()));
    checks.extend(named("debug_log", [(Verdict::Ok, logs)]));
    checks
}

fn named(id: &str, findings: impl IntoIterator<Item = Finding>) -> Vec<Check> {
    let check = |(verdict, Problem { message, hint, .. })| Check { id: id.to_owned(), verdict, message, hint };
    findings.into_iter().map(check).collect()
}

fn opencode(programs: Vec<Installation>, settings: &Settings) -> Vec<Finding> {
    if programs.is_empty() {
        let problem = match shown(&settings.opencode.path).as_str() {
            "" => problem!(Code::Failed, "doctor-no-opencode", command = discover::install_commands().remove(0)),
            chosen => problem!(Code::Failed, "doctor-wrong-path", path = chosen),
        };
        return vec![(Verdict::Error, problem)];
    }
    let finding = |Installation { path, version, untested }| match untested {
        Some(warning) => (Verdict::Warning, warning),
        None => (Verdict::Ok, problem!(Code::Failed, "doctor-opencode", version = version, path = shown(&path))),
    };
    programs.into_iter().map(finding).collect()
}

/// A loopbell that the desktop has started lacks the shell's variables, by which opencode finds its files.
fn other_folders(setup: &Setup, environment: &discover::Environment) -> Vec<Finding> {
    let variable = |name: &str| environment.get(OsStr::new(name)).cloned();
    let (ours, theirs) = (&setup.places, Places::by(&setup.places.home, variable));
    let pairs = [(&ours.config, &theirs.config), (&ours.log, &theirs.log), (&ours.service, &theirs.service)];
    let elsewhere = pairs.into_iter().find(|(ours, theirs)| ours != theirs).map(|(ours, theirs)| {
        problem!(Code::Failed, "doctor-other-folders", ours = shown(ours), theirs = shown(theirs))
    });
    let replaced = install::chosen_folder(variable)
        .filter(|folder| !setup.is_installed_in(folder))
        .map(|theirs| problem!(Code::Failed, "doctor-config-dir", ours = shown(&ours.config), theirs = shown(&theirs)));
    elsewhere.into_iter().chain(replaced).map(|problem| (Verdict::Warning, problem)).collect()
}

fn host(Host { name, link, problem, .. }: &Host) -> Finding {
    let says = |key| problem!(Code::Failed, key, name = name.as_str());
    match (link, problem.clone()) {
        (HostLink::Disconnected, Some(problem)) => (Verdict::Error, problem),
        (_, Some(problem)) => (Verdict::Warning, problem),
        (HostLink::Connecting, _) => (Verdict::Warning, says("host-doctor-connecting")),
        _ => (Verdict::Ok, says("host-doctor")),
    }
}

fn log(setup: &Setup) -> Finding {
    let path = shown(&setup.places.log);
    match std::fs::File::open(&setup.places.log) {
        Ok(_) => (Verdict::Ok, problem!(Code::Failed, "doctor-log", path = path)),
        Err(error) => {
            (Verdict::Warning, problem!(Code::Failed, "doctor-no-log", path = path, cause = error.to_string()))
        }
    }
}

/// The worker is started only if some project needs it.
async fn index(setup: &Setup, settings: &Settings) -> Vec<Finding> {
    let count = settings.index.projects.len();
    let mut findings = Vec::new();
    if count > 0 {
        match crate::ask_worker(&setup.folders, &WorkerRequest::Index(IndexRequest::IndexStatus), drop).await {
            Ok(IndexReply::IndexStatus { projects, models }) => {
                findings.extend(projects.into_iter().filter(|project| project.on).filter_map(indexed));
                findings.extend(models.into_iter().filter_map(|model| Some((Verdict::Warning, model.problem?))));
            }
            other => findings.extend(other.err().map(|problem| (Verdict::Error, problem))),
        }
    }
    if findings.is_empty() {
        findings.push((Verdict::Ok, problem!(Code::Failed, "doctor-index", count = count)));
    }
    findings
}

fn indexed(IndexedProject { directory, failed, problem, .. }: IndexedProject) -> Option<Finding> {
    if !directory.is_dir() {
        return Some((Verdict::Warning, problem!(Code::Failed, "doctor-index-no-folder", path = shown(&directory))));
    }
    let in_part = || problem!(Code::Failed, "doctor-index-in-part", path = shown(&directory), count = failed);
    problem.map(|problem| (Verdict::Error, problem)).or_else(|| (failed > 0).then(|| (Verdict::Warning, in_part())))
}

fn other_notifiers(setup: &Setup) -> Vec<Finding> {
    let found = notifiers::find(&setup.places.config);
    if found.is_empty() {
        return vec![(Verdict::Ok, problem!(Code::Failed, "doctor-no-notifiers"))];
    }
    let worded = |notifier| match notifier {
        Notifier::BuiltIn { key, file } => {
            problem!(Code::Failed, "doctor-own-notifier", key = key, path = shown(&file))
        }
        Notifier::Listed { name, file } => {
            problem!(Code::Failed, "doctor-listed-notifier", name = one_line(&name, 80), path = shown(&file))
        }
        Notifier::Local { file } => problem!(Code::Failed, "doctor-local-notifier", path = shown(&file)),
    };
    found.into_iter().map(|notifier| (Verdict::Warning, worded(notifier))).collect()
}

fn bridge(setup: &Setup, live: Option<BridgeState>) -> Finding {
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
