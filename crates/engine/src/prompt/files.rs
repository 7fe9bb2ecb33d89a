//! A project's files, as its ignore files leave them, and finding them by a few letters.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use ignore::{WalkBuilder, WalkState};
use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Config, Matcher};
use parking_lot::Mutex;

use super::compose::slashed;
use crate::engine::Engine;

const LIST_LIMIT: Duration = Duration::from_secs(2);
const MOST_LISTED: usize = 500_000;
/// Long enough for a name to be typed, and short enough for a new file to be there next time.
const LIST_KEPT: Duration = Duration::from_secs(10);
const MOST_MATCHES: usize = 50;
const LONGEST_QUERY: usize = 256;

#[derive(Default)]
pub struct Lists(tokio::sync::Mutex<Vec<(PathBuf, Arc<Vec<String>>)>>);

/// Visits the regular files on several threads, until `visit` has seen enough. False if time ran out first.
pub fn walk(project: &Path, visit: impl Fn(&Path) -> WalkState + Sync, deadline: Instant) -> bool {
    let mut builder = WalkBuilder::new(project);
    builder.hidden(false).require_git(false);
    builder.filter_entry(|entry| [".git", ".jj", ".hg", ".svn"].iter().all(|name| entry.file_name() != *name));
    let in_time = Mutex::new(true);
    builder.build_parallel().run(|| {
        Box::new(|entry| match entry {
            _ if Instant::now() > deadline => {
                *in_time.lock() = false;
                WalkState::Quit
            }
            Ok(entry) if entry.file_type().is_some_and(|kind| kind.is_file()) => visit(entry.path()),
            _ => WalkState::Continue,
        })
    });
    *in_time.lock()
}

fn list(project: &Path) -> Vec<String> {
    let names = Mutex::new(Vec::new());
    let note = |path: &Path| {
        let name = path.strip_prefix(project).map(slashed);
        let mut names = names.lock();
        names.extend(name);
        if names.len() < MOST_LISTED { WalkState::Continue } else { WalkState::Quit }
    };
    walk(project, note, Instant::now() + LIST_LIMIT);
    let mut names = std::mem::take(&mut *names.lock());
    // Of equally good matches, the one that is nearest the top comes first.
    names.sort_unstable_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
    names
}

fn best(names: &[String], query: &str) -> Vec<String> {
    let query = &query[..query.floor_char_boundary(LONGEST_QUERY)];
    let pattern = Pattern::new(query, CaseMatching::Smart, Normalization::Smart, AtomKind::Fuzzy);
    let matches = pattern.match_list(names, &mut Matcher::new(Config::DEFAULT.match_paths()));
    matches.into_iter().take(MOST_MATCHES).map(|(name, _)| name.clone()).collect()
}

impl Engine {
    pub(super) async fn find_files(self: &Arc<Self>, project: PathBuf, query: String) -> Vec<String> {
        let names = self.file_list(project).await;
        tokio::task::spawn_blocking(move || best(&names, &query)).await.unwrap_or_default()
    }

    async fn file_list(self: &Arc<Self>, project: PathBuf) -> Arc<Vec<String>> {
        let mut lists = self.prompts.file_lists.0.lock().await;
        if let Some((_, names)) = lists.iter().find(|(listed, _)| *listed == project) {
            return Arc::clone(names);
        }
        let (folder, engine) = (project.clone(), Arc::clone(self));
        let names = Arc::new(tokio::task::spawn_blocking(move || list(&folder)).await.unwrap_or_default());
        lists.push((project.clone(), Arc::clone(&names)));
        tokio::spawn(async move {
            tokio::time::sleep(LIST_KEPT).await;
            engine.prompts.file_lists.0.lock().await.retain(|(listed, _)| *listed != project);
        });
        names
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_few_letters_find_a_file_that_is_not_ignored() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["src/cart.rs", "src/chart/art.rs", "target/cart.rs", ".git/cart", ".env", "价 格.md"] {
            let path = folder.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).and_then(|()| std::fs::write(path, "")).unwrap();
        }
        std::fs::write(folder.path().join(".gitignore"), "target/\r\n").unwrap();
        let names = list(folder.path());
        assert_eq!(best(&names, "cart"), ["src/cart.rs", "src/chart/art.rs"]);
        assert_eq!(best(&names, "格"), ["价 格.md"]);
        assert_eq!(best(&names, "").len(), 5);
    }
}
