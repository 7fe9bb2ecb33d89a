//! A vector for each chunk, kept under the chunk's content, so that an edit or a switch of branch embeds only what is
//! new. The models themselves are the caller's.

mod reading;
mod record;

use std::collections::hash_map::Entry;
use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use foldhash::{HashMap, HashSet};

pub use self::reading::{as_prose, rerank};
use self::record::Vector;
use crate::{ChunkKey, Error, Result, Snapshot};

const FILE: &str = "vectors";
/// Vectors of chunks that are gone are kept for their return: this many, or as many as there are chunks.
const SPARE: usize = 4096;

pub struct Vectors {
    path: PathBuf,
    /// What the model makes of one fixed text. It tells models apart, whatever they are called.
    signature: Vector,
    /// Each with its place in the file.
    stored: HashMap<ChunkKey, (usize, Vector)>,
    generation: Option<u64>,
    live: Vec<ChunkKey>,
    missing: Vec<ChunkKey>,
}

impl Vectors {
    /// What is damaged, or was made by another model, is left out.
    pub fn open(folder: &Path, signature: &[f32]) -> Result<Self> {
        let (path, signature) = (folder.join(FILE), Vector::new(signature));
        let mut vectors = Self {
            path,
            signature,
            stored: HashMap::default(),
            generation: None,
            live: Vec::new(),
            missing: Vec::new(),
        };
        if !vectors.read().unwrap_or(false) {
            vectors.rewrite()?;
        }
        Ok(vectors)
    }

    pub fn are_by(&self, signature: &[f32]) -> bool {
        self.signature.matches(&Vector::new(signature))
    }

    /// Tells whether all of the file was sound.
    fn read(&mut self) -> io::Result<bool> {
        let mut file = BufReader::new(File::open(&self.path)?);
        let mut bytes = vec![0; self.signature.record_size()];
        let size = file.get_ref().metadata()?.len();
        file.read_exact(&mut bytes)?;
        if !Vector::from_record(&bytes).is_some_and(|(_, first)| first.matches(&self.signature)) {
            return Ok(false);
        }
        while file.read_exact(&mut bytes).is_ok() {
            if let Some((key, vector)) = Vector::from_record(&bytes) {
                self.keep(key, vector);
            }
        }
        Ok(size == (self.stored.len() as u64 + 1) * bytes.len() as u64)
    }

    fn keep(&mut self, key: ChunkKey, vector: Vector) {
        let place = self.stored.len();
        if let Entry::Vacant(vacant) = self.stored.entry(key) {
            vacant.insert((place, vector));
        }
    }

    fn rewrite(&mut self) -> Result<()> {
        let mut rows: Vec<_> = self.stored.iter_mut().collect();
        rows.sort_unstable_by_key(|(_, (place, _))| *place);
        let write = || {
            let mut file = BufWriter::new(tempfile::NamedTempFile::new_in(self.path.with_file_name(""))?);
            file.write_all(&self.signature.record(ChunkKey(0)))?;
            for (new_place, (key, (place, vector))) in rows.into_iter().enumerate() {
                *place = new_place;
                file.write_all(&vector.record(*key))?;
            }
            file.into_inner()?.persist(&self.path)?;
            Ok(())
        };
        write().map_err(|source| Error::Io { path: self.path.clone(), source })
    }

    /// Takes this snapshot's chunks as the ones that count.
    pub fn follow(&mut self, snapshot: &Snapshot) -> Result<()> {
        if self.generation != Some(snapshot.generation()) {
            self.set_live(snapshot.chunk_keys()?)?;
            self.generation = Some(snapshot.generation());
        }
        Ok(())
    }

    pub fn set_live(&mut self, mut keys: Vec<ChunkKey>) -> Result<()> {
        keys.sort_unstable();
        keys.dedup();
        self.missing = keys.iter().copied().filter(|key| !self.stored.contains_key(key)).collect();
        self.live = keys;
        let spare = SPARE.max(self.live.len());
        if self.stored.len() - (self.live.len() - self.missing.len()) <= spare {
            return Ok(());
        }
        let live: HashSet<_> = self.live.iter().copied().collect();
        let newest = self.stored.len() - spare / 2;
        self.stored.retain(|key, (place, _)| *place >= newest || live.contains(key));
        self.rewrite()
    }

    pub fn chunks(&self) -> usize {
        self.live.len()
    }

    /// The chunks that have no vector yet.
    pub fn missing(&self) -> &[ChunkKey] {
        &self.missing
    }

    pub fn add(&mut self, made: &[(ChunkKey, Vec<f32>)]) -> Result<()> {
        let mut records = Vec::new();
        for (key, numbers) in made {
            let vector = Vector::new(numbers);
            records.extend(vector.record(*key));
            self.keep(*key, vector);
        }
        self.missing.retain(|key| made.iter().all(|(added, _)| added != key));
        match fs::OpenOptions::new().append(true).open(&self.path) {
            Ok(mut file) => file.write_all(&records).map_err(|source| Error::Io { path: self.path.clone(), source }),
            Err(_) => self.rewrite(),
        }
    }

    /// The live chunks that lie closest to `query`, best first.
    pub fn nearest(&self, query: &[f32], count: usize) -> Vec<ChunkKey> {
        let query = Vector::new(query);
        let scored = self.live.iter().filter_map(|key| Some((self.stored.get(key)?.1.dot(&query), *key)));
        let mut scored: Vec<_> = scored.collect();
        let best_first = |a: &(f32, ChunkKey), b: &(f32, ChunkKey)| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1));
        if scored.len() > count {
            scored.select_nth_unstable_by(count, best_first);
            scored.truncate(count);
        }
        scored.sort_unstable_by(best_first);
        scored.into_iter().map(|(_, key)| key).collect()
    }
}
