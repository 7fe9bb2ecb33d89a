//! Edits that the user makes to opencode's own files. They can be undone, but are never shown as a diff, since
//! those files hold keys.

use std::path::{Path, PathBuf};

use loopbell_model::Millis;

use super::Journal;
use crate::disk::{self, Found};
use crate::error::{Error, Result};
use crate::revert::Revert;
use crate::store::{Kind, Step};
use crate::writer::{self, Arrivals, Rewrite};
use crate::{FileWrite, proposal};

const PRIVATE: u32 = 0o600;
const MOST_LISTED: u32 = 200;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LabelledEdit {
    pub id: String,
    pub at: Millis,
    /// Whatever the caller has said of it.
    pub label: String,
}

impl Journal {
    /// Writes one file, and gives the id by which that is undone. A new file that `is_private` is its owner's alone.
    pub fn edit_config(&mut self, write: FileWrite, is_private: bool, label: &str, now: Millis) -> Result<String> {
        let removes_link = write.bytes.is_none() && write.path.is_symlink() && write.path.is_dir();
        let mut files = if removes_link { vec![unlinking(&write.path)] } else { proposal::rewrites(&[write])? };
        for file in files.iter_mut().filter(|file| is_private && file.old == Found::Absent) {
            if let Found::File { mode, .. } = &mut file.new {
                *mode = PRIVATE;
            }
        }
        writer::write(&self.store, now, &files, &Arrivals::new(), |steps| self.add_labelled(label, now, steps))
    }

    /// Takes an edit out again, in an edit of its own. Later work in the file stays, if the result `is_sound`.
    pub fn undo_config(
        &mut self,
        id: &str,
        is_sound: impl Fn(&[u8]) -> bool,
        label: &str,
        now: Millis,
    ) -> Result<String> {
        let edit = self.store.named(Kind::Config, id)?.ok_or_else(|| Error::Unknown(id.to_owned()))?;
        let made = self.store.steps(edit.seq)?;
        let work = made.iter().map(|step| self.store.load_step(step)).collect::<Result<Vec<_>>>()?;
        let mut revert = Revert::default();
        revert.take_out(&work)?;
        let (has_clash, files) = (revert.has_clash(), revert.keeping_later_work());
        let is_broken = |file: &Rewrite| {
            work.iter().all(|done| !done.old.is_like(&file.new)) && file.new.bytes().is_some_and(|new| !is_sound(new))
        };
        if has_clash || files.iter().any(is_broken) {
            return Err(Error::Changed(made.first().map_or_else(PathBuf::new, |step| step.path.clone())));
        }
        let undo = writer::write(&self.store, now, &files, &writer::returning(&made), |steps| {
            self.store.execute("UPDATE entries SET kind = 'spent' WHERE seq = ?1", [edit.seq])?;
            self.add_labelled(label, now, steps)
        })?;
        writer::remove_made_folders(&made);
        Ok(undo)
    }

    /// Those that have not been undone, newest first.
    pub fn config_edits(&self) -> Result<Vec<LabelledEdit>> {
        let entries = self.store.entries("kind = 'config' ORDER BY seq DESC LIMIT ?1", [MOST_LISTED])?;
        Ok(entries.into_iter().map(|it| LabelledEdit { id: it.name, at: it.at, label: it.origin.title }).collect())
    }

    fn add_labelled(&self, label: &str, now: Millis, steps: &[Step]) -> Result<String> {
        let (entry, id) = self.store.add_entry(Kind::Config, None, now, steps)?;
        self.store.execute("UPDATE entries SET title = ?2 WHERE seq = ?1", rusqlite::params![entry, label])?;
        Ok(id)
    }
}

fn unlinking(link: &Path) -> Rewrite {
    let path = disk::resolve_folder(link);
    Rewrite { old: disk::read(&path), new: Found::Absent, path }
}
