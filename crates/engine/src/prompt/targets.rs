//! The places that a prompt can go to, and what it would meet there.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use loopbell_api::{Destination, Outlook};
use loopbell_core::{Input, Refusal};
use loopbell_model::*;
use loopbell_opencode::prompting::{SessionRecord, session_mark};
use tokio::time::timeout;

use super::compose::paragraphs;
use super::hosts::is_lost;
use super::store::{KNOWN, LISTINGS, PROJECTS, QUICK};
use super::worktree::checkout_around;
use crate::engine::Engine;
use crate::wording::{self, shown};

/// The window is not kept waiting for longer by an opencode that is frozen or starting.
const GLANCE: Duration = Duration::from_secs(3);
/// A terminal that takes longer is suspended, or too busy to have switched.
const SCREEN_LIMIT: Duration = Duration::from_millis(300);
const MOST_PROJECTS: usize = 50;

impl Engine {
    pub(super) async fn resolve(
        self: &Arc<Self>,
        directory: Option<PathBuf>,
        session: Option<SessionId>,
        new: bool,
    ) -> Result<Target, Problem> {
        if let Some(prefix) = session {
            return Ok(Target::Session { id: self.session_named(prefix).await? });
        }
        self.catch_up_with_terminals().await;
        let project = directory.map(|directory| self.folder(&directory).map(|folder| self.project_around(&folder)));
        let found = self.lock().core.resolve(project.transpose()?.as_deref(), None, new);
        match (found, new) {
            (Ok(target), _) => Ok(target),
            (Err(refusal), true) => {
                self.last_project().map(|directory| Target::NewSession { directory }).ok_or(refusal)
            }
            (Err(refusal), _) => self.last_project().map(|directory| Target::QuickSession { directory }).ok_or(refusal),
        }
        .map_err(wording::refusal)
    }

    /// Left to itself, a terminal notices a switch of session only a moment later.
    async fn catch_up_with_terminals(&self) {
        let terminals: Vec<_> = self.lock().core.terminals().map(|(terminal, _)| terminal.clone()).collect();
        let looks = terminals.into_iter().map(|terminal| async move {
            let latest = self.remote(&terminal).ok()?.look_at_screen().await?;
            self.until(|core| core.terminals().all(|(known, at)| *known != terminal || at >= latest)).await;
            Some(())
        });
        let _ = timeout(SCREEN_LIMIT, futures_util::future::join_all(looks.collect::<Vec<_>>())).await;
    }

    /// The nearest folder at or above this one that is open or has a quick session, within its checkout.
    fn project_around(&self, folder: &Path) -> PathBuf {
        let top = checkout_around(folder);
        let above = folder.ancestors().take_while(|above| top.is_none_or(|top| above.starts_with(top)));
        let mut above = above.filter(|above| **above != self.setup.places.home && above.parent().is_some());
        let is_open = |above: &Path| self.lock().core.has_open(above);
        above.find(|above| is_open(above) || self.quick_session(above).is_some()).unwrap_or(folder).to_owned()
    }

    pub fn quick_session(&self, project: &Path) -> Option<SessionId> {
        self.prompt_store().get(QUICK, &project.to_string_lossy()).ok()?
    }

    async fn session_named(self: &Arc<Self>, prefix: SessionId) -> Result<SessionId, Problem> {
        let open = self.lock().core.resolve(None, Some(&prefix), false);
        match open {
            Ok(Target::Session { id }) => return Ok(id),
            Err(ambiguous @ Refusal::Ambiguous(_)) => return Err(wording::refusal(ambiguous)),
            _ => {}
        }
        let all = self.stored_sessions().await?.into_iter().map(|session| session.id);
        let mut matching: Vec<_> = all.filter(|id| !prefix.0.is_empty() && id.0.starts_with(&prefix.0)).collect();
        match matching.pop() {
            Some(id) if matching.is_empty() => Ok(id),
            Some(_) => Err(wording::refusal(Refusal::Ambiguous(prefix.0))),
            None => match self.look_up(&prefix).await {
                Err(problem) if is_lost(&problem) => Err(wording::refusal(Refusal::UnknownSession(prefix.0))),
                found => found.map(|(_, session)| session.id),
            },
        }
    }

