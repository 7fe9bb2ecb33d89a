//! Turns log lines into events. A line names its process, as `run=`, but an ask's line names no session, so the
//! session is given only where it can be no other.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;

use loopbell_model::*;

use super::line::Line;
use crate::dialect::ask::time_in_id;
use crate::dialect::real_title;
use crate::{BridgeFault, Report, Reporter, Reports, process};

/// The log shows neither a process id nor an exit, so the processes that a run could be are checked on.
const EXIT_CHECK: Millis = 5_000;
/// `opencode run` rejects its ask and exits, which must be noticed before that ask is announced.
const EXIT_CHECK_WHILE_ASKING: Millis = 500;
/// A run that cannot be told from other processes is taken as gone after this much silence.
const SILENCE_LIMIT: Millis = 60 * 60_000;
const MOST_REMEMBERED: usize = 2_000;

pub struct Runs {
    reports: Reports,
    runs: HashMap<String, Run>,
    sessions: HashMap<SessionId, SessionInfo>,
}

#[derive(Default)]
struct Run {
    /// Set from its first line that matters.
    reporter: Option<Reporter>,
    bridged: bool,
    directories: BTreeSet<PathBuf>,
    running: BTreeSet<SessionId>,
    asks: Vec<AskId>,
    heard_at: Millis,
    candidates: Option<Vec<u32>>,
}

impl Runs {
    pub fn new(reports: Reports) -> Self {
        Self { reports, runs: HashMap::new(), sessions: HashMap::new() }
    }

    /// Learns names from a line of the past, whose process may be long gone.
    pub fn recall(&mut self, text: &str) {
        let wanted = ["message=created", "instance\"", "loopbell bridge"];
        if wanted.iter().any(|message| text.contains(message)) {
            self.learn(&Line::parse(text));
        }
    }

    fn learn(&mut self, line: &Line) -> Option<()> {
        // Only opencode 2 names a role, and its lines say nothing of sessions.
        let name = line.get("run").filter(|_| line.get("role").is_none())?;
        if self.runs.len() > MOST_REMEMBERED {
            self.runs.retain(|_, run| run.heard_at > 0);
        }
        let run = self.runs.entry(name.into_owned()).or_default();
        let directory = line.get("directory").map(|directory| PathBuf::from(&*directory));
        match &*line.get("message")? {
            "creating instance" => drop(run.directories.insert(directory?)),
            "disposing instance" => drop(run.directories.remove(&directory?)),
            "loopbell bridge connected" => (run.bridged, run.reporter) = (true, None),
            "created" => {
                let id = SessionId::from(&*line.get("id")?);
                let parent = line.get("parentID").map(|parent| SessionId::from(&*parent));
                let title = real_title(one_line(&line.get("title").unwrap_or_default(), 200));
                if self.sessions.len() > MOST_REMEMBERED {
                    self.sessions.clear();
                }
                self.sessions.insert(id.clone(), SessionInfo { id, parent, directory, title });
            }
            _ => {}
        }
        Some(())
    }

    pub fn read(&mut self, now: Millis, text: &str) {
        let line = Line::parse(text);
        if let Some(reason) = load_failure(&line) {
            self.reports.send(Report::Bridge(BridgeFault::LoadFailed { reason }));
        }
        if self.learn(&line).is_some() {
            self.translate(now, &line);
        }
    }

    fn translate(&mut self, now: Millis, line: &Line) -> Option<()> {
        let (name, message) = (line.get("run")?, line.get("message")?);
        let run = self.runs.get_mut(&*name)?;
        run.heard_at = now;
        if run.bridged {
            return None;
        }
        let session = line.get("session.id").map(|id| SessionId::from(&*id));
        let directory = line.get("directory").map(|directory| PathBuf::from(&*directory));
        let events = match &*message {
            "creating instance" => vec![Event::Opened { directory: directory? }],
            "disposing instance" if run.directories.is_empty() => {
                run.leave();
                return None;
            }
            "disposing instance" => vec![Event::Closed { directory: directory? }],
            "loop" => [run.progress(), run.start(session?, &self.sessions)].concat(),
            "exiting loop" => run.end(session?, Outcome::Finished),
            "cancel" => run.end(session?, Outcome::Stopped),
            "process" => match &*line.get("error")? {
                "Aborted" => run.end(session?, Outcome::Stopped),
                reason => run.end(session?, Outcome::Failed { reason: one_line(reason, 400) }),
            },
            "asking" => vec![run.ask(now, line, &self.sessions)?],
            "formatting" | "touching file" | "replied" | "rejected" if !run.asks.is_empty() => run.progress(),
            _ => return None,
        };
        let reporter = run.reporter.get_or_insert_with(|| {
            let about = Owner {
                source: Source::Log,
                place: name.to_string(),
                process: None,
                serves: Serves::Nobody,
                ask_first: None,
                logs_steps: true,
                answers_questions: false,
            };
            let reporter = Reporter::connect(OwnerId(format!("log-{name}")), about, self.reports.clone());
            reporter.event(Event::Synced);
            run.directories.iter().for_each(|directory| reporter.event(Event::Opened { directory: directory.clone() }));
            reporter
        });
        events.into_iter().for_each(|event| reporter.event(event));
        Some(())
    }

    /// When to call [`Self::expire`]. With every process bridged, never.
    pub fn next_expiry(&self, now: Millis) -> Option<Millis> {
        let heard = self.runs.values().filter(|run| run.reporter.is_some());
        heard.map(|run| now + if run.asks.is_empty() { EXIT_CHECK } else { EXIT_CHECK_WHILE_ASKING }).min()
    }

