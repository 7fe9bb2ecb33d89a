//! Finds a file that was moved after it was edited.

use std::path::{Path, PathBuf};

use loopbell_model::Stored;
use rusqlite::params;

use super::History;
use crate::error::Result;
use crate::moves;
use crate::store::{Seq, Step};

impl History {
    /// Where the moves that were recorded after `entry` have taken the file. It is `path` if it was deleted.
    pub(super) fn follow(&self, path: &Path, mut entry: Seq, is_absent: impl Fn(&Path) -> bool) -> Result<PathBuf> {
        let mut place = path.to_owned();
        while is_absent(&place) {
            let Some(next) = self.last_move(&place, entry)? else { return Ok(path.into()) };
            (place, entry) = next;
        }
        Ok(place)
    }

    fn last_move(&self, path: &Path, after: Seq) -> Result<Option<(PathBuf, Seq)>> {
        let sql = "SELECT entry FROM steps WHERE entry > ?1 AND path = ?2 AND after_blob IS NULL
                   ORDER BY entry DESC LIMIT 1";
        let Some(entry) = self.store.rows(sql, params![after, path.to_string_lossy()], |row| row.get(0))?.pop() else {
            return Ok(None);
        };
        let may_be_moved = |step: &&Step| step.is_recorded() && (step.path == path || step.before == Stored::Absent);
        let steps = self.store.steps(entry)?;
        let files = steps.iter().filter(may_be_moved).map(|step| self.store.load_step(step));
        let files = files.collect::<Result<Vec<_>>>()?;
        let sides: Vec<_> = files.iter().map(|file| (file.old.bytes(), file.new.bytes())).collect();
        Ok(moves::find(&sides).first().map(|(_, target)| (files[*target].path.clone(), entry)))
    }
}
