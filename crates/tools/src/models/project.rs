//! What the models keep of one project.

use std::sync::Arc;

use loopbell_index::{Index, Result, Snapshot, Vectors};
use parking_lot::{Mutex, RwLock};

#[derive(Default)]
pub struct Project {
    /// Its folder is written under the read lock, so letting go waits for the last write.
    index: RwLock<Option<Arc<Index>>>,
    vectors: Mutex<Option<Vectors>>,
    /// Held while chunks are embedded, so that a search and the background never do the same ones.
    pub embedding_turn: Mutex<()>,
}

impl Project {
    pub fn hold(&self, index: Option<Arc<Index>>) {
        if self.with_index(Arc::as_ptr) != index.as_ref().map(Arc::as_ptr) {
            *self.index.write() = index;
            self.unload_vectors();
        }
    }

    pub fn unload_vectors(&self) {
        *self.vectors.lock() = None;
    }

    /// `None` once the project is forgotten.
    pub fn with_index<T>(&self, act: impl FnOnce(&Arc<Index>) -> T) -> Option<T> {
        self.index.read().as_ref().map(act)
    }

    /// The vectors by the model with this signature, following the index as it is now.
    pub fn with_vectors<T>(
        &self,
        signature: &[f32],
        act: impl FnOnce(&mut Vectors, &Snapshot) -> Result<T>,
    ) -> Result<Option<T>> {
        let acted = self.with_index(|index| {
            let mut held = self.vectors.lock();
            let fitting = held.take().filter(|vectors| vectors.are_by(signature));
            let vectors = held.insert(fitting.map_or_else(|| Vectors::open(index.folder(), signature), Ok)?);
            let snapshot = index.snapshot();
            vectors.follow(&snapshot)?;
            act(vectors, &snapshot)
        });
        acted.transpose()
    }
}
