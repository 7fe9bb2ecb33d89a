//! Seeded histories of agent edits, user edits, rollbacks and redos, checked against the oracle.
//! `TEST_HISTORIES` says how many, and `TEST_FIRST_SEED` where to start.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use loopbell_model::{ChangeId, ChangeState, DiffContent, Resolution, RollbackId, RollbackScope, SessionId, Side};
use loopbell_review::{Error, Journal, Limits, Planned, Result};

use crate::oracle::{File, Lines, STYLES, Version, mentioned};
use crate::{Bench, carry_out, choose, files_in};

const NAMES: [&str; 3] = ["-rf $x", "深/é 5%.md", "深/er/.b"];
/// Stands for a file's existence among the lines that a change flipped.
const EXISTENCE: u32 = 0;

type Tree = [Version; NAMES.len()];
/// By change and file, some of the lines that the change added or removed.
type Parts = BTreeMap<(usize, usize), Lines>;

struct Recorded {
    id: ChangeId,
    session: SessionId,
    turn: u64,
    before: Tree,
    after: Tree,
}

struct Story<'a> {
    bench: &'a mut Bench,
    counts: &'a mut BTreeMap<&'static str, u64>,
    rng: Rng,
    seed: u64,
    files: [File; NAMES.len()],
    last_line: u32,
    now: Tree,
    changes: Vec<Recorded>,
    undone: Parts,
    rollbacks: Vec<(RollbackId, Parts, Tree, Tree)>,
}

#[test]
fn no_byte_is_lost_and_every_clean_rollback_matches_the_oracle() {
    let number = |name, default| std::env::var(name).map_or(default, |text| text.parse().unwrap());
    let (first, count): (u64, u64) = (number("TEST_FIRST_SEED", 0), number("TEST_HISTORIES", 300));
    let (mut bench, mut counts) = (Bench::in_memory(), BTreeMap::new());
    for seed in first..first + count {
        let mut rng = Rng::with_seed(seed);
        let files = NAMES.map(|_| File { style: rng.choice(STYLES).unwrap(), order: Vec::new() });
        let (now, changes, undone, rollbacks) = Default::default();
        let (bench, counts) = (&mut bench, &mut counts);
        Story { bench, counts, rng, seed, files, last_line: EXISTENCE, now, changes, undone, rollbacks }.play();
        if seed % 16 == 0 {
            bench.journal.prune(Limits { max_age_days: 0, max_bytes: u64::MAX }, 1_000).unwrap();
        }
    }
    eprintln!("{count} histories: {counts:?}");
    assert!(count < 100 || counts.len() == 4, "the histories must reach every outcome");
}

fn flipped(before: &Version, after: &Version) -> Lines {
    match (before, after) {
        (Some(before), Some(after)) => before ^ after,
        _ => (before != after).then_some(EXISTENCE).into_iter().collect(),
    }
}

