//! Which language a file is in.

mod table;

use std::path::Path;
use std::sync::OnceLock;

use crate::captures::Patterns;

/// An extension, and the test that a file's text has to pass.
type Claim = (&'static str, fn(&str) -> bool);

pub struct Language {
    pub name: &'static str,
    /// Not data or prose.
    pub is_code: bool,
    pub(crate) grammar: fn() -> tree_sitter::Language,
    queries: &'static [&'static str],
    /// Extensions with their dot and whole file names, in lower case. A `*` stands for anything.
    files: &'static [&'static str],
    interpreters: &'static [&'static str],
    /// Claims a file that its name gives to a later row.
    claims: Option<Claim>,
    /// What joins the parts of a path. Imports are written with the first.
    pub(crate) joints: &'static [&'static str],
    pub(crate) exports: Exports,
    /// The grammar knows no comma before a closing bracket, but the language does.
    pub(crate) has_trailing_commas: bool,
    pub(crate) has_preprocessor: bool,
    /// The grammar's scanner ends the process if more blocks than this are open.
    pub(crate) max_indents: Option<usize>,
}

/// How a language says that other files may use a symbol.
pub(crate) struct Exports {
    pub public: &'static [&'static str],
    pub private: &'static [&'static str],
    /// By its name, for a symbol with neither kind of keyword.
    pub top: fn(&str) -> bool,
    pub member: fn(&str) -> bool,
}

impl Language {
    pub fn all() -> impl Iterator<Item = &'static Language> {
        table::LANGUAGES.iter()
    }

    /// By the file's name in any letter case, or else by its `#!` line.
    pub fn detect(path: &Path, text: &str) -> Option<&'static Language> {
        let name = path.file_name()?.to_string_lossy().to_lowercase();
        let is_claimed = |(files, is_its): (&str, fn(&str) -> bool)| fits(files, &name) && is_its(text);
        Self::all()
            .find(|row| row.files.iter().any(|files| fits(files, &name)) || row.claims.is_some_and(is_claimed))
            .or_else(|| {
                let interpreter = interpreter(text)?;
                Self::all().find(|row| row.interpreters.contains(&interpreter))
            })
    }

    /// Compiled when the first file needs it, since that takes up to 40 ms.
    pub(crate) fn patterns(&self) -> &'static Patterns {
        static COMPILED: [OnceLock<Patterns>; table::COUNT] = [const { OnceLock::new() }; table::COUNT];
        let row = Self::all().position(|row| row.name == self.name).expect("every language is in the table");
        COMPILED[row].get_or_init(|| Patterns::new(&(self.grammar)(), &self.queries.concat()))
    }
}

fn fits(files: &str, name: &str) -> bool {
    match files.split_once('*') {
        Some((start, end)) => name.starts_with(start) && name.ends_with(end),
        None if files.starts_with('.') => name.ends_with(files),
        None => name == files,
    }
}

/// `python` in `#!/usr/bin/env -S python3.12 -u`.
fn interpreter(text: &str) -> Option<&str> {
    let line = text.trim_start_matches('\u{feff}').strip_prefix("#!")?.lines().next()?;
    let mut programs = line.split_whitespace().filter(|word| !word.starts_with('-') && !word.contains('='));
    let program = programs.find_map(|path| path.rsplit('/').next().filter(|name| *name != "env"))?;
    Some(program.trim_end_matches(|character: char| character.is_ascii_digit() || character == '.'))
}

/// Whether a header has what only C++ has, outside the part that a C header keeps for C++ compilers.
fn is_cpp_header(text: &str) -> bool {
    let mut is_guarded = false;
    text.trim_start_matches('\u{feff}').lines().map(str::trim).any(|line| {
        if ["#if", "#else", "#endif"].iter().any(|directive| line.starts_with(directive)) {
            is_guarded = line.contains("__cplusplus");
        }
        let code = line.split("//").next().and_then(|code| code.split("/*").next()).unwrap_or_default().trim_end();
        let opens =
            |word: &&str| code.starts_with(word) && (code.contains(['{', ';', ':']) || code.split(' ').count() == 2);
        let header = code.strip_prefix("#include").map(str::trim);
        !is_guarded
            && !code.starts_with('*')
            && (["class ", "namespace ", "using ", "enum class ", "constexpr ", "virtual "].iter().any(opens)
                || ["template<", "template <", "public:", "private:"].iter().any(|start| code.starts_with(start))
                || code.contains("std::")
                || header.is_some_and(|header| header.starts_with('<') && !header.contains('.')))
    })
}
