//! Which session is the active one, and which process a prompt for it must go to.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use loopbell_model::*;

use crate::owners::Link;
use crate::{Core, Effect, Refusal, by_prefix};

/// Who holds a session that is to be prompted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Claim {
    Owned {
        owner: OwnerId,
        at_work: bool,
    },
    /// Only the log has named it, and the log does not say whether that process still lives.
    Logged,
    /// Any process that serves its project may take it up.
    Free,
}

impl Core {
    /// The session on screen in the terminal that was used last, else the one that was prompted last.
    pub fn active(&self, within: Option<&Path>) -> Option<Target> {
        self.active_since(within).map(|(target, _)| target)
    }

    /// The same, with when it was last used.
    pub fn active_since(&self, within: Option<&Path>) -> Option<(Target, Millis)> {
        let inside = |directory: Option<&Path>| within.is_none() || directory == within;
        let screens = self
            .owners
            .screens()
            .filter(|(id, screen)| inside(Some(&screen.directory)) && self.owners.behind(id).is_some());
        if let Some((_, screen)) = screens.max_by_key(|(_, screen)| screen.active_at) {
            let target = match &screen.session {
                Some(id) => Target::Session { id: self.root_of(id.clone()) },
                None => Target::NewSession { directory: screen.directory.clone() },
            };
            return Some((target, screen.active_at));
        }
        let prompted_at = |id, started: Millis| started.max(self.sessions.awaited_at(id).unwrap_or(0));
        let prompted = self.sessions.iter().filter(|(id, entry)| {
            let is_prompted_root = entry.info.parent.is_none() && prompted_at(*id, entry.started) > 0;
            is_prompted_root && inside(entry.info.directory.as_deref()) && self.prompt_route(id).is_ok()
        });
        let last = prompted.max_by_key(|(id, entry)| prompted_at(*id, entry.started));
        last.map(|(id, entry)| (Target::Session { id: id.clone() }, prompted_at(id, entry.started)))
    }

    /// A project with no active session never borrows another's, nor takes an old one: it has its quick session.
    pub fn resolve(&self, project: Option<&Path>, session: Option<&SessionId>, new: bool) -> Result<Target, Refusal> {
        if let Some(prefix) = session {
            let ids = self.sessions.iter().map(|(id, _)| (id, id.clone()));
            return by_prefix(ids, prefix.as_ref(), Refusal::UnknownSession).map(|id| Target::Session { id });
        }
        let directory = match (self.active(project), project.map(Path::to_owned)) {
            (Some(active), _) if !new => return Ok(active),
            (None, Some(directory)) if !new => return Ok(Target::QuickSession { directory }),
            (_, Some(directory)) | (Some(Target::NewSession { directory }), None) => Some(directory),
            (Some(Target::Session { id }), None) => {
                self.sessions.get(&id).and_then(|entry| entry.info.directory.clone())
            }
            _ => None,
        };
        directory.map(|directory| Target::NewSession { directory }).ok_or(Refusal::NoActiveSession)
    }

    /// Each terminal, with when it was last used.
    pub fn terminals(&self) -> impl Iterator<Item = (&OwnerId, Millis)> {
        self.owners.screens().map(|(terminal, screen)| (terminal, screen.active_at))
    }

    pub fn has_open(&self, directory: &Path) -> bool {
        self.owners.iter().any(|(_, entry)| entry.directories.contains(directory))
    }

    /// Whether anything but the log speaks for that process.
    pub fn reaches(&self, process: u32) -> bool {
        self.owners.iter().any(|(_, entry)| entry.about.process == Some(process))
    }

    /// The owners that are in reach, with the directories that each has open.
    pub fn connected(&self) -> impl Iterator<Item = (&OwnerId, &Owner, &BTreeSet<PathBuf>)> {
        let connected = self.owners.iter().filter(|(_, entry)| entry.link != Link::Lost);
        connected.map(|(id, entry)| (id, &entry.about, &entry.directories))
    }

    pub fn shared_service(&self) -> Option<&OwnerId> {
        let mut owners = self.owners.iter();
        owners.find(|(_, entry)| entry.about.serves == Serves::Everyone && entry.takes_prompts()).map(|(id, _)| id)
    }

    /// The owners that take prompts, with those on this machine first.
    pub fn hosts(&self) -> Vec<OwnerId> {
        let mut hosts: Vec<_> = self.owners.iter().filter(|(_, entry)| entry.takes_prompts()).collect();
        hosts.sort_by_key(|(_, entry)| entry.about.process.is_none());
        hosts.into_iter().map(|(id, _)| id.clone()).collect()
    }

    /// A terminal that has the session on screen.
    pub fn showing(&self, id: &SessionId) -> Option<&OwnerId> {
        self.owners.screens().find(|(_, screen)| screen.session.as_ref() == Some(id)).map(|(terminal, _)| terminal)
    }

