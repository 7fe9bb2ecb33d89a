//! The core's state as the tray, the windows and the command line see it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use loopbell_model::*;

use crate::{Core, asks};

/// The longest command that can be answered from its notification, in characters.
const QUICK_COMMAND: usize = 80;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    pub projects: Vec<Project>,
    pub sessions: Vec<Session>,
    pub asks: Vec<Ask>,
    pub settled: Vec<Settlement>,
    pub trusted: Vec<SessionId>,
    pub alerts: Vec<Alert>,
    pub recent: Vec<Alert>,
    pub paused_until: Option<Millis>,
    pub overlay: Option<Overlay>,
    pub target: Option<Target>,
    /// A running opencode has been heard from through the bridge.
    pub bridged: bool,
    /// The projects at work whose open asks could not be read.
    pub unlisted: BTreeSet<PathBuf>,
    /// The projects where a terminal that approves by itself defeats "Ask before edits".
    pub auto_approved: BTreeSet<PathBuf>,
}

impl Core {
    pub fn view(&self) -> View {
        let sessions = self.session_views();
        View {
            projects: self.project_views(&sessions),
            sessions,
            asks: self
                .asks
                .shown(self.now)
                .map(|entry| Ask {
                    reach: self.reach(entry),
                    trial_until: self.trials.until(&entry.raised.id),
                    ..self.ask_view(entry)
                })
                .collect(),
            settled: self.settled.iter().cloned().collect(),
            trusted: self
                .sessions
                .iter()
                .filter(|(_, entry)| entry.turn.is_trusted)
                .map(|(id, _)| id.clone())
                .collect(),
            auto_approved: self.auto_approved(),
            alerts: self.alerts.open.clone(),
            recent: self.alerts.recent.iter().cloned().collect(),
            paused_until: self.paused_until(),
            overlay: self.overlay(),
            target: self.active(None),
            unlisted: self.unlisted(),
            bridged: self
                .owners
                .iter()
                .any(|(_, entry)| entry.about.source == Source::Bridge && !entry.directories.is_empty()),
        }
    }

    fn reach(&self, asks::Entry { raised, covers, .. }: &asks::Entry) -> Reach {
        let queued = raised.session.iter().flat_map(|session| self.edits.queued(session));
        Reach {
            rejects: self.asks.siblings(raised).cloned().collect(),
            always_allows: covers.clone(),
            always_is_saved: raised.scope.as_ref().is_some_and(|scope| scope.is_saved),
            to_come: queued.map(|(_, activity)| activity.clone()).collect(),
            divisible: raised.seal.is_some() && self.check_divisible(raised).is_ok(),
        }
    }

    fn auto_approved(&self) -> BTreeSet<PathBuf> {
        let approving =
            self.owners.screens().filter(|(_, screen)| screen.auto_approves).map(|(_, screen)| &screen.directory);
        approving.filter(|directory| self.config.ask_first.covers(directory)).cloned().collect()
    }

    fn unlisted(&self) -> BTreeSet<PathBuf> {
        let owners = self.owners.iter().filter(|(_, entry)| entry.asks_unlisted);
        let running = owners.flat_map(|(owner, _)| self.sessions.running_in(owner));
        running.filter_map(|id| self.sessions.get(&id)?.info.directory.clone()).collect()
    }

    /// The session at the top of a subagent's tree. An unknown id is given back.
    pub fn root_of(&self, session: SessionId) -> SessionId {
        self.sessions.root(&session).map_or(session, |root| root.info.id.clone())
    }

    pub(crate) fn ask_view(&self, entry: &asks::Entry) -> Ask {
        let raised = &entry.raised;
        let root = raised.session.as_ref().and_then(|id| self.sessions.root(id));
        let asker = raised.session.as_ref().and_then(|id| self.sessions.get(id));
        let only_directory = || {
            let directories = &self.owners.get(&entry.owner)?.directories;
            directories.first().filter(|_| directories.len() == 1).cloned()
        };
        Ask {
            id: raised.id.clone(),
            session: root.map(|root| root.info.id.clone()).or_else(|| raised.session.clone()),
            directory: root.and_then(|root| root.info.directory.clone()).or_else(only_directory),
            kind: raised.kind,
            summary: raised.summary.clone(),
            always: if raised.kind == AskKind::Edit { Vec::new() } else { raised.always.clone() },
            unconfirmed: entry.source == Source::Log,
            quick: raised.verbatim && raised.summary.chars().count() <= QUICK_COMMAND,
            subagent: asker.filter(|asker| asker.info.parent.is_some()).map(|asker| asker.info.title.clone()),
            asked_at: raised.asked_at,
            reach: Reach::default(),
            trial_until: None,
        }
    }

    /// The shared service is heard over HTTP, while the bridge inside it hooks each directory's tools.
    pub(crate) fn session_source(&self, id: &SessionId) -> Source {
        let Some(session) = self.sessions.get(id) else { return Source::Log };
        let Some(owner) = session.owner.as_ref().and_then(|owner| self.owners.get(owner)) else { return Source::Log };
        let same_place = self.owners.iter().map(|(_, entry)| entry).filter(|entry| {
            let has_directory =
                session.info.directory.as_ref().is_some_and(|folder| entry.directories.contains(folder));
            has_directory && entry.about.process.is_some() && entry.about.process == owner.about.process
        });
        same_place.map(|entry| entry.about.source).fold(owner.about.source, Source::max)
    }

