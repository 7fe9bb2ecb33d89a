//! Tells a move from a deleted file beside a created one. The journal sees only the bytes.

use std::collections::{HashMap, HashSet};

use crate::lines;

/// Pairs of files whose lines may be compared. Past this, only files that moved unchanged are found.
const MAX_COMPARED: usize = 64;

/// A file's bytes, or `None` where there is no file.
type Content<'a> = Option<&'a [u8]>;

/// For files given by their two sides, the index of each move's source and of its target.
pub fn find(files: &[(Content, Content)]) -> Vec<(usize, usize)> {
    let (mut deleted, mut created) = (Vec::new(), Vec::new());
    for (index, sides) in files.iter().enumerate() {
        match *sides {
            (Some(bytes), None) if !bytes.is_empty() => deleted.push((index, bytes)),
            (None, Some(bytes)) => created.push((index, bytes)),
            _ => {}
        }
    }
    let mut by_content: HashMap<_, _> = deleted.iter().map(|&(index, bytes)| (bytes, index)).collect();
    let may_compare = deleted.len() * created.len() <= MAX_COMPARED;
    let mut moves = Vec::new();
    created.retain(|(target, bytes)| by_content.remove(bytes).map(|source| moves.push((source, *target))).is_none());
    for (target, bytes) in created.into_iter().filter(|_| may_compare) {
        let free = deleted.iter().filter(|(source, _)| moves.iter().all(|taken| taken.0 != *source));
        let best = free.map(|(source, old)| (percent_shared(old, bytes), *source)).max();
        moves.extend(best.filter(|(percent, _)| *percent >= 50).map(|(_, source)| (source, target)));
    }
    moves
}

fn percent_shared(old: &[u8], new: &[u8]) -> usize {
    let known: HashSet<_> = lines::split(old).into_iter().collect();
    let shared: usize = lines::split(new).into_iter().filter(|line| known.contains(line)).map(<[u8]>::len).sum();
    shared * 100 / old.len().max(new.len())
}