    /// From the opencodes that run, and for the other version as it was last seen.
    pub async fn stored_sessions(&self) -> Result<Vec<SessionRecord>, Problem> {
        let (store, mut all, mut live) = (self.prompt_store(), Vec::new(), Vec::new());
        for remote in timeout(GLANCE, self.readers()).await.unwrap_or_default() {
            if let Ok(Ok(listing)) = timeout(GLANCE, remote.sessions()).await {
                store.put(LISTINGS, &remote.major().to_string(), &listing)?;
                live.push(remote.major());
                all.extend(listing);
            }
        }
        let listed = store.list(LISTINGS)?.into_iter().flat_map(|(_, listing)| listing);
        let remembered = store.list(KNOWN)?.into_iter().map(|(_, session)| session).chain(listed);
        all.extend(remembered.filter(|session| !live.contains(&session.major)));
        let mut seen = HashSet::new();
        all.retain(|session| seen.insert(session.id.clone()));
        Ok(all)
    }

    pub async fn start_for_first_listing(self: &Arc<Self>) -> Result<(), Problem> {
        if self.prompt_store().keys(LISTINGS)?.is_empty() && self.readers().await.is_empty() {
            // The first time, only opencode knows the user's projects. Without it, a folder can still be named.
            let _ = self.host(&self.any_project(), None).await;
        }
        Ok(())
    }

    pub(super) async fn destinations(self: &Arc<Self>) -> Result<Vec<Destination>, Problem> {
        self.start_for_first_listing().await?;
        let stored = self.stored_sessions().await?;
        let stored = stored.into_iter().map(|session| (session.id, session.title, session.directory, session.used_at));
        let state = self.publish();
        let open = state.sessions.iter().filter(|session| session.parent.is_none() && session.source > Source::Log);
        let open = open.filter_map(|one| Some((one.id.clone(), one.title.clone(), one.directory.clone()?, one.since)));

        let mut seen = HashSet::new();
        let mut all: Vec<_> = (stored.chain(open))
            .filter(|(id, ..)| seen.insert(id.clone()))
            .map(|(id, title, directory, at)| Destination { target: Target::Session { id }, title, directory, at })
            .collect();
        let mut used = HashMap::<PathBuf, Millis>::new();
        let of_sessions = all.iter().map(|session| (session.at, session.directory.clone()));
        let open = state.projects.iter().map(|project| (0, project.directory.clone()));
        for (at, project) in of_sessions.chain(self.prompt_store().list(PROJECTS)?).chain(open) {
            used.entry(project).and_modify(|latest| *latest = at.max(*latest)).or_insert(at);
        }
        tokio::task::block_in_place(|| used.retain(|project, _| self.folder(project).is_ok()));
        all.retain(|session| used.contains_key(&session.directory));

        let mut projects = Vec::from_iter(used);
        projects.sort_by_key(|(project, at)| (Reverse(*at), project.clone()));
        for (directory, at) in projects.into_iter().take(MOST_PROJECTS) {
            let there = || directory.clone();
            let worktree = checkout_around(&directory).map(|_| Target::NewWorktree { directory: there() });
            let targets = [Target::QuickSession { directory: there() }, Target::NewSession { directory: there() }];
            let targets = targets.into_iter().chain(worktree);
            all.extend(targets.map(|target| Destination { target, title: String::new(), directory: there(), at }));
        }
        all.sort_by_key(|destination| Reverse(destination.at));
        Ok(all)
    }

