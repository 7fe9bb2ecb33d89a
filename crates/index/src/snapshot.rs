//! One commit of the store, ready to be asked.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use foldhash::HashMap;
use loopbell_syntax::Facts;
use serde::{Deserialize, Serialize};
use tantivy::columnar::Column;
use tantivy::schema::{Field, IndexRecordOption, Value};
use tantivy::store::StoreReader;
use tantivy::{SegmentReader, TantivyDocument, Term};

use crate::catalog::{Catalog, file_id};
use crate::search::PathWords;
use crate::store::{FIELDS, Grade, Part, Store, StoredChunk};
use crate::terms::Splitter;
use crate::{Error, File, Result};

/// Says whether the caller may read a path. One that it may not is in no answer.
pub type Readable<'a> = &'a (dyn Fn(&str) -> bool + Sync);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Found<T> {
    pub results: Vec<T>,
    /// The limit left some out.
    pub more: bool,
}

/// The same for as long as a chunk's path and text are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ChunkKey(pub u64);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hit {
    pub path: String,
    pub start_line: u32,
    pub end_line: u32,
    pub symbol: Option<String>,
    pub text: String,
    /// The text describes the file, and is not in it.
    pub is_summary: bool,
    pub score: f32,
    pub key: ChunkKey,
}

pub struct Snapshot {
    root: PathBuf,
    pub(crate) store: Arc<Store>,
    pub(crate) head: Vec<u8>,
    pub(crate) catalog: Catalog,
    segments: Vec<Segment>,
    /// Those of all segments, one after another. A deleted one is absent.
    pub(crate) documents: Vec<Option<Document>>,
    /// For each of the catalog's records.
    pub(crate) sizes: Vec<Size>,
    paths: Arc<Paths>,
}

/// What follows from the catalog's paths alone, and so outlasts most commits.
#[derive(Default)]
struct Paths {
    /// That of each indexed file's record, by the file's id.
    positions: HashMap<u64, u32>,
    words: OnceLock<PathWords>,
}

struct Segment {
    reader: SegmentReader,
    stored: StoreReader,
    keys: Option<Column<u64>>,
    /// Where its documents start among all.
    first: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct Document {
    /// The position of its file's record.
    pub file: u32,
    /// In terms.
    pub length: u16,
    pub part: Part,
}

/// A file's counts of terms, and of chunks.
#[derive(Clone, Copy, Default)]
pub(crate) struct Size {
    pub body: u32,
    pub names: u32,
    pub chunks: u32,
}

impl Snapshot {
    pub(crate) fn empty(root: &Path, store: &Arc<Store>) -> Snapshot {
        Snapshot {
            root: root.to_owned(),
            store: store.clone(),
            head: Vec::new(),
            catalog: Catalog::default(),
            segments: Vec::new(),
            documents: Vec::new(),
            sizes: Vec::new(),
            paths: Arc::default(),
        }
    }

    /// Loads the store's last commit.
    pub(crate) fn successor(&self, head: Vec<u8>) -> Result<Snapshot> {
        let (catalog, readers) = self.store.load()?;
        let paths = if catalog.has_paths_of(&self.catalog) {
            self.paths.clone()
        } else {
            let indexed = catalog.records.iter().zip(0..).filter(|(record, _)| record.file().is_some());
            let positions = indexed.map(|(record, at)| (file_id(&record.path), at)).collect();
            Arc::new(Paths { positions, words: OnceLock::new() })
        };
        let sizes = vec![Size::default(); catalog.records.len()];
        let mut snapshot = Snapshot { head, catalog, sizes, paths, ..Snapshot::empty(&self.root, &self.store) };
        for reader in readers {
            snapshot.add_segment(reader)?;
        }
        let mut records = snapshot.catalog.records.iter().zip(&snapshot.sizes);
        let is_complete = records.all(|(record, size)| record.file().is_none_or(|file| file.chunks == size.chunks));
        if is_complete { Ok(snapshot) } else { Err(Error::damaged("documents are missing")) }
    }

