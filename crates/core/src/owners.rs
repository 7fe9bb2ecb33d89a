//! The opencode processes and terminals that are connected now.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use loopbell_model::*;

use crate::sessions::Holder;

const RELOAD_LIMIT: Millis = 15_000;

#[derive(Default)]
pub struct Owners {
    entries: BTreeMap<OwnerId, Entry>,
    /// Directories whose terminal was closed. The shared service keeps them loaded long after.
    left: BTreeSet<PathBuf>,
    /// Owners that were told to reload, until their process is back with the same directory.
    reloading: Vec<Reload>,
}

struct Reload {
    owner: OwnerId,
    process: Option<u32>,
    directories: BTreeSet<PathBuf>,
    given_up_at: Millis,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Link {
    Syncing,
    Synced,
    Lost,
}

/// What tmux last said of a terminal.
#[derive(Clone, Copy, Default)]
pub enum Look {
    #[default]
    Never,
    Pending,
    Seen {
        at: Millis,
        in_view: bool,
    },
}

pub struct Entry {
    pub about: Owner,
    pub directories: BTreeSet<PathBuf>,
    pub screen: Option<Screen>,
    /// The on-screen session that an owner has been asked to describe.
    pub described: Option<(OwnerId, SessionId)>,
    loosened: bool,
    pub link: Link,
    /// It may hold asks that it has not reported.
    pub asks_unlisted: bool,
    pub look: Look,
}

impl Entry {
    pub fn takes_prompts(&self) -> bool {
        self.about.serves != Serves::Nobody && self.link != Link::Lost
    }
}

impl Owners {
    pub fn get(&self, id: &OwnerId) -> Option<&Entry> {
        self.entries.get(id)
    }

    pub fn get_mut(&mut self, id: &OwnerId) -> Option<&mut Entry> {
        self.entries.get_mut(id)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&OwnerId, &Entry)> {
        self.entries.iter()
    }

    pub fn screens(&self) -> impl Iterator<Item = (&OwnerId, &Screen)> {
        self.iter()
            .filter(|(_, entry)| entry.link != Link::Lost)
            .filter_map(|(id, entry)| Some((id, entry.screen.as_ref()?)))
    }

    pub fn holder(&self, id: &OwnerId) -> Holder {
        Holder { owner: id.clone(), process: self.get(id).and_then(|entry| entry.about.process) }
    }

    pub fn connect(&mut self, id: OwnerId, about: Owner) {
        let directories = BTreeSet::new();
        self.entries.insert(
            id,
            Entry {
                about,
                directories,
                screen: None,
                described: None,
                loosened: false,
                link: Link::Syncing,
                asks_unlisted: false,
                look: Look::Never,
            },
        );
    }

    /// Gives what the owner had on screen, if it was a terminal.
    pub fn disconnect(&mut self, id: &OwnerId) -> Option<Screen> {
        let screen = self.entries.remove(id)?.screen?;
        if screen.shared {
            self.left.insert(screen.directory.clone());
        }
        Some(screen)
    }

    pub fn open(&mut self, id: &OwnerId, directory: PathBuf) {
        self.left.remove(&directory);

        if let Some(entry) = self.get_mut(id) {
            entry.directories.insert(directory);
        }
    }

    pub fn close(&mut self, id: &OwnerId, directory: &Path) {
        self.left.remove(directory);
        if let Some(entry) = self.get_mut(id) {
            entry.directories.remove(directory);
        }
    }

    /// A terminal that died or was cut off was not closed by the user.
    pub fn forget_screen(&mut self, id: &OwnerId) {
        if let Some(screen) = self.get_mut(id).and_then(|entry| entry.screen.as_mut()) {
            (screen.session, screen.shared) = (None, false);
        }
    }

    pub fn was_left(&self, directory: &Path) -> bool {
        self.left.contains(directory)
    }

    pub fn view(&mut self, id: &OwnerId, screen: Screen) {
        self.left.remove(&screen.directory);
        if let Some(entry) = self.get_mut(id) {
            (entry.screen, entry.look) = (Some(screen), Look::Never);
        }
    }

