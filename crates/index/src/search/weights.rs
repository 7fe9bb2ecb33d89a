use serde::{Deserialize, Serialize};

/// The rules of ranking, each with its reason. `benches/index` shows what each one is worth.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Weights {
    // A query's terms, beside 1 for a plain word.
    /// Words such as "how" and "the" are rare in code, and would pass for telling ones.
    pub stop_word: f32,
    /// One who writes `readFile` means that name, more than reading and files.
    pub identifier: f32,
    pub identifier_part: f32,
    /// Prose says "thread pool" where code says `threadpool` or `ThreadPool`.
    pub joined_words: f32,

    // Added up for each file.
    /// The words stand together in one place.
    pub best_chunk: f32,
    /// A file that is about a thing comes back to it.
    pub next_chunks: f32,
    /// The words of a broad question are spread over a file.
    pub whole_file: f32,
    /// What a file defines says more than what it uses. The first is for the file, the second counts within a chunk.
    pub defined_names: f32,
    pub defined_in_chunk: f32,
    /// A query that is one name asks for its definition.
    pub definition: f32,
    /// A file is named for its subject. This goes by the share of its name that the query holds.
    pub file_name: f32,
    /// Names are cut short: `auth`, `config`, `sse`. This is what such a match counts, beside 1.
    pub abbreviation: f32,
    /// The query's words anywhere among the folders.
    pub folders: f32,
    /// Most of what a project does, it does in its large files. This goes by the logarithm.
    pub size: f32,
    /// The first file of the second opinion gets this, and the one `similar_offset` places later half.
    pub similar: f32,
    pub similar_offset: f32,

    // Factors for what repeats the words of the code that is looked for, but does not do the work.
    pub tests: f32,
    pub examples: f32,
    pub vendored: f32,
    pub data: f32,
    pub declarations: f32,
    /// For a query of one name, such as `E0599`: a file full of its parts is not where that name stands.
    pub only_parts: f32,
}

impl Default for Weights {
    fn default() -> Weights {
        Weights {
            stop_word: 0.0,
            identifier: 1.5,
            identifier_part: 0.7,
            joined_words: 0.3,
            best_chunk: 2.7,
            next_chunks: 0.8,
            whole_file: 1.0,
            defined_names: 1.3,
            defined_in_chunk: 2.0,
            definition: 4.0,
            file_name: 2.0,
            abbreviation: 0.85,
            folders: 1.5,
            size: 0.3,
            similar: 3.0,
            similar_offset: 5.0,
            tests: 0.45,
            examples: 0.5,
            vendored: 0.7,
            data: 0.55,
            declarations: 0.8,
            only_parts: 0.5,
        }
    }
}
