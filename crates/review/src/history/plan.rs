//! Works out a rollback or a redo, and writes nothing.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::PathBuf;

use loopbell_model::{ChangeId, ChangeState, Conflict, Gap, Resolution, RollbackId, RollbackScope, SessionId};

use super::{History, covers, marks_on, state};
use crate::disk::Found;
use crate::error::{Error, Result};
use crate::hunks::Hunks;
use crate::lines;
use crate::revert::Revert;
use crate::store::{Kind, Mark, Seq, Step};
use crate::writer::Rewrite;

#[derive(Debug)]
pub enum Planned {
    Ready(Plan),
    /// Those that the resolutions leave open.
    Conflicts(Vec<Conflict>),
}

/// For [`Journal::carry_out`](crate::Journal::carry_out), which refuses it if its files have changed meanwhile.
#[derive(Debug)]
pub struct Plan {
    /// Files in the scope that changed while a shell command ran, and are left alone.
    pub left: Vec<PathBuf>,
    pub gaps: Vec<Gap>,
    /// The files to be written, by the session whose work is concerned.
    pub touched: BTreeMap<SessionId, Vec<Touched>>,
    pub(crate) kind: Kind,
    pub(crate) files: Vec<Rewrite>,
    /// What is taken back, newest first.
    pub(crate) steps: Vec<Step>,
    pub(crate) marks: Vec<Mark>,
    pub(crate) undoes: Option<Seq>,
    /// The last rollback or redo that this plan knows of.
    pub(crate) follows: Option<Seq>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Touched {
    pub path: PathBuf,
    pub removed: bool,
    /// If only some hunks are concerned: where each difference starts in the file as it will be, from 1.
    pub lines: Vec<usize>,
}

impl Plan {
    /// The files to be written or removed.
    pub fn paths(&self) -> Vec<PathBuf> {
        self.files.iter().map(|file| file.path.clone()).collect()
    }

    /// Whether it puts an agent's work back, and does not take it out.
    pub fn is_redo(&self) -> bool {
        self.kind == Kind::Redo
    }
}

impl History {
    pub fn plan_rollback(&self, scope: &RollbackScope, resolutions: &[Resolution]) -> Result<Planned> {
        let mut plan = self.blank(Kind::Rollback)?;
        let selection = self.select(scope)?;
        let mut revert = Revert::default();
        for (entry, parts) in &selection.picks {
            let undone = self.store.undone(entry.seq)?;
            let mut work = Vec::new();
            for (index, step) in self.store.steps(entry.seq)?.into_iter().enumerate() {
                let undone = marks_on(&undone, index);
                let Some(chosen) = parts.as_ref().map_or(Some(&None), |parts| parts.get(&index)) else { continue };
                if state(undone) != ChangeState::RolledBack {
                    let (mut file, hunks, of) = narrowed(self.store.load_step(&step)?, undone, chosen.as_ref());
                    if file.old != Found::Absent && file.new != Found::Absent {
                        file.path = self.follow(&file.path, entry.seq, |path| revert.is_absent(path))?;
                    }
                    let mark =
                        |hunk| Mark { entry: entry.seq, file: index as u32, hunk: hunk as u32, hunks: of as u32 };
                    plan.marks.extend(hunks.into_iter().map(mark));
                    plan.steps.push(step);
                    work.push(file);
                }
            }
            revert.take_out(&work)?;
        }
        if plan.marks.is_empty() {
            return Err(match selection.left.into_iter().next() {
                Some((change, _)) => Error::OnlyShell(change),
                None if selection.picks.is_empty() && !selection.gaps.is_empty() => Error::OnlyGaps,
                None => Error::NothingToRollBack,
            });
        }
        let left: BTreeSet<_> = selection.left.into_iter().flat_map(|(_, paths)| paths).collect();
        self.settled(Plan { left: left.into_iter().collect(), gaps: selection.gaps, ..plan }, revert, resolutions)
    }

    /// Undoes a rollback or a redo, under the same rules. By default it is the last rollback that still stands.
    pub fn plan_redo(&self, id: Option<&RollbackId>, resolutions: &[Resolution]) -> Result<Planned> {
        let blank = self.blank(Kind::Redo)?;
        let entry = match id {
            Some(RollbackId(id)) => {
                self.by_name("kind IN ('rollback', 'redo')", id)?.ok_or_else(|| Error::UnknownRollback(id.clone()))?
            }
            None => self
                .store
                .entries("kind = 'rollback' ORDER BY seq DESC LIMIT 1", [])?
                .pop()
                .ok_or(Error::NothingToRedo)?,
        };
        let (steps, marks) = (self.store.steps(entry.seq)?, self.store.marks_of(entry.seq)?);
        if entry.kind == Kind::Redo {
            self.require_applied(&marks)?;
        }
        let mut revert = Revert::default();
        revert.take_out(&steps.iter().map(|step| self.store.load_step(step)).collect::<Result<Vec<_>>>()?)?;
        let kind = if entry.kind == Kind::Redo { Kind::Rollback } else { Kind::Redo };
        self.settled(Plan { kind, steps, marks, undoes: Some(entry.seq), ..blank }, revert, resolutions)
    }

