//! One line of opencode's log: `key=value` pairs, where a value may be a quoted JSON string, or else a JSON object.

use std::borrow::Cow;
use std::collections::BTreeMap;

use memchr::{memchr, memchr2};
use serde_json::value::RawValue;

/// Objects nested deeper than this stay values.
const DEEPEST: usize = 4;

pub struct Line<'a>(Vec<(Cow<'a, str>, &'a str)>);

impl<'a> Line<'a> {
    pub fn parse(line: &'a str) -> Self {
        let mut parsed = Self(Vec::with_capacity(16));
        let line = line.trim_ascii();
        if parsed.add_object("", line, DEEPEST).is_none() {
            parsed.add_pairs(line);
        }
        parsed
    }

    fn add_pairs(&mut self, mut rest: &'a str) {
        while let Some(stop) = rest.bytes().position(|byte| byte == b'=' || byte == b' ') {
            let (name, after) = (&rest[..stop], &rest[stop + 1..]);
            if rest.as_bytes()[stop] == b' ' {
                rest = after;
                continue;
            }
            let end = if after.starts_with('"') { quote_end(after) } else { memchr(b' ', after.as_bytes()) };
            let (value, others) = after.split_at(end.unwrap_or(after.len()));
            rest = others.strip_prefix(' ').unwrap_or(others);
            self.0.push((name.into(), value));
        }
    }

    /// Nested names are joined with dots, as in the other form.
    fn add_object(&mut self, prefix: &str, json: &'a str, depth: usize) -> Option<()> {
        if depth == 0 || !json.starts_with('{') {
            return None;
        }
        for (name, value) in serde_json::from_str::<BTreeMap<String, &RawValue>>(json).ok()? {
            let (name, value) = (if prefix.is_empty() { name } else { format!("{prefix}.{name}") }, value.get());
            // Effect, which opencode logs through, keeps an entry's own fields there.
            let inner = if name == "annotations" { "" } else { &name };
            if value != "null" && self.add_object(inner, value, depth - 1).is_none() {
                self.0.push((name.into(), value));
            }
        }
        Some(())
    }

    /// `None` also for the `undefined` that JavaScript writes.
    #[inline]
    pub fn get(&self, key: &str) -> Option<Cow<'a, str>> {
        decode(self.0.iter().find(|(name, _)| name == key)?.1)
    }

    /// The value of the first of these names that the line has.
    pub fn any(&self, keys: &[&str]) -> Option<Cow<'a, str>> {
        keys.iter().find_map(|key| self.get(key))
    }

    /// Each name with its value as written.
    pub fn fields(&self) -> impl Iterator<Item = (&str, &'a str)> {
        self.0.iter().map(|(name, value)| (&**name, *value))
    }
}

/// A value as written, without its quotes and escapes.
pub fn decode(value: &str) -> Option<Cow<'_, str>> {
    match value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(plain) if memchr(b'\\', plain.as_bytes()).is_none() => Some(plain.into()),
        Some(escaped) => Some(serde_json::from_str::<String>(value).map_or(escaped.into(), Cow::Owned)),
        None => (value != "undefined").then_some(value.into()),
    }
}

/// The offset just past the quote that closes `text`'s opening one.
fn quote_end(text: &str) -> Option<usize> {
    let (bytes, mut at) = (text.as_bytes(), 1);
    loop {
        at += memchr2(b'"', b'\\', bytes.get(at..)?)?;
        if bytes[at] == b'"' {
            return Some(at + 1);
        }
        at += 2;
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn a_quoted_value_cannot_pose_as_a_field() {
        let line = Line::parse("run=a1 title=\"x message=\\\"exiting loop\\\"\" message=created parentID=undefined\r");
        assert_eq!(line.get("message").as_deref(), Some("created"));
        assert_eq!(line.get("parentID"), None);
    }

    #[test]
    fn a_name_matches_whole_and_the_first_field_wins() {
        let line = Line::parse(r#"session.id=ses_1 id=per_1 note="say \"hi\"" id="per_2""#);
        assert_eq!(line.get("id").as_deref(), Some("per_1"));
        assert_eq!(line.get("note").as_deref(), Some(r#"say "hi""#));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), ..ProptestConfig::default() })]

        #[test]
        fn any_quoted_value_reads_back(value in any::<String>(), tail in "[\\\\\" =]{0,4}") {
            let value = value + &tail;
            let text = format!("a=1 key={} z=2", serde_json::to_string(&value).unwrap());
            let line = Line::parse(&text);
            prop_assert_eq!(line.get("key"), Some(value.into()));
            prop_assert_eq!(line.get("z"), Some("2".into()));
        }

        #[test]
        fn json_reads_as_pairs_do(value in any::<String>(), number in any::<u32>()) {
            let json = serde_json::json!({ "session": { "id": value }, "annotations": { "step": number }, "gone": null });
            let text = json.to_string();
            let line = Line::parse(&text);
            prop_assert_eq!(line.get("session.id"), Some(value.into()));
            prop_assert_eq!(line.get("step"), Some(number.to_string().into()));
            prop_assert_eq!(line.get("gone"), None);
        }

        #[test]
        fn a_line_cut_anywhere_keeps_the_fields_before_the_cut(value in any::<String>(), cut in 0..60usize) {
            let rest: String = format!("key={} z=2", serde_json::to_string(&value).unwrap()).chars().take(cut).collect();
            let text = format!("run=a1 {rest}");
            let line = Line::parse(&text);
            prop_assert_eq!(line.get("run"), Some("a1".into()));
            prop_assert!(line.get("z").is_none_or(|z| "2".starts_with(&*z)));
        }

        #[test]
        fn a_field_before_any_garbage_is_found(garbage in "[a-c目=\" \\\\]{0,40}") {
            let text = format!("run=a1 {garbage}");
            prop_assert_eq!(Line::parse(&text).get("run"), Some("a1".into()));
        }
    }
}
