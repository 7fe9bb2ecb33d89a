//! What speaks for each file. Words are scored by BM25, and only live documents count towards a word's rarity, so an
//! index that has seen many edits answers just as a new one does.

use tantivy::Term;

use super::{Query, Search, Weights};
use crate::snapshot::Document;
use crate::store::{FIELDS, Grade, Part};
use crate::{Result, Role, Snapshot, Summary};

const CHUNK: Curve = Curve { half: 2.0, by_length: 0.5 };
const FILE: Curve = Curve { half: 8.0, by_length: 0.6 };
const NAMES: Curve = Curve { half: 1.2, by_length: 0.4 };
/// For each [`Grade`] of definition.
const GRADES: [f32; 4] = [1.0, 0.8, 0.6, 0.2];
const OTHER_SPELLING: f32 = 0.6;

#[derive(Clone, Copy, Default)]
pub(super) struct Evidence {
    /// The best three.
    pub chunks: [f32; 3],
    /// Of one that a model wrote. A derived one has only the file's own words.
    pub summary: f32,
    pub whole_file: f32,
    pub defined_names: f32,
    pub folders: f32,
    pub definition: f32,
    pub similarity: f32,
    pub holds_whole_name: bool,
    /// The document to answer with.
    pub shown: Option<usize>,
}

/// How the worth of a term levels off as it is repeated: BM25's `k1` and `b`.
struct Curve {
    half: f32,
    by_length: f32,
}

impl Curve {
    /// `length` is 1 for an average text.
    fn at(&self, count: f32, length: f32) -> f32 {
        count / (count + self.half * (1.0 - self.by_length + self.by_length * length))
    }
}

struct Gathering<'a> {
    snapshot: &'a Snapshot,
    weights: &'a Weights,
    /// What tests beside the code count.
    tests: f32,
    /// For each record, whether it is in the corpus.
    searched: Vec<bool>,
    files: Vec<Evidence>,
}

/// For each of the catalog's records.
pub(super) fn gather(snapshot: &Snapshot, query: &Query, search: &Search, weights: &Weights) -> Result<Vec<Evidence>> {
    let records = snapshot.catalog.records.iter();
    let searched: Vec<_> = records.map(|record| record.file().is_some_and(|file| search.corpus.holds(file))).collect();
    let tests = if query.asks_for == Some(Role::Test) { 1.0 } else { weights.tests };
    let mut gathering =
        Gathering { snapshot, weights, tests, files: vec![Evidence::default(); searched.len()], searched };
    let scores = gathering.score_terms(query)?;
    gathering.pick_chunks(&scores);
    if let Some(name) = query.symbol {
        gathering.find_definitions(name)?;
    }
    gathering.fuse(search)?;
    Ok(gathering.files)
}

impl Gathering<'_> {
    /// Gives the score of each document, and adds to those of whole files.
    fn score_terms(&mut self, query: &Query) -> Result<Vec<f32>> {
        let (snapshot, sizes) = (self.snapshot, &self.snapshot.sizes);
        let [mut files, mut chunks, mut body, mut names] = [0.0_f32; 4];
        for size in sizes.iter().zip(&self.searched).filter_map(|(size, searched)| searched.then_some(size)) {
            files += 1.0;
            chunks += size.chunks as f32;
            body += size.body as f32;
            names += size.names as f32;
        }
        let [usual_chunk, usual_file, usual_names] =
            [body / chunks, body / files, names / files].map(|mean| mean.max(1.0));

        let mut scores = vec![0.0; snapshot.documents.len()];
        let mut defined = vec![0_u32; snapshot.documents.len()];
        let mut counts = vec![(0.0_f32, 0.0_f32); sizes.len()];
        let (mut postings, mut holders) = (Vec::new(), Vec::new());
        for (term, weight) in &query.terms {
            snapshot.postings(&Term::from_field_text(FIELDS.body, term), |number, document, count| {
                let file = document.file as usize;
                if self.searched[file] {
                    postings.push((number, document, count as f32));
                    if document.part.is_text() {
                        holders.extend((counts[file].0 == 0.0).then_some(file));
                        counts[file].0 += count as f32 * self.standing(document);
                    }
                }
            })?;
            snapshot.postings(&Term::from_field_text(FIELDS.names, term), |number, document, count| {
                if counts[document.file as usize].0 > 0.0 {
                    defined[number] = count;
                    counts[document.file as usize].1 += count as f32;
                }
            })?;
            let having = holders.len().max(1) as f32;
            let worth = weight * ((files - having + 0.5) / (having + 0.5)).ln_1p();
            for (number, document, count) in postings.drain(..) {
                let count = count + self.weights.defined_in_chunk * std::mem::take(&mut defined[number]) as f32;
                scores[number] += worth * CHUNK.at(count, f32::from(document.length) / usual_chunk);
            }
            for file in holders.drain(..) {
                let (in_body, in_names) = std::mem::take(&mut counts[file]);
                self.files[file].holds_whole_name |= query.whole_name.as_ref() == Some(term);
                self.files[file].whole_file += worth * FILE.at(in_body, sizes[file].body as f32 / usual_file);
                self.files[file].defined_names += worth * NAMES.at(in_names, sizes[file].names as f32 / usual_names);
            }
            snapshot.postings(&Term::from_field_text(FIELDS.folders, term), |_, document, _| {
                self.files[document.file as usize].folders += worth;
            })?;
        }
        Ok(scores)
    }

    fn pick_chunks(&mut self, scores: &[f32]) {
        for (number, &score) in scores.iter().enumerate().filter(|(_, score)| **score > 0.0) {
            let Some(document) = self.snapshot.documents[number] else { continue };
            let mut score = score * self.standing(document);
            let evidence = &mut self.files[document.file as usize];
            let leads = score > evidence.chunks[0].max(evidence.summary);
            if document.part.is_text() {
                for kept in evidence.chunks.iter_mut() {
                    (*kept, score) = (kept.max(score), kept.min(score));
                }
            } else if self.snapshot.file_at(document.file as usize).is_some_and(|file| file.summary == Summary::Written)
            {
                evidence.summary = score;
            } else {
                continue;
            }
            if leads {
                evidence.shown = Some(number);
            }
        }
    }

    /// A file that defines the name answers with its weightiest definition.
    fn find_definitions(&mut self, name: &str) -> Result<()> {
        for (grade, worth) in Grade::ALL.into_iter().zip(GRADES) {
            for (exact, worth) in [(true, worth), (false, worth * OTHER_SPELLING)] {
                let worth = worth * self.weights.definition;
                let term = Term::from_field_text(FIELDS.defines, &grade.term(name, exact));
                self.snapshot.postings(&term, |number, document, _| {
                    let evidence = &mut self.files[document.file as usize];
                    if worth > evidence.definition {
                        (evidence.definition, evidence.shown) = (worth, Some(number));
                    }
                })?;
            }
        }
        Ok(())
    }

    /// Adds the reciprocal of each file's rank in the second opinion.
    fn fuse(&mut self, search: &Search) -> Result<()> {
        let mut rank = 0.0;
        for &key in search.similar {
            let Some((number, document)) = self.snapshot.document_with(key)? else { continue };
            let evidence = &mut self.files[document.file as usize];
            if self.searched[document.file as usize] && evidence.similarity == 0.0 {
                evidence.similarity = self.weights.similar / (1.0 + rank / self.weights.similar_offset);
                evidence.shown.get_or_insert(number);
                rank += 1.0;
            }
        }
        Ok(())
    }

    fn standing(&self, document: Document) -> f32 {
        if document.part == Part::TestChunk { self.tests } else { 1.0 }
    }
}
