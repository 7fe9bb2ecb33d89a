//! Keeping the journal within its limits.

use std::collections::HashSet;

use loopbell_model::Millis;
use rusqlite::params;

use super::Journal;
use crate::error::Result;
use crate::store::Seq;

const DAY: Millis = 24 * 60 * 60 * 1000;
/// How long a captured copy waits for its edit to end, if some edit or other is under way all that time.
const HOLD: Millis = 30 * DAY;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub max_age_days: u32,
    /// For the copies that history needs. Those held for edits under way come on top.
    pub max_bytes: u64,
}

impl Journal {
    /// Forgets the oldest history until the rest fits, and gives the room back to the disk.
    pub fn prune(&mut self, limits: Limits, now: Millis) -> Result<()> {
        self.limits = Some(limits);
        let store = &self.history.store;
        store.growth.set(0);
        let ago = |span: Millis| now.saturating_sub(span).cast_signed();
        store.transaction(|| {
            store.execute(
                "DELETE FROM entries WHERE kind NOT IN ('intent', 'trial') AND (at < ?1 OR seq <= ?2)",
                params![ago(Millis::from(limits.max_age_days) * DAY), self.newest_that_overflows(limits.max_bytes)?],
            )?;
            store.execute("UPDATE holds SET since = ?1 WHERE since IS NULL", [ago(0)])?;
            store.execute("DELETE FROM holds WHERE count = 0 OR since < ?1", [ago(HOLD)])?;
            store.execute(
                "DELETE FROM blobs WHERE hash IN (SELECT hash FROM blobs EXCEPT SELECT hash FROM holds
                 EXCEPT SELECT before_blob FROM steps EXCEPT SELECT after_blob FROM steps)",
                [],
            )
        })?;
        // These two do their work as their rows are read.
        store.rows("PRAGMA incremental_vacuum", [], |_| Ok(()))?;
        store.rows("PRAGMA wal_checkpoint(TRUNCATE)", [], |_| Ok(()))?;
        Ok(())
    }

    /// Lets go of all captured copies, for when no edit is under way. Those of rejected edits would otherwise stay.
    pub fn release_captures(&mut self, now: Millis) -> Result<()> {
        self.surroundings.clear();
        self.history.store.execute("DELETE FROM holds", [])?;
        self.prune_if_grown(now)
    }

    /// A burst of large edits must not outgrow the limit while the next regular prune is far off.
    pub(super) fn prune_if_grown(&mut self, now: Millis) -> Result<()> {
        match self.limits {
            Some(limits) if self.history.store.growth.get() > limits.max_bytes / 8 => self.prune(limits, now),
            _ => Ok(()),
        }
    }

    fn newest_that_overflows(&self, max_bytes: u64) -> Result<Option<Seq>> {
        let sql = "SELECT entry, hash, length(bytes) FROM steps JOIN blobs ON hash IN (before_blob, after_blob)
                   ORDER BY entry DESC";
        let copies: Vec<(Seq, String, u32)> = self.history.store.rows(sql, [], |row| row.try_into())?;
        let (mut counted, mut total) = (HashSet::new(), 0);
        Ok(copies.into_iter().find_map(|(entry, hash, size)| {
            total += if counted.insert(hash) { u64::from(size) } else { 0 };
            (total > max_bytes).then_some(entry)
        }))
    }
}
