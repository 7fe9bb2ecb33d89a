//! Turns code and prose into the terms that are indexed and searched for.

use foldhash::HashMap;
use frostem::{Algorithm, Stemmer};

/// Anything longer is data, such as base64.
const LONGEST_WORD: usize = 100;
const MOST_REMEMBERED: usize = 100_000;

/// Remembers the words that it has seen, since a project repeats few of them and stemming is slow.
#[derive(Default)]
pub(crate) struct Splitter {
    words: HashMap<Box<str>, Box<str>>,
    stems: HashMap<Box<str>, Box<str>>,
}

impl Splitter {
    /// The terms of a text, each followed by a space: `readFiles` gives `read file readfil `.
    pub fn terms(&mut self, text: &str) -> String {
        if self.words.len() > MOST_REMEMBERED {
            *self = Splitter::default();
        }
        let mut terms = String::with_capacity(text.len() * 2);
        for word in words(text) {
            match self.words.get(word) {
                Some(known) => terms.push_str(known),
                None => {
                    let split = self.split(word);
                    terms.push_str(&split);
                    self.words.insert(word.into(), split.into());
                }
            }
        }
        terms
    }

    fn split(&mut self, word: &str) -> String {
        let mut terms = String::new();
        let mut add = |term: &str| terms.extend([term, " "]);
        if word.starts_with(is_unspaced) {
            character_pairs(word).for_each(add);
            return terms;
        }
        let parts = parts(word);
        for part in parts.iter().filter(|part| part.len() > 1) {
            add(self.stems.entry(part.as_str().into()).or_insert_with(|| stem(part).into()));
        }
        if parts.len() > 2 {
            parts.windows(2).for_each(|pair| add(&stem(&pair.concat())));
        }
        if parts.len() > 1 {
            add(&stem(&parts.concat()));
        }
        terms
    }
}

pub(crate) fn stem(lower_case: &str) -> String {
    Stemmer::new(Algorithm::English).stem(lower_case).into_owned()
}

/// The identifiers, numbers and words of a text.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    let all = std::iter::from_fn(move || {
        rest = &rest[rest.find(is_in_word)?..];
        let unspaced = rest.starts_with(is_unspaced);
        let word;
        (word, rest) = rest.split_at(rest.find(|c| !is_in_word(c) || is_unspaced(c) != unspaced).unwrap_or(rest.len()));
        Some(word)
    });
    all.filter(|word| word.len() <= LONGEST_WORD || word.starts_with(is_unspaced))
}

/// In lower case: `parseHTTP2_frame` is `parse`, `http`, `2` and `frame`.
pub(crate) fn parts(word: &str) -> Vec<String> {
    let mut parts = Vec::new();
    for piece in word.split('_').filter(|piece| !piece.is_empty()) {
        let mut start = 0;
        for (before, (at, c)) in piece.chars().zip(piece.char_indices().skip(1)) {
            let after = &piece[at + c.len_utf8()..];
            // The `s` of `URLs` starts no word.
            let ends_acronym =
                after.chars().take_while(|c| c.is_lowercase()).ne(['s']) && after.starts_with(char::is_lowercase);
            if before.is_numeric() != c.is_numeric() || (c.is_uppercase() && (before.is_lowercase() || ends_acronym)) {
                parts.push(piece[start..at].to_lowercase());
                start = at;
            }
        }
        parts.push(piece[start..].to_lowercase());
    }
    parts
}

/// A name without its letter case and separators, so that `user_id` equals `UserID`.
pub(crate) fn fold(name: &str) -> String {
    name.chars().filter(|&c| c != '_' && c != '-' && !c.is_whitespace()).flat_map(char::to_lowercase).collect()
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Chinese and Japanese put no space between words, and Korean joins endings to them.
pub(crate) fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{3040}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}' | '\u{f900}'..='\u{faff}')
}

/// Each two neighbouring characters, or the only one.
pub(crate) fn character_pairs(word: &str) -> impl Iterator<Item = &str> {
    let starts = || word.char_indices().map(|(at, _)| at);
    starts().zip(starts().skip(2).chain([word.len()])).map(|(start, end)| &word[start..end])
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn identifiers_are_cut_where_their_words_meet() {
        assert_eq!(parts("parseHTTP2_frame"), ["parse", "http", "2", "frame"]);
        assert_eq!(parts("XMLHttpRequest"), ["xml", "http", "request"]);
        assert_eq!(parts("__allURLsOf__"), ["all", "urls", "of"]);
        assert_eq!(parts("ÉcoleÉté"), ["école", "été"]);
    }

    #[test]
    fn every_style_of_a_name_has_the_same_terms() {
        for name in ["readFiles", "read_files", "READ_FILE", "ReadFile"] {
            assert_eq!(Splitter::default().terms(name), "read file readfil ");
        }
    }

    #[test]
    fn text_without_spaces_gives_pairs_of_characters() {
        assert_eq!(Splitter::default().terms("读取配置json，好"), "读取 取配 配置 json 好 ");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), ..ProptestConfig::default() })]

        #[test]
        fn remembering_changes_nothing(text in "[a-cA-C0-9_ .İßé配置\n]{0,40}|\\PC{0,40}") {
            let mut splitter = Splitter::default();
            let first = splitter.terms(&text);
            prop_assert!(!first.contains("  "));
            prop_assert_eq!(splitter.terms(&text), first);
        }
    }
}
