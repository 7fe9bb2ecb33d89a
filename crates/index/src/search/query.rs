//! What a query's words are taken to mean.

use std::collections::BTreeMap;

use super::Weights;
use crate::Role;
use crate::source::is_among;
use crate::terms::{character_pairs, fold, is_unspaced, parts, stem, words};

/// A pasted page is searched by its beginning.
const MOST_WORDS: usize = 128;
const MOST_CHARACTERS: usize = 2000;
const STOP_WORDS: &str = "a across an and are as at be between by can do does during for from has have how i if in into \
                          is it its like me my of on or should that the their then there these this to was we were \
                          what when where which while who why will with you";
const ROLE_WORDS: [(&str, Role); 3] = [
    ("test tests spec specs", Role::Test),
    ("example examples demo benchmark benchmarks", Role::Example),
    ("yaml yml toml manifest", Role::Data),
];

pub(super) struct Query<'a> {
    /// Each with its weight.
    pub terms: BTreeMap<String, f32>,
    /// The parts of its words in order, without the stop words.
    pub parts: Vec<String>,
    /// The first letters of an identifier's parts, and of three or four parts in a row.
    pub initials: Vec<String>,
    /// The name that the whole query is.
    pub symbol: Option<&'a str>,
    /// The term for that name, if it has several parts.
    pub whole_name: Option<String>,
    pub asks_for: Option<Role>,
}

impl<'a> Query<'a> {
    pub fn new(text: &'a str, weights: &Weights) -> Query<'a> {
        let text = text[..text.floor_char_boundary(MOST_CHARACTERS)].trim();
        let all: Vec<_> = words(text).take(MOST_WORDS).collect();
        let is_stop_word = |word: &str| is_among(&word.to_lowercase(), STOP_WORDS);
        let says_more = !all.iter().all(|word| is_stop_word(word));
        let weight = |word: &str| if says_more && is_stop_word(word) { weights.stop_word } else { 1.0 };
        let mut query = Query {
            terms: BTreeMap::new(),
            parts: Vec::new(),
            initials: Vec::new(),
            symbol: all.last().copied().filter(|_| !text.contains(char::is_whitespace)),
            whole_name: None,
            asks_for: asked_role(&all),
        };
        for (at, &word) in all.iter().enumerate().filter(|(_, word)| weight(word) > 0.0) {
            let parts = parts(word);
            if word.starts_with(is_unspaced) {
                character_pairs(word).for_each(|pair| query.add(pair.to_owned(), 1.0));
            } else if let [only] = &parts[..] {
                query.add(stem(only), weight(word));
            } else {
                parts.iter().for_each(|part| query.add(stem(part), weights.identifier_part));
                let whole = stem(&parts.concat());
                query.whole_name = (all.len() == 1).then(|| whole.clone());
                query.add(whole, weights.identifier);
                query.initials.push(initials(&parts));
            }
            if let Some(next) = all.get(at + 1).filter(|next| weight(next) > 0.0) {
                query.add(stem(&(fold(word) + &fold(next))), weights.joined_words);
            }
            query.parts.extend(parts);
        }
        query.initials.extend(query.parts.windows(3).chain(query.parts.windows(4)).map(initials));
        query
    }

    fn add(&mut self, term: String, weight: f32) {
        if weight > 0.0 && term.len() > 1 {
            let known = self.terms.entry(term).or_default();
            *known = known.max(weight);
        }
    }
}

fn initials(parts: &[String]) -> String {
    parts.iter().filter_map(|part| part.chars().next()).collect()
}

/// "tests of the parser" and "parser tests" ask for tests, and "how tests are collected" does not.
fn asked_role(words: &[&str]) -> Option<Role> {
    let role = |word: &&str| ROLE_WORDS.iter().find(|(names, _)| is_among(&word.to_lowercase(), names));
    words.first().into_iter().chain(words.last()).find_map(role).map(|(_, role)| *role)
}