impl Story<'_> {
    fn play(mut self) {
        for file in 0..NAMES.len() {
            self.now[file] = self.rng.choice([true, true, true, false]).unwrap().then(Lines::new);
            self.add_lines(file, 0, 48);
            self.save(file);
        }
        for step in 0..self.rng.u64(4..20) {
            match self.rng.u8(..10) {
                0..4 => self.agent_edits(step / 4),
                4..6 => {
                    let file = self.rng.usize(..NAMES.len());
                    self.alter(file);
                    self.save(file);
                }
                6..9 => self.roll_back(),
                _ => self.redo(),
            }
        }
        self.check_files();
        for listed in self.bench.journal.changes(None, Some(&format!("{}:", self.seed)), None).unwrap() {
            let change = self.changes.iter().position(|change| change.id == listed.id).unwrap();
            let is_whole = (0..NAMES.len()).all(|file| self.undone.get(&(change, file)).is_none_or(Lines::is_empty));
            let expected = (is_whole, self.applied([change]).is_empty());
            assert_eq!((listed.state == ChangeState::Applied, listed.state == ChangeState::RolledBack), expected);
        }
    }

    fn add_lines(&mut self, file: usize, at: usize, most: usize) {
        for _ in 0..self.rng.usize(..=most) {
            self.last_line += 1;
            self.files[file].order.insert(at, self.last_line);
            self.now[file].iter_mut().for_each(|lines| _ = lines.insert(self.last_line));
        }
    }

    fn alter(&mut self, file: usize) {
        if self.now[file].is_none() || self.rng.u8(..25) == 0 {
            self.now[file] = self.now[file].is_none().then(Lines::new);
            return self.add_lines(file, 0, 12);
        }
        for _ in 0..self.rng.u8(1..4) {
            let at = self.rng.usize(..=self.files[file].order.len());
            let removed = self.files[file].order[at..].iter().take(self.rng.usize(..3));
            removed.for_each(|line| _ = self.now[file].as_mut().unwrap().remove(line));
            self.add_lines(file, at, 2);
        }
    }

    fn save(&self, file: usize) {
        self.bench.put(NAMES[file], self.files[file].bytes(&self.now[file]).as_deref());
    }

    #[track_caller]
    fn check_files(&self) {
        let expected = (0..NAMES.len())
            .filter_map(|file| Some((self.bench.path(NAMES[file]), self.files[file].bytes(&self.now[file])?)));
        let readable = |(path, bytes): (_, Vec<u8>)| (path, bytes.escape_ascii().to_string());
        let found: BTreeMap<_, _> = files_in(&self.bench.project).into_iter().map(readable).collect();
        assert_eq!(found, expected.map(readable).collect(), "seed {}", self.seed);
    }

    fn agent_edits(&mut self, turn: u64) {
        let before = self.now.clone();
        let files: BTreeSet<_> = (0..self.rng.u8(1..3)).map(|_| self.rng.usize(..NAMES.len())).collect();
        files.iter().for_each(|file| self.alter(*file));
        let bytes: Vec<_> = files.iter().map(|&file| (NAMES[file], self.files[file].bytes(&self.now[file]))).collect();
        let writes: Vec<_> = bytes.iter().map(|(name, bytes)| (*name, bytes.as_deref())).collect();
        let session = SessionId(format!("{}:{}", self.seed, self.rng.u8(..2)));
        let change =
            self.bench.agent_writes(&writes, |it| (it.origin.session, it.origin.turn) = (session.clone(), turn));
        assert_eq!(change.is_some(), before != self.now);
        self.changes.extend(change.map(|it| Recorded { id: it.id, session, turn, before, after: self.now.clone() }));
    }

    fn applied(&self, changes: impl IntoIterator<Item = usize>) -> Parts {
        let parts =
            changes.into_iter().flat_map(|change| (0..NAMES.len()).map(move |file| (change, file))).map(|key| {
                let all = flipped(&self.changes[key.0].before[key.1], &self.changes[key.0].after[key.1]);
                (key, &all - self.undone.get(&key).unwrap_or(&Lines::new()))
            });
        parts.filter(|(_, lines)| !lines.is_empty()).collect()
    }

    fn some_scope(&mut self) -> Option<(RollbackScope, Parts)> {
        let index = self.rng.choice(0..self.changes.len())?;
        let Recorded { id, session, turn, .. } = &self.changes[index];
        let (change, mut parts) = (id.clone(), self.applied([index]));
        let of_session = (0..self.changes.len()).filter(|other| self.changes[*other].session == *session);
        Some(match self.rng.u8(..6) {
            0 => (RollbackScope::Session { session: session.clone() }, self.applied(of_session)),
            1 => {
                let parts = self.applied(of_session.filter(|other| self.changes[*other].turn == *turn));
                (RollbackScope::Turn { session: session.clone(), turn: Some(*turn) }, parts)
            }
            2 => {
                let part = self.rng.choice(parts)?;
                (RollbackScope::Files { change, paths: vec![self.bench.path(NAMES[part.0.1])] }, [part].into())
            }
            3 | 4 => {
                let shown = self.rng.choice(self.bench.journal.diff(&change).unwrap())?;
                let hunk = self.rng.choice(&shown.hunks)?;
                parts.retain(|key, _| self.bench.path(NAMES[key.1]) == shown.path);
                if let DiffContent::Text { before, after, .. } = &shown.content {
                    let seen =
                        |text: &str, (start, count)| text.split('\n').skip(start).take(count).collect::<String>();
                    let seen: String =
                        hunk.runs.iter().map(|run| seen(before, run.before) + &seen(after, run.after)).collect();
                    let seen = mentioned(seen.as_bytes());
                    parts.values_mut().for_each(|lines| lines.retain(|line| *line == EXISTENCE || seen.contains(line)));
                    parts.retain(|_, lines| !lines.is_empty());
                }
                assert_eq!(hunk.rolled_back, parts.is_empty(), "seed {}", self.seed);
                (RollbackScope::Hunks { change, hunks: vec![hunk.number] }, parts)
            }
            _ => (RollbackScope::Changes { ids: vec![change] }, parts),
        })
    }

    fn roll_back(&mut self) {
        let Some((scope, parts)) = self.some_scope() else { return };
        if parts.is_empty() {
            let refusal = self.bench.journal.plan_rollback(&scope, &[]);
            return assert!(
                matches!(refusal, Err(Error::NothingToRollBack | Error::AlreadyRolledBack(_))),
                "{refusal:?}"
            );
        }
        let work = parts.iter().rev().map(|(key @ (change, file), lines)| {
            let Recorded { before, after, .. } = &self.changes[*change];
            let (Some(_), Some(all)) = (&before[*file], &after[*file]) else {
                return (*file, before[*file].clone(), after[*file].clone());
            };
            let written = all ^ self.undone.get(key).unwrap_or(&Lines::new());
            (*file, Some(&written ^ lines), Some(written))
        });
        let old = self.now.clone();
        if let Some(id) = self.take_out(work.collect(), |journal, choices| journal.plan_rollback(&scope, choices)) {
            parts.iter().for_each(|(key, lines)| self.undone.entry(*key).or_default().extend(lines));
            self.rollbacks.push((id, parts, old, self.now.clone()));
        }
    }

    fn redo(&mut self) {
        let Some(index) = self.rng.choice(0..self.rollbacks.len()) else { return };
        let (id, parts, old, new) = self.rollbacks.remove(index);
        let work = (0..NAMES.len())
            .filter(|&file| old[file] != new[file])
            .map(|file| (file, old[file].clone(), new[file].clone()));
        if self.take_out(work.collect(), |journal, choices| journal.plan_redo(Some(&id), choices)).is_some() {
            parts
                .iter()
                .for_each(|(key, lines)| self.undone.get_mut(key).unwrap().retain(|line| !lines.contains(line)));
        }
    }

    /// `work` has each file's two versions, newest first. Where later work touches it, the oracle does not know the
    /// result: then only what the user chose may be lost, and undoing it must give every byte back.
    fn take_out(
        &mut self,
        work: Vec<(usize, Version, Version)>,
        plan: impl Fn(&Journal, &[Resolution]) -> Result<Planned>,
    ) -> Option<RollbackId> {
        let expected = work.iter().try_fold(self.now.clone(), |mut tree, (file, before, after)| {
            tree[*file] = self.files[*file].take_out(before, after, &tree[*file])?;
            Some(tree)
        });
        let mut planned = plan(&self.bench.journal, &[]).unwrap();
        let mut outcome = if work.iter().all(|it| self.now[it.0] == it.2) { "unchanged since" } else { "merged" };
        let mut chosen_to_go = BTreeSet::new();
        if let Planned::Conflicts(conflicts) = &planned {
            assert!(expected.is_none(), "seed {}: {conflicts:#?}", self.seed);
            self.check_files();
            let choices = conflicts.iter().map(|conflict| {
                let sides =
                    (0..conflict.regions.len().max(1)).map(|_| self.rng.choice([Side::Keep, Side::Restore]).unwrap());
                let sides: Vec<_> = sides.collect();
                for (index, _) in sides.iter().enumerate().filter(|(_, side)| **side == Side::Restore) {
                    let region = conflict.regions.get(index).map(|region| region.now.clone().into_bytes());
                    chosen_to_go
                        .extend(mentioned(&region.or_else(|| std::fs::read(&conflict.path).ok()).unwrap_or_default()));
                }
                choose(conflict, &sides)
            });
            let choices: Vec<_> = choices.collect();
            (planned, outcome) = (plan(&self.bench.journal, &choices).unwrap(), "conflict");
        } else if expected.is_none() {
            outcome = "merged beside later work";
        }
        *self.counts.entry(outcome).or_default() += 1;
        let (id, _) = carry_out(&mut self.bench.journal, Ok(planned)).unwrap();
        if let Some(expected) = expected {
            self.now = expected;
            self.check_files();
            return Some(id);
        }
        let own = work
            .iter()
            .flat_map(|(_, before, after)| &after.clone().unwrap_or_default() - &before.clone().unwrap_or_default());
        chosen_to_go.extend(own);
        let left: Lines = files_in(&self.bench.project).values().flat_map(|bytes| mentioned(bytes)).collect();
        let lost: Vec<_> =
            self.now.iter().flatten().flatten().filter(|it| !left.contains(it) && !chosen_to_go.contains(it)).collect();
        assert!(lost.is_empty(), "seed {}: lost {lost:?}", self.seed);
        let undo = self.bench.journal.plan_redo(Some(&id), &[]);
        carry_out(&mut self.bench.journal, undo).unwrap();
        self.check_files();
        None
    }
}