    fn add_segment(&mut self, reader: SegmentReader) -> Result<()> {
        let column = |field| reader.fast_fields().u64(FIELDS.schema.get_field_name(field));
        let (ids, parts) = (column(FIELDS.file)?, column(FIELDS.part)?);
        let lengths = |field| reader.get_fieldnorms_reader(field);
        let (body, names) = (lengths(FIELDS.body)?, lengths(FIELDS.names)?);
        let first = self.documents.len();
        self.documents.resize(first + reader.max_doc() as usize, None);
        for number in reader.doc_ids_alive() {
            let file = ids.first(number).and_then(|id| self.paths.positions.get(&id));
            let part = parts.first(number).and_then(|part| Part::ALL.get(part as usize));
            let (&file, &part) = file.zip(part).ok_or_else(|| Error::damaged("a document of no file"))?;
            let length = body.fieldnorm(number);
            let size = &mut self.sizes[file as usize];
            size.body += if part.is_text() { length } else { 0 };
            size.names += names.fieldnorm(number);
            size.chunks += u32::from(part.is_text());
            let length = length.try_into().unwrap_or(u16::MAX);
            self.documents[first + number as usize] = Some(Document { file, length, part });
        }
        let stored = reader.get_store_reader(2).map_err(Error::damaged)?;
        self.segments.push(Segment { keys: column(FIELDS.key).ok(), stored, reader, first });
        Ok(())
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Differs after each commit, and is zero before the first.
    pub fn generation(&self) -> u64 {
        self.catalog.generation
    }

    /// The indexed files, by path.
    pub fn files(&self) -> impl Iterator<Item = &File> {
        self.catalog.records.iter().filter_map(|record| record.file())
    }

    pub fn file(&self, path: &str) -> Option<&File> {
        self.catalog.get(path)?.file()
    }

    pub fn facts(&self, path: &str) -> Result<Option<Facts>> {
        self.start_of_facts(path)
    }

    /// Decodes a file's facts as a whole, or only their first field.
    pub(crate) fn start_of_facts<T: serde::de::DeserializeOwned>(&self, path: &str) -> Result<Option<T>> {
        let numbers = self.documents_of(path, |part| part == Part::File)?;
        numbers.first().map(|&number| Ok(postcard::from_bytes(&self.payload(number)?)?)).transpose()
    }

    /// The file as it was indexed.
    pub fn text(&self, path: &str) -> Result<Option<String>> {
        let (mut text, mut line) = (String::new(), 1);
        for number in self.documents_of(path, Part::is_text)? {
            let chunk = self.hit(number, 0.0)?;
            text.extend((line..chunk.start_line).map(|_| '\n'));
            text.push_str(&chunk.text);
            line = chunk.start_line + chunk.text.matches('\n').count() as u32;
        }
        Ok(self.file(path).map(|_| text))
    }

    /// The files that hold this identifier, and some that hold one like it.
    pub fn files_mentioning(&self, word: &str) -> Result<Vec<&File>> {
        match Splitter::default().terms(word).split_whitespace().last() {
            Some(whole) => self.files_with(FIELDS.body, [whole.to_owned()]),
            // Single letters are not indexed.
            None => Ok(self.files().collect()),
        }
    }

    /// The files that define this name, in any letter case or style.
    pub fn files_defining(&self, name: &str) -> Result<Vec<&File>> {
        self.files_with(FIELDS.defines, Grade::ALL.map(|grade| grade.term(name, false)))
    }

    pub fn chunk_keys(&self) -> Result<Vec<ChunkKey>> {
        let live = (0..self.documents.len()).filter(|&number| self.documents[number].is_some());
        Ok(live.filter_map(|number| self.key(number)).collect())
    }

    pub fn chunk(&self, key: ChunkKey) -> Result<Option<Hit>> {
        self.document_with(key)?.map(|(number, _)| self.hit(number, 0.0)).transpose()
    }

    /// Visits each live document that has a term, with its number and how often it has it.
    pub(crate) fn postings(&self, term: &Term, mut visit: impl FnMut(usize, Document, u32)) -> Result<()> {
        for segment in &self.segments {
            let inverted = segment.reader.inverted_index(term.field())?;
            let blocks = inverted.read_block_postings(term, IndexRecordOption::WithFreqs).map_err(Error::damaged)?;
            let Some(mut blocks) = blocks else { continue };
            while !blocks.docs().is_empty() {
                for (at, &number) in blocks.docs().iter().enumerate() {
                    let number = segment.first + number as usize;
                    if let Some(document) = self.documents[number] {
                        visit(number, document, blocks.freq(at));
                    }
                }
                blocks.advance();
            }
        }
        Ok(())
    }

    pub(crate) fn path_words(&self) -> &PathWords {
        self.paths.words.get_or_init(|| PathWords::of(&self.catalog))
    }

    pub(crate) fn file_at(&self, position: usize) -> Option<&File> {
        self.catalog.records[position].file()
    }

    pub(crate) fn document_with(&self, key: ChunkKey) -> Result<Option<(usize, Document)>> {
        let mut found = None;
        self.postings(&Term::from_field_u64(FIELDS.key, key.0), |number, document, _| {
            found.get_or_insert((number, document));
        })?;
        Ok(found)
    }

    pub(crate) fn hit(&self, number: usize, score: f32) -> Result<Hit> {
        let (document, key) = self.documents[number].zip(self.key(number)).ok_or_else(|| Error::damaged("no chunk"))?;
        let payload = self.payload(number)?;
        let chunk: StoredChunk = postcard::from_bytes(&payload)?;
        Ok(Hit {
            path: self.catalog.records[document.file as usize].path.clone(),
            start_line: chunk.lines.start,
            end_line: chunk.lines.end,
            symbol: chunk.symbol,
            text: chunk.text.to_owned(),
            is_summary: document.part == Part::Summary,
            score,
            key,
        })
    }

    pub(crate) fn documents_of(&self, path: &str, wanted: impl Fn(Part) -> bool) -> Result<Vec<usize>> {
        let mut numbers = Vec::new();
        self.postings(&Term::from_field_u64(FIELDS.file, file_id(path)), |number, document, _| {
            numbers.extend(wanted(document.part).then_some(number));
        })?;
        Ok(numbers)
    }

    /// The files that have any of these terms, by path.
    pub(crate) fn files_with(&self, field: Field, terms: impl IntoIterator<Item = String>) -> Result<Vec<&File>> {
        let mut positions = Vec::new();
        for term in terms {
            self.postings(&Term::from_field_text(field, &term), |_, document, _| positions.push(document.file))?;
        }
        positions.sort_unstable();
        positions.dedup();
        Ok(positions.into_iter().filter_map(|position| self.file_at(position as usize)).collect())
    }

    fn locate(&self, number: usize) -> (&Segment, u32) {
        let segment = &self.segments[self.segments.partition_point(|segment| segment.first <= number) - 1];
        (segment, (number - segment.first) as u32)
    }

    fn key(&self, number: usize) -> Option<ChunkKey> {
        let (segment, number) = self.locate(number);
        segment.keys.as_ref()?.first(number).map(ChunkKey)
    }

    fn payload(&self, number: usize) -> Result<Vec<u8>> {
        let (segment, number) = self.locate(number);
        let document: TantivyDocument = segment.stored.get(number)?;
        Ok(document.get_first(FIELDS.payload).and_then(|value| value.as_bytes()).unwrap_or_default().to_vec())
    }
}