    /// Many terminals report no focus, so a prompt counts as use of the terminal that shows its session.
    pub fn prompted(&mut self, now: Millis, session: &SessionId) {
        let screens = self.entries.values_mut().filter_map(|entry| entry.screen.as_mut());
        screens.filter(|screen| screen.session.as_ref() == Some(session)).for_each(|screen| screen.active_at = now);
    }

    /// The process that runs a terminal's sessions.
    pub fn behind(&self, terminal: &OwnerId) -> Option<&OwnerId> {
        let Entry { about, screen: Some(screen), .. } = self.get(terminal)? else { return None };
        let serving = |serves: Serves| {
            let fits = |entry: &Entry| serves == Serves::Everyone || entry.directories.contains(&screen.directory);
            self.iter()
                .find(|(_, entry)| entry.about.serves == serves && entry.takes_prompts() && fits(entry))
                .map(|(id, _)| id)
        };
        if screen.shared {
            return serving(Serves::Everyone);
        }
        serving(Serves::Terminal(about.process?)).or_else(|| serving(Serves::Clients))
    }

    pub fn set_link(&mut self, id: &OwnerId, link: Link) {
        let Some(entry) = self.entries.get_mut(id) else { return };
        entry.link = link;
        if link == Link::Synced {
            self.reloading
                .retain(|reload| reload.process != entry.about.process || reload.directories != entry.directories);
        }
    }

    /// Each lost owner that has come back, with its new id.
    pub fn returned(&self) -> Vec<(OwnerId, OwnerId)> {
        let with = |link| self.iter().filter(move |(_, entry)| entry.link == link);
        let successor = |(lost, old): (&OwnerId, &Entry)| {
            let (new, _) = with(Link::Synced).find(|(_, new)| new.about.place == old.about.place)?;
            Some((lost.clone(), new.clone()))
        };
        with(Link::Lost).filter_map(successor).collect()
    }

    pub fn loosen(&mut self, id: &OwnerId) {
        if let Some(entry) = self.get_mut(id) {
            entry.loosened = true;
        }
    }

    /// Owners whose rules are not the ones that the user has chosen.
    pub fn outdated<'a>(&'a self, wanted: &'a AskFirst) -> impl Iterator<Item = &'a OwnerId> {
        let outdated = |entry: &Entry| {
            entry.about.ask_first.is_some_and(|applied| {
                (applied && entry.loosened) || entry.directories.iter().any(|folder| wanted.covers(folder) != applied)
            })
        };
        let is_reloading = |id: &OwnerId| self.reloading.iter().any(|reload| reload.owner == *id);
        self.iter()
            .filter(move |(id, entry)| entry.link == Link::Synced && outdated(entry) && !is_reloading(id))
            .map(|(id, _)| id)
    }

    /// Each directory that should ask before edits, with an owner there that started without that rule.
    pub fn not_asking<'a>(&'a self, wanted: &'a AskFirst) -> impl Iterator<Item = (&'a OwnerId, &'a PathBuf)> {
        let without = self.iter().filter(|(_, entry)| entry.about.ask_first == Some(false));
        let places = without.flat_map(|(id, entry)| entry.directories.iter().map(move |folder| (id, folder)));
        places.filter(|(_, folder)| wanted.covers(folder))
    }

    pub fn begin_reload(&mut self, now: Millis, id: &OwnerId) {
        if let Some(entry) = self.get(id) {
            let (process, directories) = (entry.about.process, entry.directories.clone());
            self.reloading.push(Reload { owner: id.clone(), process, directories, given_up_at: now + RELOAD_LIMIT });
        }
    }

    /// An owner that starts a turn has skipped its reload.
    pub fn cancel_reload(&mut self, id: &OwnerId) {
        self.reloading.retain(|reload| reload.owner != *id);
    }

    pub fn give_up_reloads(&mut self, now: Millis) {
        self.reloading.retain(|reload| reload.given_up_at > now);
    }

    pub fn reloading_folders(&self) -> impl Iterator<Item = &PathBuf> {
        self.reloading.iter().flat_map(|reload| &reload.directories)
    }

    pub fn reload_deadline(&self) -> Option<Millis> {
        self.reloading.iter().map(|reload| reload.given_up_at).min()
    }
}
