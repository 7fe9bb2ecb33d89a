use std::path::Path;

use loopbell_syntax::{Facts, Kind};
use serde::{Deserialize, Serialize};

use super::{file_name, is_among, stem_and_extension};

const PROSE: &str = "md mdx markdown rst adoc asciidoc org rdoc txt";
const PROSE_NAMES: &str = "readme license licence copying notice authors changelog changes news contributing todo";
const DATA: &str = "json jsonc json5 jsonl ndjson yaml yml toml ini cfg conf properties xml csv tsv plist po pot log \
                    patch diff mod csproj sln props resx";
const EXAMPLES: &str = "example examples sample samples demo demos bench benches benchmark benchmarks docs doc docs_src \
                        www website playground";
const VENDORED: &str = "vendor vendored _vendor third_party third-party thirdparty 3rdparty deps legacy deprecated";
const STUBS: &str = ".d.ts .d.mts .d.cts .pyi .pxd .rbi .rbs .mli";
const HEADERS: &str = "h hh hpp hxx";

/// What a file is to its project, going by its path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Source,
    /// Or kept only for old callers.
    Vendored,
    /// Or a benchmark, or part of the documentation's site.
    Example,
    Test,
    /// Settings too.
    Data,
    Docs,
}

impl Role {
    pub(crate) fn of(path: &str) -> Role {
        let lower = path.to_ascii_lowercase();
        let name = file_name(&lower);
        let (stem, extension) = stem_and_extension(name);
        // Below `src/main/java`, folders spell a package, and `com/example` is none of the project's examples.
        let folders = || lower.split('/').take_while(|part| *part != name && !is_among(part, "java kotlin scala"));
        let is_build_file = name == "cmakelists.txt" || (stem.starts_with("requirements") && extension == "txt");
        if (is_among(extension, PROSE) && !is_build_file) || is_among(name, PROSE_NAMES) {
            Role::Docs
        } else if is_among(extension, DATA) || stem.is_empty() {
            Role::Data
        } else if loopbell_syntax::is_test_path(Path::new(path)) {
            Role::Test
        } else if folders().any(|folder| is_among(folder.trim_start_matches(['_', '.']), EXAMPLES)) {
            Role::Example
        } else if folders().any(|folder| is_among(folder, VENDORED)) {
            Role::Vendored
        } else {
            Role::Source
        }
    }
}

/// Whether it names functions whose bodies are elsewhere. Much C++ has the bodies in its headers.
pub(crate) fn only_declares(path: &str, facts: &Facts) -> bool {
    let functions = facts.symbols.iter().filter(|symbol| symbol.kind.is_callable() && symbol.kind != Kind::Macro);
    let balance: i64 = functions.map(|symbol| if symbol.is_declaration { 1 } else { -1 }).sum();
    STUBS.split(' ').any(|ending| path.ends_with(ending))
        || (is_among(stem_and_extension(path).1, HEADERS) && balance >= 0)
}
