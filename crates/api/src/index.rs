//! The code index's upkeep. None of this needs a running daemon.

use std::path::PathBuf;

use loopbell_model::{Names, Problem};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Each gives [`IndexReply::IndexStatus`] unless it says otherwise. Long work goes on after the reply.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum IndexRequest {
    IndexStatus,
    /// On starts indexing. Off deletes the index, and takes the project off the allowlist.
    IndexSwitch {
        directory: PathBuf,
        on: bool,
    },
    /// Lets agents in other projects search this one, which must be on.
    IndexAllow {
        directory: PathBuf,
        on: bool,
    },
    /// Looks at every file again, also those that failed.
    IndexRescan {
        directory: PathBuf,
    },
    IndexSummaries {
        directory: PathBuf,
    },
    /// The first `limit` files of each list whose path holds `filter`. Gives [`IndexReply::IndexFiles`].
    IndexFiles {
        directory: PathBuf,
        filter: String,
        limit: usize,
    },
    /// Copies the index into a new folder under `to`, or under loopbell's data folder.
    /// Gives [`IndexReply::IndexBackup`].
    IndexBackup {
        directory: PathBuf,
        to: Option<PathBuf>,
    },
}

impl IndexRequest {
    /// Whether an agent may make this request of the daemon. Its tools do the upkeep of its own project.
    pub fn only_reads(&self) -> bool {
        matches!(self, Self::IndexStatus)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum IndexReply {
    /// The projects that are on or have an index, sorted by folder, and the models that are switched on.
    IndexStatus {
        projects: Vec<IndexedProject>,
        models: Vec<IndexModel>,
    },
    /// The totals count all that match the filter.
    IndexFiles {
        indexed: Vec<String>,
        indexed_total: usize,
        left_out: Vec<LeftOutFile>,
        left_out_total: usize,
    },
    IndexBackup {
        path: PathBuf,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct IndexedProject {
    pub directory: PathBuf,
    /// Off, it has an index only because the user searched it on the command line.
    pub on: bool,
    /// Whether it is on the allowlist.
    pub allowed: bool,
    pub state: IndexState,
    /// How far the work that `state` names has come.
    pub progress: Option<IndexProgress>,
    pub files: usize,
    pub chunks: usize,
    /// Files that could not be read or parsed.
    pub failed: usize,
    /// The size of the index on disk.
    pub bytes: u64,
    pub problem: Option<Problem>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
#[serde(rename_all = "snake_case")]
pub enum IndexState {
    /// It is built at the first search.
    #[default]
    Unbuilt,
    Indexing,
    /// Search works meanwhile, as it does while summaries are written.
    Embedding,
    Summarising,
    Ready,
    /// See `problem`.
    Failed,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct IndexProgress {
    pub done: u64,
    /// 0 while it is not known.
    pub total: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct LeftOutFile {
    /// From the project's folder, with `/` between its parts.
    #[names(skip)]
    pub path: String,
    /// Otherwise it was skipped on purpose, as a secret or a binary file is.
    pub failed: bool,
    /// Worded for the user.
    pub reason: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct IndexModel {
    pub role: IndexModelRole,
    pub name: String,
    pub ready: bool,
    /// In bytes, while it is being downloaded.
    pub download: Option<IndexProgress>,
    pub problem: Option<Problem>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
#[serde(rename_all = "snake_case")]
pub enum IndexModelRole {
    Embedding,
    Reranking,
    Summaries,
}
