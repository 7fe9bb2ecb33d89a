//! One line of opencode's log: `key=value` pairs, where a value may be a quoted JSON string.

use std::borrow::Cow;

pub struct Line<'a>(Vec<(&'a str, &'a str)>);

impl<'a> Line<'a> {
    pub fn parse(line: &'a str) -> Self {
        let mut fields = Vec::new();
        let mut rest = line.trim_end();
        while let Some((before, after)) = rest.split_once('=') {
            let length =
                if after.starts_with('"') { quoted_length(after) } else { after.find(' ').unwrap_or(after.len()) };
            fields.push((before.rsplit(' ').next().unwrap_or(before), &after[..length]));
            rest = &after[length..];
        }
        Self(fields)
    }

    /// `None` also for the `undefined` that JavaScript writes.
    pub fn get(&self, key: &str) -> Option<Cow<'a, str>> {
        let value = self.0.iter().find(|(name, _)| *name == key)?.1;
        match value {
            "undefined" => None,
            _ if value.starts_with('"') => Some(serde_json::from_str::<String>(value).map_or(value.into(), Cow::Owned)),
            _ => Some(value.into()),
        }
    }
}

fn quoted_length(text: &str) -> usize {
    let mut escaped = true; // Skips the opening quote.
    let end = text.bytes().position(|byte| {
        let closes = byte == b'"' && !escaped;
        escaped = byte == b'\\' && !escaped;
        closes
    });
    end.map_or(text.len(), |end| end + 1)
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
        fn a_field_before_any_garbage_is_found(garbage in "[a-c目=\" \\\\]{0,40}") {
            let text = format!("run=a1 {garbage}");
            prop_assert_eq!(Line::parse(&text).get("run"), Some("a1".into()));
        }
    }
}
