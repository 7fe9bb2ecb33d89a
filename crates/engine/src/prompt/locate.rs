//! Finds where a selection comes from.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use ignore::WalkState;
use loopbell_api::{Destination, Excerpt, MAX_PROMPT, PromptReply};
use loopbell_model::Target;
use memchr::memmem::{self, Finder};
use parking_lot::Mutex;
use tokio::task::block_in_place;

use super::files;
use crate::engine::Engine;

/// A search that takes longer cannot show that there is only one place, so the selection goes as a plain block.
const SEARCH_LIMIT: Duration = Duration::from_millis(1_500);
const LARGEST_FILE: u64 = 2 * MAX_PROMPT as u64;
/// A NUL among this many first bytes marks a binary file.
const SNIFFED: u64 = 8 << 10;
const MISS_KEPT: Duration = Duration::from_secs(300);

/// The window looks for a selection as it opens. If that gave no place, sending does not wait for a second search.
#[derive(Default)]
pub struct LastMiss(Mutex<Option<(PathBuf, blake3::Hash, Instant)>>);

#[derive(Debug, PartialEq, Eq)]
enum Found {
    Nowhere,
    At(Excerpt),
    Several,
    Unknown,
}

impl Engine {
    pub(super) async fn locate_selection(&self, directory: Option<PathBuf>, text: String) -> PromptReply {
        let deadline = Instant::now() + SEARCH_LIMIT;
        let directory = directory.map(|directory| self.folder(&directory).unwrap_or(directory));
        let found =
            directory.as_ref().map_or(Found::Nowhere, |project| block_in_place(|| find(project, &text, deadline)));
        if let Found::At(origin) = found {
            return PromptReply::Located { origin: Some(origin), elsewhere: None };
        }
        let digest = blake3::hash(text.as_bytes());
        *self.prompts.last_miss.0.lock() = directory.clone().map(|project| (project, digest, Instant::now()));
        let others = if found == Found::Nowhere { self.publish().projects.clone() } else { Vec::new() };
        let others = others.into_iter().map(|project| project.directory);
        let others = others.filter(|other| Some(other) != directory.as_ref() && *other != self.setup.places.home);
        let has_it = |other: &PathBuf| matches!(find(other, &text, deadline), Found::At(_) | Found::Several);
        let holders: Vec<_> = block_in_place(|| others.filter(has_it).take(2).collect());
        let elsewhere = <[_; 1]>::try_from(holders).ok().map(|[project]| self.active_destination(project));
        PromptReply::Located { origin: None, elsewhere }
    }

    pub(super) fn origin_of(&self, project: &Path, text: &str) -> Option<Excerpt> {
        let miss = self.prompts.last_miss.0.lock().take();
        if miss.is_some_and(|(there, digest, at)| {
            there == project && at.elapsed() < MISS_KEPT && digest == blake3::hash(text.as_bytes())
        }) {
            return None;
        }
        let found = block_in_place(|| find(project, text, Instant::now() + SEARCH_LIMIT));
        if let Found::At(origin) = found { Some(origin) } else { None }
    }

    fn active_destination(&self, directory: PathBuf) -> Destination {
        let active = self.lock().core.active(Some(&directory));
        let target = active.unwrap_or_else(|| Target::QuickSession { directory: directory.clone() });
        let state = self.publish();
        let session = state.sessions.iter().find(|session| target == Target::Session { id: session.id.clone() });
        let (title, at) = session.map(|session| (session.title.clone(), session.since)).unwrap_or_default();
        Destination { target, title, directory, at }
    }
}

/// Line endings and a BOM do not count. Blanks around the selection count only if some file has them too.
fn find(project: &Path, selection: &str, deadline: Instant) -> Found {
    let exact = selection.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let bare = exact.trim();
    if bare.is_empty() || exact.len() > MAX_PROMPT {
        return Found::Nowhere;
    }
    let needles = [Finder::new(&exact), Finder::new(bare)];
    let places = Mutex::new([Vec::new(), Vec::new()]);
    let search = |path: &Path| {
        let bytes = read_text(path, bare.len()).unwrap_or_default();
        let text = with_plain_line_ends(&bytes);
        if needles[1].find(&text).is_none() {
            return WalkState::Continue;
        }
        let places = &mut *places.lock();
        for (needle, places) in needles.iter().zip(places.iter_mut()).filter(|(_, places)| places.len() < 2) {
            places.extend(lines_of(needle, &text).map(|lines| Excerpt { path: path.to_owned(), lines: Some(lines) }));
        }
        if places[0].len() > 1 { WalkState::Quit } else { WalkState::Continue }
    };
    let is_complete = files::walk(project, search, deadline);
    let [exact, bare] = std::mem::take(&mut *places.lock());
    let mut places = if exact.is_empty() { bare } else { exact };
    match places.pop() {
        Some(_) if !places.is_empty() => Found::Several,
        _ if !is_complete => Found::Unknown,
        place => place.map_or(Found::Nowhere, Found::At),
    }
}

