//! Has the user's own model write each file's summary. Until it has, the one made from the file's symbols stands.

use std::collections::HashMap;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use loopbell_api::{IndexModel, IndexModelRole, IndexProgress};
use loopbell_index::{Role, Summary, WrittenSummary};
use loopbell_inference::{Error, Writer};
use loopbell_model::{Problem, one_line};
use loopbell_settings::text;
use parking_lot::Mutex;

use super::problems;
use super::project::Project;

/// About 1,500 tokens, which fit the smallest context that local servers give by default.
const MAX_SOURCE_BYTES: usize = 6000;
const MAX_SUMMARY_CHARS: usize = 800;
/// A step ends, and its summaries are stored, after this many files or this long.
const STEP_FILES: usize = 32;
const STEP_TIME: Duration = Duration::from_secs(2);

pub struct Summariser {
    pub url: String,
    pub name: String,
    writer: OnceLock<Result<Writer, Error>>,
    /// By content. A file that the server fails on goes to the back, so that it holds up no other.
    failures: Mutex<HashMap<u64, u32>>,
}

impl Summariser {
    pub fn new(url: &str, name: &str) -> Self {
        Self { url: url.to_owned(), name: name.to_owned(), writer: OnceLock::new(), failures: Mutex::default() }
    }

    pub fn status(&self) -> IndexModel {
        let name = if self.name.is_empty() { &self.url } else { &self.name };
        IndexModel { role: IndexModelRole::Summaries, name: name.clone(), ready: true, download: None, problem: None }
    }

    /// Tells whether there was anything to do.
    pub fn write_some(&self, project: &Project) -> Result<bool, Problem> {
        let (began, mut written, mut failure) = (Instant::now(), Vec::new(), None);
        for (path, hash) in self.next_files(project) {
            let Some(source) = project.with_index(|index| index.snapshot().text(&path)) else { break };
            let Some(source) = source.map_err(|error| problems::storing(&error))? else { continue };
            match self.write(&path, &source) {
                Ok(text) => written.push(WrittenSummary { path, hash, text }),
                Err(problem) => {
                    *self.failures.lock().entry(hash).or_default() += 1;
                    failure = Some(problem);
                }
            }
            if failure.is_some() || began.elapsed() > STEP_TIME {
                break;
            }
        }
        if written.is_empty() {
            return failure.map_or(Ok(false), Err);
        }
        let stored = project.with_index(|index| index.set_summaries(&written));
        stored.transpose().map(|_| true).map_err(|error| problems::storing(&error))
    }

    fn next_files(&self, project: &Project) -> Vec<(String, u64)> {
        let Some(snapshot) = project.with_index(|index| index.snapshot()) else { return Vec::new() };
        let failures = self.failures.lock();
        let mut files: Vec<_> = snapshot.files().filter(|file| file.summary == Summary::Derived).collect();
        files.sort_by_key(|file| (failures.get(&file.hash), file.role != Role::Source));
        files.into_iter().take(STEP_FILES).map(|file| (file.path.clone(), file.hash)).collect()
    }

    fn write(&self, path: &str, source: &str) -> Result<String, Problem> {
        let writer =
            self.writer.get_or_init(|| Writer::new(&self.url, &self.name)).as_ref().map_err(problems::writing)?;
        let file = format!("{path}\n\n{}", &source[..source.floor_char_boundary(MAX_SOURCE_BYTES)]);
        let summary = writer.write(&text!("agent-summarise-file"), &file).map_err(|error| problems::writing(&error))?;
        Ok(one_line(&summary, MAX_SUMMARY_CHARS))
    }
}

pub fn progress(project: &Project) -> Option<IndexProgress> {
    let snapshot = project.with_index(|index| index.snapshot())?;
    let count = |kind: Summary| snapshot.files().filter(|file| file.summary == kind).count() as u64;
    let done = count(Summary::Written);
    Some(IndexProgress { done, total: done + count(Summary::Derived) })
}
