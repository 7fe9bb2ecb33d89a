//! Definitions in a language that has no grammar here. Most announce one with a keyword before its name.

use loopbell_syntax::{Kind, Lines, Symbol};

use super::is_among;

const KEYWORDS: [(&str, Kind); 9] = [
    ("class object actor contract", Kind::Class),
    ("struct record message", Kind::Struct),
    ("protocol interface trait mixin defprotocol service", Kind::Interface),
    ("enum", Kind::Enum),
    ("type typealias newtype data", Kind::Type),
    ("module defmodule", Kind::Module),
    ("extension", Kind::Impl),
    ("def defp defn defun defmacro fn func fun function proc sub rpc", Kind::Function),
    ("const", Kind::Constant),
];
const MODIFIERS: &str = "pub public private protected internal fileprivate open export local static final abstract \
                         sealed case override async inline extern implicit mutating indirect default";
const LONGEST_SIGNATURE: usize = 200;

pub(crate) fn guess_symbols(text: &str) -> Vec<Symbol> {
    let mut symbols = Vec::new();
    let mut start = 0;
    for (line, number) in text.split_inclusive('\n').zip(1..) {
        let bytes = start..start + line.len();
        start = bytes.end;
        let Some((kind, qualified)) = definition(line) else { continue };
        let (owner, name) = qualified.rsplit_once(['.', ':']).unwrap_or(("", qualified));
        symbols.push(Symbol {
            name: name.to_owned(),
            kind,
            lines: Lines { start: number, end: number },
            bytes,
            line: number,
            signature: loopbell_model::one_line(line, LONGEST_SIGNATURE),
            parent: None,
            owner: (!owner.is_empty()).then(|| owner.to_owned()),
            exported: !line.split_whitespace().any(|word| is_among(word, "private fileprivate local defp")),
            is_test: false,
            is_declaration: kind == Kind::Impl,
        });
    }
    symbols
}

fn definition(line: &str) -> Option<(Kind, &str)> {
    let mut words = line.trim_start().trim_start_matches('(').split_whitespace();
    let mut kind = kind_of(words.find(|word| !is_among(word, MODIFIERS) && !word.starts_with('@'))?)?;
    let mut word = words.next()?;
    // As in `class func`.
    if let (Kind::Class, Some(inner)) = (kind, kind_of(word)) {
        (kind, word) = (inner, words.next()?);
    }
    let name = word.split(|c: char| !c.is_alphanumeric() && !"_.:".contains(c)).next()?.trim_end_matches(['.', ':']);
    let is_name = match kind {
        Kind::Function => name.starts_with(|c: char| c.is_alphabetic() || c == '_'),
        // Without the capital it is a sentence, or a local variable.
        _ => name.starts_with(char::is_uppercase) && !line.contains("import"),
    };
    is_name.then_some((kind, name))
}

fn kind_of(word: &str) -> Option<Kind> {
    KEYWORDS.iter().find(|(keywords, _)| is_among(word, keywords)).map(|(_, kind)| *kind)
}