    pub fn expire(&mut self, now: Millis) {
        for run in self.runs.values_mut().filter(|run| run.heard_at > 0) {
            let has_exited = run.reporter.is_some() && {
                let candidates = run.candidates.get_or_insert_with(|| process::opencodes_in(&run.directories));
                !candidates.is_empty() && !candidates.iter().any(|pid| process::is_alive(*pid))
            };
            if has_exited || run.heard_at + SILENCE_LIMIT <= now {
                run.leave();
            }
        }
    }
}

fn load_failure(line: &Line) -> Option<String> {
    line.get("message").filter(|message| message == "failed to load plugin")?;
    let plugin = ["path", "target", "plugin.id"].into_iter().find_map(|key| line.get(key))?;
    let reason = line.get("error").or_else(|| line.get("cause")).unwrap_or_default();
    let reason = reason.trim_start_matches("Cause([Die(").trim_end_matches(")])");
    (plugin.ends_with(crate::install::SERVER_PLUGIN) || plugin == "loopbell").then(|| one_line(reason, 400))
}

impl Run {
    fn leave(&mut self) {
        *self = Self { bridged: self.bridged, directories: std::mem::take(&mut self.directories), ..Self::default() };
    }

    /// Replies are never logged, so any step forward counts as one.
    fn progress(&mut self) -> Vec<Event> {
        self.asks.drain(..).map(|ask| Event::Settled { ask, approved: true }).collect()
    }

    fn start(&mut self, session: SessionId, known: &HashMap<SessionId, SessionInfo>) -> Vec<Event> {
        self.running.insert(session.clone());
        let info = known.get(&session).cloned().unwrap_or_else(|| {
            let directory = self.directories.first().filter(|_| self.directories.len() == 1).cloned();
            SessionInfo { id: session.clone(), parent: None, directory, title: String::new() }
        });
        vec![Event::Described(info), Event::Started { session }]
    }

    fn end(&mut self, session: SessionId, outcome: Outcome) -> Vec<Event> {
        self.running.remove(&session);
        [self.progress(), vec![Event::Ended { session, outcome }]].concat()
    }

    fn ask(&mut self, now: Millis, line: &Line, known: &HashMap<SessionId, SessionInfo>) -> Option<Event> {
        let id = AskId::from(&*line.get("id")?);
        let patterns: Vec<String> = serde_json::from_str(&line.get("patterns").unwrap_or_default()).unwrap_or_default();
        let (kind, summary) = match line.get("permission").as_deref() {
            Some("edit") => (AskKind::Edit, patterns.join(", ")),
            Some("bash") => (AskKind::Command, patterns.join("; ")),
            Some(permission) => (AskKind::Other, format!("{permission}: {}", patterns.join(", "))),
            None => (AskKind::Question, String::new()),
        };
        let is_root = |id: &&SessionId| known.get(id).is_none_or(|info| info.parent.is_none());
        let mut roots = self.running.iter().filter(is_root);
        let session = roots.next().filter(|_| roots.next().is_none()).cloned();
        self.asks.push(id.clone());
        let (summary, asked_at) = (one_line(&summary, 200), time_in_id(&id, now));
        Some(Event::Asked(RaisedAsk {
            id,
            session,
            call: None,
            kind,
            summary,
            always: vec![],
            verbatim: false,
            paths: vec![],
            seal: None,
            is_plain: false,
            scope: None,
            asked_at,
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn events(lines: &[&str]) -> Vec<Event> {
        let (reports, mut reported) = Reports::channel();
        let mut runs = Runs::new(reports);
        lines.iter().for_each(|line| runs.read(1, &format!("timestamp=t level=INFO {line}\n")));
        let reports = std::iter::from_fn(|| reported.try_recv().ok());
        reports.filter_map(|report| if let Report::Event(_, event) = report { Some(event) } else { None }).collect()
    }

    const ASK: &str = r#"run=a message=asking id=per_1 permission=bash patterns="[\"ls\"]""#;

    fn asker(lines: &[&str]) -> Option<SessionId> {
        let Some(Event::Asked(ask)) = events(&[lines, &[ASK]].concat()).pop() else { panic!("no ask") };
        ask.session
    }

    #[test]
    fn an_ask_gets_a_session_only_where_it_can_be_no_other() {
        let (one, two) = ("run=a message=loop session.id=one step=0", "run=a message=loop session.id=two step=0");
        assert_eq!(asker(&[one, "run=b message=loop session.id=elsewhere step=0"]), Some("one".into()));
        assert_eq!(asker(&[one, "run=a message=created id=two parentID=one directory=/p", two]), Some("one".into()));
        assert_eq!(asker(&[one, two]), None);
    }

    #[test]
    fn only_progress_of_the_same_process_clears_an_ask() {
        let clears = |line| events(&[ASK, line]).contains(&Event::Settled { ask: "per_1".into(), approved: true });
        assert!(clears("run=a message=loop session.id=one step=1"));
        assert!(!clears("run=b message=loop session.id=one step=1"));
        assert!(!clears("run=a message=stream session.id=one small=true agent=title"));
    }

    #[test]
    fn a_process_with_the_bridge_is_left_to_it() {
        let opened = r#"run=a message="creating instance" directory=/p"#;
        let reported = events(&[opened, r#"run=a message="loopbell bridge connected""#, ASK]);
        assert_eq!(reported.last(), Some(&Event::Disconnected));
    }
}