    /// A terminal whose sessions this owner runs.
    pub fn terminal_before(&self, owner: &OwnerId) -> Option<&OwnerId> {
        self.owners.screens().map(|(terminal, _)| terminal).find(|terminal| self.owners.behind(terminal) == Some(owner))
    }

    /// It is refused while the session runs in a process that takes no prompts, or that is out of reach.
    pub fn claim(&self, id: &SessionId) -> Result<Claim, Refusal> {
        let at_work = self.sessions.get(id).is_some_and(self.sessions.works());
        match self.prompt_route(id) {
            Ok(owner) => Ok(Claim::Owned { owner, at_work }),
            Err(Refusal::NeedsBridge) => Ok(Claim::Logged),
            Err(refusal) if at_work => Err(refusal),
            Err(_) => Ok(Claim::Free),
        }
    }

    /// The process that runs the session now.
    pub fn route(&self, id: &SessionId) -> Result<OwnerId, Refusal> {
        let entry = self.sessions.get(id).ok_or_else(|| Refusal::UnknownSession(id.to_string()))?;
        let mut showing =
            self.owners.screens().filter(|(_, screen)| !entry.running && screen.session.as_ref() == Some(id));
        let owner = showing.find_map(|(terminal, _)| self.owners.behind(terminal)).or(entry.owner.as_ref());
        let owner = owner.ok_or_else(|| Refusal::OwnerGone(id.clone()))?;
        if self.source(owner) == Source::Log { Err(Refusal::NeedsBridge) } else { Ok(owner.clone()) }
    }

    /// Like [`Core::route`], but a one-off run would exit without reading a prompt.
    pub fn prompt_route(&self, id: &SessionId) -> Result<OwnerId, Refusal> {
        let owner = self.route(id)?;
        let takes_prompts = self.owners.get(&owner).is_some_and(|entry| entry.takes_prompts());
        if takes_prompts { Ok(owner) } else { Err(Refusal::OwnerGone(id.clone())) }
    }

    /// The process to start a session in, and a terminal on its start page that should then show it.
    pub fn new_session_route(&self, directory: &Path) -> Result<(OwnerId, Option<OwnerId>), Refusal> {
        let screens = self.owners.screens().filter(|(_, screen)| screen.directory == directory);
        let served = screens.filter_map(|(terminal, screen)| Some((self.owners.behind(terminal)?, terminal, screen)));
        if let Some((owner, terminal, screen)) = served.max_by_key(|(.., screen)| screen.active_at) {
            return Ok((owner.clone(), screen.session.is_none().then(|| terminal.clone())));
        }
        let there = || self.owners.iter().filter(|(_, entry)| entry.directories.contains(directory));
        let open = there().find(|(_, entry)| entry.takes_prompts()).map(|(owner, _)| owner);
        match open.or_else(|| self.shared_service()) {
            Some(owner) => Ok((owner.clone(), None)),
            None if there().any(|(_, entry)| entry.about.source == Source::Log) => Err(Refusal::NeedsBridge),
            None => Err(Refusal::NothingRunsIn(directory.to_owned())),
        }
    }

    /// The terminal that holds the session, as its owner and its process. It is never a guess.
    pub fn locate(&self, id: &SessionId) -> Option<(&OwnerId, u32, &Screen)> {
        let root = self.root_of(id.clone());
        let private_to =
            self.sessions.owner_of(&root).and_then(|owner| self.owners.get(owner)).map(|entry| entry.about.serves);
        let terminals =
            self.owners.screens().filter_map(|(id, screen)| Some((id, self.owners.get(id)?.about.process?, screen)));
        let holding = terminals.filter(|(_, process, screen)| {
            screen.history.contains(&root) || private_to == Some(Serves::Terminal(*process))
        });
        holding.max_by_key(|(.., screen)| (screen.session.as_ref() == Some(&root), screen.active_at))
    }

    /// A resumed session sends no event until it is prompted, so its owner is asked about it, once.
    pub(crate) fn describe_screens(&mut self, effects: &mut Vec<Effect>) {
        let unknown = self.owners.screens().filter_map(|(terminal, screen)| {
            let session = screen.session.as_ref().filter(|id| self.sessions.owner_of(id).is_none())?;
            Some((terminal.clone(), (self.owners.behind(terminal)?.clone(), session.clone())))
        });
        for (terminal, request) in unknown.collect::<Vec<_>>() {
            if let Some(entry) =
                self.owners.get_mut(&terminal).filter(|entry| entry.described.as_ref() != Some(&request))
            {
                entry.described = Some(request.clone());
                effects.push(Effect::Act(request.0, Action::Describe { session: request.1 }));
            }
        }
    }
}