    fn require_applied(&self, marks: &[Mark]) -> Result<()> {
        for marks in marks.chunk_by(|a, b| a.entry == b.entry) {
            let undone = self.store.undone(marks[0].entry)?;
            let is_taken = |mark: &Mark| {
                let others = marks_on(&undone, mark.file as usize);
                covers(others, mark.hunk as usize) || (mark.hunks == 1 && !others.is_empty())
            };
            if marks.iter().any(is_taken)
                && let Some(change) = self.store.entries("seq = ?1", [marks[0].entry])?.pop()
            {
                return Err(Error::AlreadyRolledBack(ChangeId(change.name)));
            }
        }
        Ok(())
    }

    fn blank(&self, kind: Kind) -> Result<Plan> {
        let (left, gaps, touched, files, steps, marks) = Default::default();
        Ok(Plan { left, gaps, touched, kind, files, steps, marks, undoes: None, follows: self.store.last_rewrite()? })
    }

    fn settled(&self, mut plan: Plan, revert: Revert, resolutions: &[Resolution]) -> Result<Planned> {
        plan.files = match revert.settle(resolutions) {
            Ok(files) => files,
            Err(conflicts) => return Ok(Planned::Conflicts(conflicts)),
        };
        // By session and path, whether only a part of the work is concerned.
        let mut concerned = BTreeMap::new();
        for marks in plan.marks.chunk_by(|a, b| a.entry == b.entry) {
            let Some(change) = self.store.entries("seq = ?1", [marks[0].entry])?.pop() else { continue };
            for (index, step) in self.store.steps(change.seq)?.into_iter().enumerate() {
                let state = state(marks_on(marks, index));
                if state != ChangeState::Applied {
                    let in_part = concerned.entry((change.origin.session.clone(), step.path)).or_insert(false);
                    *in_part |= state == ChangeState::PartlyRolledBack;
                }
            }
        }
        let files: HashMap<_, _> = plan.files.iter().map(|file| (&file.path, file)).collect();
        let named: HashSet<_> = concerned.keys().map(|(_, path)| path).collect();
        // Files that have been moved since go by a name that no change has.
        let mut renamed: Vec<_> = plan.files.iter().filter(|file| !named.contains(&file.path)).collect();
        for ((session, path), in_part) in &concerned {
            for file in files.get(path).map_or_else(|| std::mem::take(&mut renamed), |file| vec![*file]) {
                let lines = if *in_part { first_lines(file) } else { Vec::new() };
                let touched = Touched { path: file.path.clone(), removed: file.new == Found::Absent, lines };
                plan.touched.entry(session.clone()).or_default().push(touched);
            }
        }
        Ok(Planned::Ready(plan))
    }
}

/// Cuts a file's work down to the `chosen` hunks that are not `undone`. It also gives those, and how many there are.
fn narrowed(file: Rewrite, undone: &[Mark], chosen: Option<&BTreeSet<usize>>) -> (Rewrite, Vec<usize>, usize) {
    if undone.is_empty() && chosen.is_none() {
        return (file, vec![0], 1);
    }
    let hunks = Hunks::exact(file.old.bytes(), file.new.bytes());
    let is_applied = |hunk| !covers(undone, hunk);
    let goes = |hunk| is_applied(hunk) && chosen.is_none_or(|chosen| chosen.contains(&hunk));
    let stays = |hunk| is_applied(hunk) && !goes(hunk);
    let version = |bytes: Option<Vec<u8>>, like: &Found| match (bytes, like.mode()) {
        (Some(bytes), Some(mode)) => Found::File { bytes, mode },
        _ => Found::Absent,
    };
    // The old mode returns with the last hunk.
    let mode_from = if (0..hunks.count()).any(stays) { &file.new } else { &file.old };
    let (old, new) = (version(hunks.with(stays), mode_from), version(hunks.with(is_applied), &file.new));
    (
        Rewrite { path: file.path.clone(), old, new },
        (0..hunks.count()).filter(|hunk| goes(*hunk)).collect(),
        hunks.count(),
    )
}

fn first_lines(file: &Rewrite) -> Vec<usize> {
    let [old, new] = [&file.old, &file.new].map(|side| lines::split(side.bytes().unwrap_or_default()));
    lines::edits(&old, &new).iter().map(|edit| edit.new.start + 1).collect()
}