    fn session_views(&self) -> Vec<Session> {
        let works = self.sessions.works();
        let asking = self.asks.shown(self.now).filter_map(|ask| ask.raised.session.as_ref());
        let waiting = self.sessions.with_parents(asking);
        let retrying = self
            .sessions
            .with_parents(self.sessions.iter().filter(|(_, entry)| entry.turn.retry.is_some()).map(|(id, _)| id));
        let stalled: BTreeSet<_> = self.troubles().map(|trouble| trouble.root).collect();
        let listed = self.sessions.iter().filter(|(_, entry)| entry.owner.is_some() || entry.unseen.is_some());
        let views = listed.map(|(id, entry)| {
            let state = match &entry.unseen {
                _ if waiting.contains(id) => SessionState::Waiting,
                _ if retrying.contains(id) => SessionState::Retrying,
                _ if stalled.contains(id) => SessionState::Stalled,
                Some(_) if entry.announce_at > self.now => SessionState::Working,
                Some(Outcome::Failed { .. } | Outcome::Died) => SessionState::Failed,
                _ if works(entry) => SessionState::Working,
                Some(Outcome::Finished) => SessionState::Done,
                Some(Outcome::Stopped) | None => SessionState::Idle,
            };
            let reason = self.failure(entry).filter(|_| state == SessionState::Failed);
            let progress = Progress {
                started: Some(entry.started).filter(|started| *started > 0),
                activity: entry.turn.activity().cloned(),
                todo: entry.todo.clone(),
                retry: entry.turn.retry.clone(),
                model: entry.model.clone(),
                usage: entry.usage,
            };
            let SessionInfo { id, parent, directory, title } = entry.info.clone();
            let source = if entry.owner.is_some() { self.session_source(&id) } else { Source::Gone };
            Session { id, parent, directory, title, state, reason, since: entry.since, source, progress }
        });
        let mut views: Vec<_> = views.collect();
        views.sort_by_key(|session| Reverse(session.since));
        views
    }

    /// The shared service also holds folders that nobody works in: those that were left, and the home folder.
    fn is_in_use(&self, folder: &Path, sessions: &[Session]) -> bool {
        let is_on_screen = || self.owners.screens().any(|(_, screen)| screen.directory == folder);
        let has_session = || sessions.iter().any(|session| session.directory.as_deref() == Some(folder));
        !self.owners.was_left(folder) && (folder != self.config.home || is_on_screen() || has_session())
    }

    fn project_views(&self, sessions: &[Session]) -> Vec<Project> {
        let mut found = BTreeMap::<PathBuf, (SessionState, Source)>::new();
        let mut note = |directory: &Path, state, source| {
            let known = found.entry(directory.to_owned()).or_insert((state, source));
            *known = (std::cmp::max_by_key(known.0, state, |state| urgency(*state)), known.1.max(source));
        };
        for (_, entry) in self.owners.iter() {
            let open = entry.directories.iter().filter(|folder| self.is_in_use(folder, sessions));
            open.for_each(|folder| note(folder, SessionState::Idle, entry.about.source));
            // A terminal says nothing of the server behind it.
            entry.screen.iter().for_each(|screen| note(&screen.directory, SessionState::Idle, Source::Log));
        }
        for session in sessions.iter().filter(|session| session.parent.is_none() && session.state != SessionState::Idle)
        {
            session.directory.iter().for_each(|folder| note(folder, session.state, session.source));
        }
        for entry in self.asks.shown(self.now) {
            self.ask_view(entry).directory.iter().for_each(|folder| note(folder, SessionState::Waiting, entry.source));
        }
        let projects = found.iter().map(|(directory, &(state, source))| Project {
            name: distinct_name(directory, found.keys()),
            ask_first: self.config.ask_first.covers(directory),
            muted: self.is_muted(directory),
            indexed: self.config.indexed.iter().any(|project| project == directory),
            host: None,
            repository: None,
            branch: None,
            directory: directory.clone(),
            state,
            source,
        });
        let mut projects: Vec<_> = projects.collect();
        projects.sort_by_cached_key(|project| project.name.to_lowercase());
        projects
    }
}

fn urgency(state: SessionState) -> u8 {
    match state {
        SessionState::Idle | SessionState::Disconnected => 0,
        SessionState::Done => 1,
        SessionState::Working => 2,
        SessionState::Retrying => 3,
        SessionState::Stalled => 4,
        SessionState::Failed => 5,
        SessionState::Waiting => 6,
    }
}

/// The shortest ending of the path that no other project shares.
fn distinct_name<'a>(directory: &Path, all: impl Iterator<Item = &'a PathBuf> + Clone) -> String {
    let mut endings = directory.ancestors().skip(1).filter_map(|parent| directory.strip_prefix(parent).ok());
    let distinct = endings.find(|ending| all.clone().all(|other| other == directory || !other.ends_with(ending)));
    distinct.unwrap_or(directory).display().to_string()
}