    pub(super) async fn outlook(self: &Arc<Self>, target: Target) -> Result<Outlook, Problem> {
        let (session, directory) = match &target {
            Target::Session { id } => {
                let session =
                    self.glance(id).await.ok_or_else(|| wording::refusal(Refusal::UnknownSession(id.to_string())))?;
                (Some(session.clone()), session.directory)
            }
            Target::QuickSession { directory } => {
                let directory = self.folder(directory)?;
                (if let Some(id) = self.quick_session(&directory) { self.glance(&id).await } else { None }, directory)
            }
            Target::NewSession { directory } | Target::NewWorktree { directory } => (None, self.folder(directory)?),
        };
        let (is_served, on_screen) = {
            let core = &self.lock().core;
            let is_owned = session.as_ref().is_some_and(|session| core.prompt_route(&session.id).is_ok());
            let is_open = !matches!(target, Target::NewWorktree { .. }) && core.new_session_route(&directory).is_ok();
            let on_screen = session.as_ref().is_some_and(|session| core.showing(&session.id).is_some());
            (is_owned || is_open || core.shared_service().is_some(), on_screen)
        };
        let starts_opencode = !is_served && self.prompts.starter.running().is_none();
        let must_choose = starts_opencode && session.is_none();
        let responder = session.as_ref().map_or_else(|| self.default_responder(), |session| self.responder_of(session));
        Ok(Outlook {
            instructions: self.instructions(&[&directory]),
            choose_from: if must_choose { self.finding().await.choices() } else { Vec::new() },
            undo_pending: session.as_ref().is_some_and(|session| session.undo_pending),
            title: session.as_ref().map(|session| session.title.clone()).unwrap_or_default(),
            session: session.map(|session| session.id),
            agent: responder.agent,
            model: responder.model,
            directory,
            on_screen,
            starts_opencode,
        })
    }

    /// The session as it is, or as it was last seen if no opencode can tell now. `None` if it is gone.
    async fn glance(&self, id: &SessionId) -> Option<SessionRecord> {
        match timeout(GLANCE, self.peek(id)).await {
            Ok(Ok(Some((_, session)))) => Some(session),
            Ok(Ok(None)) => {
                let readers = self.readers().await;
                self.recollect(id).filter(|known| readers.iter().all(|reader| reader.major() != known.major))
            }
            _ => self.recollect(id),
        }
    }

    /// The standing ones, and then those of each folder that holds one of these or the repository of one.
    pub fn instructions(&self, folders: &[&Path]) -> String {
        let inner = self.lock();
        let repositories = folders.iter().filter_map(|folder| Some(&*inner.checkouts.get(*folder)?.repository));
        let covered: Vec<_> = folders.iter().copied().chain(repositories).collect();
        let settings = &inner.settings.prompt;
        let own =
            settings.projects.iter().filter(|(project, _)| covered.iter().any(|folder| folder.starts_with(project)));
        paragraphs([&settings.instructions].into_iter().chain(own.map(|(_, text)| text)).map(|text| text.trim()))
    }

    pub(super) async fn refresh_quick(self: &Arc<Self>, directory: &Path) -> Result<Target, Problem> {
        let directory = self.folder(directory)?;
        let _only_one = self.prompts.lock(format!("quick {}", shown(&directory))).await;
        let old = self.quick_session(&directory);
        if let Some(old) = &old {
            self.forget_queued(old)?;
            self.abort(old).await.or_else(|problem| if is_lost(&problem) { Ok(()) } else { Err(problem) })?;
        }
        let (host, session) = self.create_session(&directory, Default::default(), &session_mark(), false).await?;
        self.prompt_store().put(QUICK, &directory.to_string_lossy(), &session.id)?;
        self.step(Input::Prompting(session.id.clone()));
        let showing_old = old.and_then(|old| self.lock().core.showing(&old).cloned());
        self.show_in(showing_old.or(host.terminal).as_ref(), &session.id);
        Ok(Target::Session { id: session.id })
    }

    pub(super) async fn resume_command(self: &Arc<Self>, id: &SessionId) -> Result<String, Problem> {
        let session = if let Some(session) = self.glance(id).await { session } else { self.look_up(id).await?.1 };
        let finding = self.finding().await;
        let program = finding.program_for(Some(session.major)).ok().map(|program| &*program.path);
        let is_on_path = finding.chosen.is_none() && finding.programs.len() == 1;
        let program = program.and_then(|path| if is_on_path { path.file_stem().map(Path::new) } else { Some(path) });
        let words = [program.map_or("opencode".to_owned(), shown), shown(&session.directory)];
        let quoted = words.map(|word| match cfg!(windows) {
            true if word.contains(|c: char| !c.is_alphanumeric() && !r"\/:._-".contains(c)) => format!("\"{word}\""),
            true => word,
            false => shell_words::quote(&word).into_owned(),
        });
        Ok(format!("{} --session {}", quoted.join(" "), session.id))
    }
}
