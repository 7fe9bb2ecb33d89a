//! Works out, in memory, what files become when work is taken out of them.
//!
//! Each file is followed along two tracks: on one the later work wins every clash, and on the other the rollback does.
//! Where the tracks end up differing is a conflict, so a single choice settles any number of edits.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::{Path, PathBuf};

use loopbell_model::{Conflict, Region, Resolution, Side};

use crate::disk::{self, FRESH, Found, LINK};
use crate::error::{Error, Result};
use crate::lines::{self, Edit};
use crate::merge::merge;
use crate::writer::Rewrite;
use crate::{hunks, moves};

#[derive(Default)]
pub struct Revert {
    files: BTreeMap<PathBuf, Tracks>,
}

struct Tracks {
    now: Found,
    kept: Found,
    /// `None` while there has been no clash.
    forced: Option<Found>,
    /// What was written by each piece of work whose lines clashed.
    clashes: Vec<Vec<u8>>,
    only_whole: bool,
    /// Later work has been moved here from another file, or away from here.
    carried: bool,
}

enum Clash {
    Lines,
    Whole,
}

impl Revert {
    /// Takes out the work of one entry, in which each file went from `old` to `new`. The newest entry goes first.
    pub fn take_out(&mut self, work: &[Rewrite]) -> Result<()> {
        for file in work {
            if let Entry::Vacant(slot) = self.files.entry(file.path.clone()) {
                let now = disk::read(&file.path);
                if now == Found::Unreadable {
                    return Err(Error::Unreadable(file.path.clone()));
                }
                let kept = now.clone();
                slot.insert(Tracks { now, kept, forced: None, clashes: Vec::new(), only_whole: false, carried: false });
            }
        }
        let mut moved = Vec::new();
        if work.iter().any(|file| file.old == Found::Absent && !self.files[&file.path].kept.is_like(&file.new)) {
            let sides: Vec<_> = work.iter().map(|file| (file.old.bytes(), file.new.bytes())).collect();
            for (source, target) in moves::find(&sides) {
                moved.extend(self.move_back(&work[source], &work[target]).into_iter().flat_map(|()| [source, target]));
            }
        }
        moved.sort_unstable();
        for (_, file) in work.iter().enumerate().filter(|(index, _)| moved.binary_search(index).is_err()) {
            self.files.entry(file.path.clone()).and_modify(|tracks| tracks.take_out(file));
        }
        Ok(())
    }

    /// Whether there is no such file, now that the work so far is out.
    pub fn is_absent(&self, path: &Path) -> bool {
        let on_disk = || path.symlink_metadata().is_err_and(|error| disk::is_absence(&error));
        self.files.get(path).map_or_else(on_disk, |tracks| tracks.kept == Found::Absent)
    }

    /// Takes a move back along with the later work on its target, if nothing clashes.
    fn move_back(&mut self, source: &Rewrite, target: &Rewrite) -> Option<()> {
        let (from, to) = (&self.files[&source.path], &self.files[&target.path]);
        if from.kept != Found::Absent || to.kept == Found::Absent || from.forced.is_some() || to.forced.is_some() {
            return None;
        }
        let (merged, None) = take_back(&target.new, &to.kept, &source.old, Side::Keep) else { return None };
        for (path, kept) in [(&source.path, merged), (&target.path, Found::Absent)] {
            let tracks = self.files.get_mut(path)?;
            (tracks.kept, tracks.carried) = (kept, true);
        }
        Some(())
    }

    /// The writes, or else the conflicts that `resolutions` leaves open.
    pub fn settle(self, resolutions: &[Resolution]) -> Result<Vec<Rewrite>, Vec<Conflict>> {
        let (mut rewrites, mut open) = (Vec::new(), Vec::new());
        for (path, tracks) in self.files {
            let old = tracks.now.clone();
            match tracks.settle(&path, resolutions) {
                Ok(new) => rewrites.extend((new != old).then_some(Rewrite { path, old, new })),
                Err(conflict) => open.push(conflict),
            }
        }
        if open.is_empty() { Ok(rewrites) } else { Err(open) }
    }

    /// Whether some of the work stays, because later work is on the same lines.
    pub fn has_clash(&self) -> bool {
        self.files.values().any(|tracks| tracks.forced.as_ref().is_some_and(|forced| !forced.is_like(&tracks.kept)))
    }

    /// The writes by which later work wins every clash.
    pub fn keeping_later_work(self) -> Vec<Rewrite> {
        let rewrites = self.files.into_iter().map(|(path, tracks)| Rewrite { path, old: tracks.now, new: tracks.kept });
        rewrites.filter(|file| file.old != file.new).collect()
    }
}

