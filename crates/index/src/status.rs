use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::catalog::State;
use crate::{Failure, Readable, Skip, Snapshot, Summary};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Status {
    pub files: usize,
    pub bytes: u64,
    pub chunks: usize,
    pub symbols: usize,
    /// With their numbers of files, the commonest first.
    pub languages: Vec<(String, usize)>,
    pub summaries: usize,
    pub written_summaries: usize,
    /// In seconds since 1970. Absent if it has never been built.
    pub updated: Option<u64>,
    pub index_bytes: u64,
    /// Without what ignore files name, which is never looked at.
    pub skipped: Vec<(String, Skip)>,
    pub failed: Vec<(String, Failure)>,
}

impl Snapshot {
    pub fn status(&self, readable: Readable) -> Status {
        let updated = (self.generation() != 0).then(|| self.generation() / 1_000_000_000);
        let mut status = Status { updated, index_bytes: self.store.size(), ..Status::default() };
        let mut languages = BTreeMap::<&str, usize>::new();
        for record in self.catalog.records.iter().filter(|record| readable(&record.path)) {
            match &record.state {
                State::Skipped(skip) => status.skipped.push((record.path.clone(), *skip)),
                State::Failed(failure) => status.failed.push((record.path.clone(), failure.clone())),
                State::Indexed(file) => {
                    status.files += 1;
                    status.bytes += file.bytes;
                    status.chunks += file.chunks as usize;
                    status.symbols += file.symbols as usize;
                    status.summaries += usize::from(file.summary != Summary::None);
                    status.written_summaries += usize::from(file.summary == Summary::Written);
                    status.failed.extend(file.unparsed.clone().map(|why| (file.path.clone(), Failure::Unparsed(why))));
                    *languages.entry(file.language.as_deref().unwrap_or("text")).or_default() += 1;
                }
            }
        }
        status.languages = languages.into_iter().map(|(name, files)| (name.to_owned(), files)).collect();
        status.languages.sort_by_key(|(_, files)| std::cmp::Reverse(*files));
        status
    }
}
