//! Passwords that have no form of their own, and are known by the name that they are given.

use std::ops::Range;
use std::sync::LazyLock;

use regex::bytes::Regex;

use super::{is_among, stem_and_extension};

const NAME: &str = r"(?i:passw(?:or)?d|passphrase|secret|(?:secret|api|access)[_-]?key|(?:access|auth|api)[_-]?token)";
/// In these files a value needs no quotes.
const UNQUOTED: &str = "yaml yml ini cfg conf cnf properties";
const SHORTEST: usize = 4;
/// Switches, types and rules, in any case.
const PLAIN_WORDS: &str = "true false null none undefined string boolean number integer required optional";
/// The longest of the names in [`NAMES_NONE`] fits, with what follows it.
const NAME_REACH: usize = 64;

/// Each pattern's groups are the password. A value with a space in it is far more often a label or a message.
static ANYWHERE: LazyLock<[Regex; 3]> = LazyLock::new(|| {
    let assigned = r#"(?:["']?:|["']?\]?(?:: ?[&'\w ]{1,16}?)? *(?::=|=>|=)) *"#;
    let quoted = r#"(?:"((?:[^"\\\s]|\\.)+)"|'((?:[^'\\\s]|\\.)+)')"#;
    let variable = r#"(?m:(?:PASSWORD|PASSWD|SECRET|_KEY|_TOKEN)=([^\s"'`$(){},;=]+={0,2})(?:[ \t\r]|$))"#;
    let address = r#"://[\w.%-]*:([^\s"'`/@]+)@\w"#;
    [&format!("{NAME}{assigned}{quoted}"), variable, address].map(compiled)
});
static IN_SETTINGS: LazyLock<Regex> =
    LazyLock::new(|| compiled(&format!(r#"(?m){NAME}[ \t]*[:=][ \t]*([^\s"'\[&*!]\S*)(?:[ \t]+#.*)?[ \t\r]*$"#)));
static NAMES_ONE: LazyLock<Regex> = LazyLock::new(|| compiled(&format!(r"^[A-Za-z_./:-]*{NAME}[A-Za-z_./:-]*$")));
/// In `"password=" + typed + "&"` the quote after the name ends a string, so what seems quoted is code.
static JOINS_STRINGS: LazyLock<Regex> = LazyLock::new(|| compiled(r#"^["']?(?:[+.&|].*[+.&|]|[,;)].*[,(\[=])["']?$"#));
/// A mask, or the path of a key's file. Base64 can start with a slash, but has no dot.
static STANDS_FOR_ONE: LazyLock<Regex> =
    LazyLock::new(|| compiled(r"^(?:\*+|\.+|x+|X+|(?:~|\.{0,2})/[\w./-]*(?:\.pem|\.key|/id_(?:rsa|ecdsa|ed25519)))$"));
/// The text before a value that is a column, a tokenizer's mark, or the name of a secret that is kept elsewhere.
static NAMES_NONE: LazyLock<Regex> = LazyLock::new(|| {
    let names = "(?:SORT|FOREIGN|PARTITION)_KEY|(?:BOS|EOS|PAD|UNK)_TOKEN|existingSecret|imagePullSecret";
    compiled(&format!(r#"(?:^|[^A-Za-z0-9])(?:{names})["']? ?[:=] ?["']?$"#))
});

fn compiled(pattern: &str) -> Regex {
    Regex::new(&format!("(?-u){pattern}")).expect("a valid pattern")
}

pub(super) fn passwords(text: &str, path: &str) -> Vec<Range<usize>> {
    let is_unquoted = is_among(&stem_and_extension(path).1.to_ascii_lowercase(), UNQUOTED);
    let patterns = ANYWHERE.iter().chain(is_unquoted.then(|| &*IN_SETTINGS));
    let found = patterns.flat_map(|pattern| pattern.captures_iter(text.as_bytes()));
    let values = found.filter_map(|groups| groups.iter().skip(1).flatten().next());
    let is_named_as_one = |at: usize| !NAMES_NONE.is_match(&text.as_bytes()[at.saturating_sub(NAME_REACH)..at]);
    let values = values.filter(|value| is_password(value.as_bytes()) && is_named_as_one(value.start()));
    values.map(|value| value.range()).collect()
}

/// Not a placeholder, a switch, a translation, code, or the name of a field or a variable.
fn is_password(value: &[u8]) -> bool {
    value.len() >= SHORTEST
        && value.is_ascii()
        && !matches!(value, [b'$' | b'{' | b'<' | b'%', ..] | [b'#', b'{', ..])
        && !PLAIN_WORDS.split(' ').any(|word| value.eq_ignore_ascii_case(word.as_bytes()))
        && !STANDS_FOR_ONE.is_match(value)
        && !NAMES_ONE.is_match(value)
        && !JOINS_STRINGS.is_match(value)
}