fn read_text(path: &Path, shortest: usize) -> Option<Vec<u8>> {
    let mut file = File::open(path).ok()?;
    let size =
        file.metadata().ok().map(|file| file.len()).filter(|size| (shortest as u64..=LARGEST_FILE).contains(size))?;
    let mut bytes = Vec::with_capacity(size as usize + 1);
    file.by_ref().take(SNIFFED.min(size)).read_to_end(&mut bytes).ok().filter(|_| !bytes.contains(&0))?;
    file.take(size.saturating_sub(SNIFFED)).read_to_end(&mut bytes).ok()?;
    Some(bytes)
}

fn with_plain_line_ends(bytes: &[u8]) -> Cow<'_, [u8]> {
    let (mut plain, mut start) = (Vec::new(), 0);
    for at in memmem::find_iter(bytes, "\r\n") {
        plain.extend_from_slice(&bytes[start..at]);
        start = at + 1;
    }
    if start == 0 { bytes.into() } else { [&plain, &bytes[start..]].concat().into() }
}

/// The first and last line of its first two places, which may overlap.
fn lines_of<'a>(needle: &'a Finder, text: &'a [u8]) -> impl Iterator<Item = (usize, usize)> {
    let places = std::iter::successors(needle.find(text), |at| Some(at + 1 + needle.find(&text[at + 1..])?));
    let breaks = |bytes| memchr::memchr_iter(b'\n', bytes).count();
    places.take(2).map(move |at| {
        let first = breaks(&text[..at]) + 1;
        (first, first + breaks(&text[at..at + needle.needle().len() - 1]))
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn found(files: &[(&str, &str)], selection: &str) -> Result<(String, usize, usize), Found> {
        let folder = tempfile::tempdir().unwrap();
        files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
        match find(folder.path(), selection, Instant::now() + Duration::from_secs(600)) {
            Found::At(Excerpt { path, lines: Some((first, last)) }) => {
                Ok((path.file_name().unwrap().display().to_string(), first, last))
            }
            other => Err(other),
        }
    }

    #[test]
    fn only_one_place_among_the_projects_own_text_files_counts() {
        let files =
            [("a", "x = 10\ny\n"), ("b", "z\nx = 1\n"), ("log", "y\n"), ("bin", "\0y\n"), (".gitignore", "log")];
        assert_eq!(found(&files, "y\n"), Ok(("a".into(), 2, 2)));
        assert_eq!(found(&files, "x = 1\n"), Ok(("b".into(), 2, 2)));
        assert_eq!(found(&files, "  z\nx \t"), Ok(("b".into(), 1, 2)));
        assert_eq!(found(&files, "x = 1"), Err(Found::Several));
        assert_eq!(found(&[("a", "ab\nab\nab")], "ab\nab"), Err(Found::Several));
        assert_eq!([found(&files, "q"), found(&files, " \n")], [Err(Found::Nowhere), Err(Found::Nowhere)]);
    }

    #[test]
    fn a_search_that_runs_out_of_time_claims_nothing() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("a"), "x").unwrap();
        assert_eq!(find(folder.path(), "x", Instant::now() - Duration::from_secs(1)), Found::Unknown);
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 48, rng_seed: prop::test_runner::RngSeed::Fixed(5), ..ProptestConfig::default() })]

        #[test]
        fn any_run_of_lines_is_found_whatever_the_endings_and_however_it_is_cut(
            endings in prop::collection::vec(any::<bool>(), 12), first in 1..=6usize, more in 0..6usize,
            (has_bom, is_partial, copied_with_crlf) in any::<(bool, bool, bool)>(),
        ) {
            let line = |number: usize, crlf: bool| format!("  <价 {number}>{}", if crlf { "\r\n" } else { "\n" });
            let text: String = (1..).zip(endings).map(|(number, crlf)| line(number, crlf)).collect();
            let selection: String = (first..=first + more).map(|number| line(number, copied_with_crlf)).collect();
            let selection = if is_partial { selection[3..].trim_end() } else { &selection };
            let file = format!("{}{text}", if has_bom { "\u{feff}" } else { "" });
            prop_assert_eq!(found(&[("f", &file)], selection), Ok(("f".to_owned(), first, first + more)));
        }
    }
}
