//! What changed while a shell command ran, less what the journal can explain.

use std::collections::{HashMap, VecDeque};
use std::path::PathBuf;

use loopbell_model::{GapReason, Millis, Side, Snapshots};

use super::History;
use super::snapshot::{self, Difference};
use crate::disk::Found;
use crate::error::Result;
use crate::merge::merge;
use crate::store::Step;
use crate::writer::Rewrite;

#[derive(Debug, Default)]
pub struct ShellWork {
    /// Each with the outermost folder that came with it.
    pub(crate) files: Vec<(Rewrite, Option<PathBuf>)>,
    pub(crate) gap: Option<(GapReason, Vec<PathBuf>)>,
}

impl History {
    /// The slow half of [`Journal::record_shell`](crate::Journal::record_shell), for a step that ended at `until`.
    pub fn shell_work(&self, snapshots: &Snapshots, until: Millis) -> Result<ShellWork> {
        let gap = |reason, paths| Ok(ShellWork { files: Vec::new(), gap: Some((reason, paths)) });
        if snapshots.before == snapshots.after {
            return Ok(ShellWork::default());
        }
        let mut files = match snapshot::compare(snapshots) {
            Ok(Difference::Files(files)) => files,
            Ok(Difference::TooMany(some)) => return gap(GapReason::TooMany, some),
            Err(_) => return gap(GapReason::NoSnapshot, Vec::new()),
        };
        // Another session's edits and the user's rollbacks are in the trees as well.
        let sql = "+kind IN ('change', 'trial', 'rollback', 'redo', 'spent', 'config') AND cause IS NOT 'shell'
                   AND at BETWEEN ?1 AND ?2 ORDER BY seq";
        let mut known: HashMap<PathBuf, Vec<Step>> = HashMap::new();
        for entry in self.store.entries(sql, [snapshots.since.cast_signed(), until.cast_signed()])? {
            for step in self.store.steps(entry.seq)? {
                known.entry(step.path.clone()).or_default().push(step);
            }
        }
        files.retain_mut(|(file, _)| {
            let Some(steps) = known.get(&file.path) else { return true };
            // A file that is too large to record is listed once, under its edit.
            let edits = steps.iter().map(|step| self.store.load_step(step)).collect::<Result<_>>();
            edits.is_ok_and(|edits| leave_out(file, edits))
        });
        Ok(ShellWork { files, gap: None })
    }
}

/// Takes the `edits`, oldest first, out of `file`, and says whether anything is left.
fn leave_out(file: &mut Rewrite, mut edits: VecDeque<Rewrite>) -> bool {
    let modes = (file.old.mode(), file.new.mode());
    while let Some(edit) = edits.pop_front_if(|edit| edit.old.is_like(&file.old)) {
        file.old = edit.new;
    }
    while let Some(edit) = edits.pop_back_if(|edit| edit.new.is_like(&file.new)) {
        file.new = edit.old;
    }
    // The command wrote both before and after these.
    for edit in edits {
        if let (Some(old), Some(new), Found::File { bytes, .. }) = (edit.old.bytes(), edit.new.bytes(), &mut file.old)
            && let Some(merged) = merge(old, bytes, new, Side::Restore)
        {
            *bytes = merged.bytes;
        }
    }
    match (modes, &mut file.old, &mut file.new) {
        ((Some(had), Some(set)), Found::File { mode: old, .. }, Found::File { mode: new, .. }) => {
            (*old, *new) = (had, set);
            file.old != file.new
        }
        _ => !file.old.is_like(&file.new),
    }
}