impl Tracks {
    fn take_out(&mut self, work: &Rewrite) {
        let (kept, mut clash) = take_back(&work.new, &self.kept, &work.old, Side::Keep);
        if clash.is_some() || self.forced.is_some() {
            let from = self.forced.as_ref().unwrap_or(&self.kept);
            let (forced, also) = take_back(&work.new, from, &work.old, Side::Restore);
            self.forced = Some(forced);
            clash = clash.or(also);
        }
        match clash {
            Some(Clash::Lines) => self.clashes.extend(work.new.bytes().map(Vec::from)),
            Some(Clash::Whole) => self.only_whole = true,
            None => {}
        }
        self.kept = kept;
    }

    fn settle(self, path: &Path, resolutions: &[Resolution]) -> Result<Found, Conflict> {
        let Some(forced) = self.forced.as_ref().filter(|forced| !forced.is_like(&self.kept)) else {
            return Ok(self.kept);
        };
        let mut seal = crate::proposal::sealed([&self.now, &self.kept, forced].map(Found::bytes));
        seal.truncate(12);
        let chosen = resolutions.iter().find(|choice| choice.path == path && choice.seal == seal);
        let sides = chosen.map_or(&[][..], |choice| &choice.sides);
        match (&self.kept, forced) {
            (Found::File { bytes, mode }, Found::File { bytes: other, .. })
                if !self.only_whole && !hunks::is_opaque(bytes) && !hunks::is_opaque(other) =>
            {
                let (kept, forced) = (lines::split(bytes), lines::split(other));
                let edits = lines::edits(&kept, &forced);
                if sides.len() != edits.len() {
                    return Err(Conflict { path: path.into(), seal, regions: self.regions(&kept, &forced, &edits) });
                }
                let restored = edits.iter().zip(sides).filter(|(_, side)| **side == Side::Restore).map(|it| it.0);
                Ok(Found::File { bytes: lines::splice(&kept, &forced, restored), mode: *mode })
            }
            _ => match sides {
                [Side::Keep] => Ok(if self.carried { self.kept } else { self.now }),
                [Side::Restore] => Ok(forced.clone()),
                _ => Err(Conflict { path: path.into(), seal, regions: Vec::new() }),
            },
        }
    }

    fn regions(&self, kept: &[&[u8]], forced: &[&[u8]], edits: &[Edit]) -> Vec<Region> {
        let text = |lines: &[&[u8]]| String::from_utf8_lossy(&lines.concat()).into_owned();
        let to_now = self.now.bytes().map(|now| lines::edits(kept, &lines::split(now))).unwrap_or_default();
        let versions = self.clashes.iter().map(|written| lines::split(written));
        let to = |written: &[&[u8]]| lines::edits(kept, written).iter().flat_map(Edit::by_line).collect::<Vec<_>>();
        let versions: Vec<_> = versions.map(|written| (to(&written), written)).collect();
        let region = |edit: &Edit| {
            let now = text(&kept[edit.old.clone()]);
            let mut written = versions.iter().map(|(edits, written)| text(&written[lines::follow(&edit.old, edits)]));
            let written = written.find(|written| *written != now).unwrap_or_else(|| now.clone());
            let above = to_now[..to_now.partition_point(|other| other.old.end <= edit.old.start)].last();
            let line = above.map_or(edit.old.start, |other| edit.old.start - other.old.end + other.new.end) + 1;
            Region { line, now, written, restored: text(&forced[edit.new.clone()]) }
        };
        edits.iter().map(region).collect()
    }
}

/// `now`, without the work that turned `restored` into `written`. `side` wins a clash.
fn take_back(written: &Found, now: &Found, restored: &Found, side: Side) -> (Found, Option<Clash>) {
    if let [Found::File { bytes: new, mode: set }, Found::File { bytes, mode }, Found::File { bytes: old, mode: had }] =
        [written, now, restored]
        && ![*set, *mode, *had].contains(&LINK)
    {
        // A mode that the user has set since stays.
        let mode = if mode == set && *had != FRESH { *had } else { *mode };
        if bytes == new || bytes == old || new == old {
            return (Found::File { bytes: if bytes == new { old } else { bytes }.clone(), mode }, None);
        }
        if let Some(merged) = merge(new, bytes, old, side) {
            return (Found::File { bytes: merged.bytes, mode }, merged.clashed.then_some(Clash::Lines));
        }
        return (Found::File { bytes: if side == Side::Keep { bytes } else { old }.clone(), mode }, Some(Clash::Whole));
    }
    if now.is_like(restored) || written.is_like(restored) {
        (now.clone(), None)
    } else if now.is_like(written) {
        (restored.clone(), None)
    } else {
        (if side == Side::Keep { now } else { restored }.clone(), Some(Clash::Whole))
    }
}
