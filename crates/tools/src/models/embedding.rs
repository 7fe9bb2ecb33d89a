//! Gives a project's chunks their vectors, and finds those that are close to a query.

use std::path::Path;

use loopbell_api::IndexProgress;
use loopbell_index::ChunkKey;
use loopbell_inference::{Embedder, Model};
use loopbell_model::Problem;

use super::project::Project;
use super::{problems, reading};

/// Chunks embedded in one step. It is also as many as a search waits for, which covers an edit.
const BATCH: usize = 16;
/// Enough that some are left once the index has dropped those of the other corpus and all but one of each file.
const CANDIDATES: usize = 300;
const SIGNATURE_TEXT: &str = "Ring the bell when the loop waits.";

pub struct Embedding {
    embedder: Embedder,
    signature: Vec<f32>,
}

impl Model for Embedding {
    fn check(folder: &Path) -> loopbell_inference::Result<()> {
        Embedder::check(folder)
    }

    fn open(folder: &Path) -> loopbell_inference::Result<Self> {
        let embedder = Embedder::open(folder)?;
        Ok(Self { signature: embedder.documents(&[SIGNATURE_TEXT.into()])?.concat(), embedder })
    }
}

impl Embedding {
    /// Tells whether there was anything to do.
    pub fn fill_some(&self, project: &Project) -> Result<bool, Problem> {
        let _turn = project.embedding_turn.lock();
        let batch = project.with_vectors(&self.signature, |vectors, snapshot| {
            let read = |key: &ChunkKey| Ok((*key, snapshot.chunk(*key)?.as_ref().map(reading).unwrap_or_default()));
            vectors.missing().iter().take(BATCH).map(read).collect()
        });
        let (keys, texts): (Vec<_>, Vec<_>) = batch.map_err(|error| problems::storing(&error))?.unwrap_or_default();
        if keys.is_empty() {
            return Ok(false);
        }
        let made = self.embedder.documents(&texts).map_err(|error| problems::running(&error))?;
        let made: Vec<_> = keys.into_iter().zip(made).collect();
        project
            .with_vectors(&self.signature, |vectors, _| vectors.add(&made))
            .map_err(|error| problems::storing(&error))?;
        Ok(true)
    }

    pub fn progress(&self, project: &Project) -> Option<IndexProgress> {
        let counts =
            project.with_vectors(&self.signature, |vectors, _| Ok((vectors.chunks(), vectors.missing().len())));
        let (total, missing) = counts.ok()??;
        Some(IndexProgress { done: (total - missing) as u64, total: total as u64 })
    }

    /// `None` while vectors fill in: those that have one would outrank better chunks that have none yet.
    pub fn similar(&self, project: &Project, query: &str) -> Option<Vec<ChunkKey>> {
        let IndexProgress { done, total } = self.progress(project)?;
        if total - done > BATCH as u64 {
            return None;
        }
        if done < total {
            self.fill_some(project).ok()?;
        }
        let query = self.embedder.query(query).ok()?;
        project.with_vectors(&self.signature, |vectors, _| Ok(vectors.nearest(&query, CANDIDATES))).ok()?
    }
}
