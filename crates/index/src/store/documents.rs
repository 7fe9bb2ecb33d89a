//! What a file becomes in the store: one document for itself, one for each chunk, and one for its summary.

use std::sync::LazyLock;

use loopbell_syntax::{Chunk, Facts, Kind, Lines, Symbol};
use serde::{Deserialize, Serialize};
use tantivy::TantivyDocument;
use tantivy::schema::{FAST, Field, INDEXED, IndexRecordOption, STORED, Schema, TextFieldIndexing, TextOptions};

use crate::catalog::{file_id, hash};
use crate::terms::{Splitter, fold};
use crate::{File, Result, Role, Summary};

pub(crate) static FIELDS: LazyLock<Fields> = LazyLock::new(Fields::new);

pub(crate) struct Fields {
    pub schema: Schema,
    /// The file's id.
    pub file: Field,
    /// The same again, on its summary alone.
    pub summary_of: Field,
    pub part: Field,
    pub key: Field,
    /// A file's [`Facts`], or a [`StoredChunk`].
    pub payload: Field,
    /// The terms of a chunk's text.
    pub body: Field,
    /// The terms of the names that a chunk defines.
    pub names: Field,
    /// Those names whole, as [`Grade::term`] gives them.
    pub defines: Field,
    /// The terms of the folders that a file is in.
    pub folders: Field,
}

impl Fields {
    fn new() -> Fields {
        let mut schema = Schema::builder();
        let terms = TextFieldIndexing::default().set_tokenizer("whitespace");
        let terms = TextOptions::default().set_indexing_options(terms.set_index_option(IndexRecordOption::WithFreqs));
        let [body, names, defines, folders] =
            ["body", "names", "defines", "folders"].map(|name| schema.add_text_field(name, terms.clone()));
        Fields {
            file: schema.add_u64_field("file", INDEXED | FAST),
            summary_of: schema.add_u64_field("summary_of", INDEXED),
            part: schema.add_u64_field("part", FAST),
            key: schema.add_u64_field("key", INDEXED | FAST),
            payload: schema.add_bytes_field("payload", STORED),
            schema: schema.build(),
            body,
            names,
            defines,
            folders,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    File,
    Chunk,
    /// A chunk of the tests that some languages keep beside the code.
    TestChunk,
    Summary,
}

impl Part {
    pub const ALL: [Part; 4] = [Part::File, Part::Chunk, Part::TestChunk, Part::Summary];

    pub fn is_text(self) -> bool {
        matches!(self, Part::Chunk | Part::TestChunk)
    }
}

/// How likely a symbol is to be the one that its name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Grade {
    Type,
    Function,
    Member,
    Minor,
}

impl Grade {
    pub const ALL: [Grade; 4] = [Grade::Type, Grade::Function, Grade::Member, Grade::Minor];

    pub fn of(symbol: &Symbol) -> Grade {
        match symbol.kind {
            _ if symbol.is_declaration || symbol.is_test => Grade::Minor,
            Kind::Class | Kind::Struct | Kind::Interface | Kind::Trait | Kind::Enum | Kind::Type => Grade::Type,
            Kind::Function | Kind::Macro | Kind::Block => Grade::Function,
            Kind::Constant | Kind::Variable if symbol.parent.is_none() && symbol.exported => Grade::Function,
            Kind::Method | Kind::Constant | Kind::Module | Kind::Heading => Grade::Member,
            Kind::Impl | Kind::Variable | Kind::Field | Kind::Variant | Kind::Test | Kind::Key => Grade::Minor,
        }
    }

    /// The term of a definition of this grade, by its exact spelling or by any.
    pub fn term(self, name: &str, exact: bool) -> String {
        let grade = self as u8;
        if exact {
            format!("{grade}={}", name.replace(char::is_whitespace, ""))
        } else {
            format!("{grade}~{}", fold(name))
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredChunk<'a> {
    pub lines: Lines,
    pub symbol: Option<String>,
    pub text: &'a str,
}

pub(crate) fn documents(
    file: &File,
    text: &str,
    facts: &Facts,
    splitter: &mut Splitter,
) -> Result<Vec<TantivyDocument>> {
    let id = file_id(&file.path);
    let mut whole = document(id, Part::File, &postcard::to_stdvec(facts)?);
    whole.add_text(FIELDS.folders, splitter.terms(file.path.rsplit_once('/').unwrap_or_default().0));
    let mut documents = vec![whole];

    let mut symbols: Vec<&Symbol> = facts.symbols.iter().collect();
    symbols.sort_by_key(|symbol| symbol.line);
    let mut rest = symbols.as_slice();
    for chunk in &facts.chunks {
        let defined;
        (defined, rest) = rest.split_at(rest.partition_point(|symbol| symbol.line <= chunk.lines.end));
        let main = main_symbol(facts, chunk, defined);
        let is_test = main.is_some_and(|symbol| symbol.is_test) && defined.iter().all(|symbol| symbol.is_test);
        let symbol = main.map(|symbol| facts.qualified(symbol));
        let stored = StoredChunk { lines: chunk.lines, symbol, text: &text[chunk.bytes.clone()] };
        let part = if is_test && file.role != Role::Test { Part::TestChunk } else { Part::Chunk };
        let mut document = chunk_document(&file.path, id, part, &stored, splitter)?;
        for symbol in defined {
            let grade = Grade::of(symbol);
            document.add_text(FIELDS.defines, grade.term(&symbol.name, false));
            if grade != Grade::Minor {
                document.add_text(FIELDS.defines, grade.term(&symbol.name, true));
                document.add_text(FIELDS.names, splitter.terms(&symbol.name));
            }
        }
        documents.push(document);
    }
    if file.summary == Summary::Derived {
        documents.push(summary_document(file, &crate::summary::derive(file, text, facts), splitter)?);
    }
    Ok(documents)
}

pub(crate) fn summary_document(file: &File, text: &str, splitter: &mut Splitter) -> Result<TantivyDocument> {
    let id = file_id(&file.path);
    let stored = StoredChunk { lines: Lines { start: 1, end: file.lines }, symbol: None, text };
    let mut document = chunk_document(&file.path, id, Part::Summary, &stored, splitter)?;
    document.add_u64(FIELDS.summary_of, id);
    Ok(document)
}

fn chunk_document(
    path: &str,
    id: u64,
    part: Part,
    chunk: &StoredChunk,
    splitter: &mut Splitter,
) -> Result<TantivyDocument> {
    let mut document = document(id, part, &postcard::to_stdvec(chunk)?);
    document.add_u64(FIELDS.key, hash(&[path.as_bytes(), chunk.text.as_bytes()]));
    document.add_text(FIELDS.body, splitter.terms(chunk.text));
    Ok(document)
}

fn document(id: u64, part: Part, payload: &[u8]) -> TantivyDocument {
    let mut document = TantivyDocument::new();
    document.add_u64(FIELDS.file, id);
    document.add_u64(FIELDS.part, part as u64);
    document.add_bytes(FIELDS.payload, payload);
    document
}

/// The weightiest symbol that starts in a chunk, or else the one that the chunk is part of.
fn main_symbol<'a>(facts: &'a Facts, chunk: &Chunk, defined: &[&'a Symbol]) -> Option<&'a Symbol> {
    let weightiest = defined.iter().copied().min_by_key(|symbol| Grade::of(symbol));
    weightiest.filter(|symbol| Grade::of(symbol) != Grade::Minor).or(facts.symbol_at(chunk.lines.start)).or(weightiest)
}
