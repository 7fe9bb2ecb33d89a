//! The fields that any line may have, under the names that either version gives them.

use std::borrow::Cow;

use loopbell_model::{Level, Millis};

use crate::log::line::{Line, decode};

pub struct Record<'a> {
    pub raw: &'a str,
    pub line: Line<'a>,
    pub message: Option<Cow<'a, str>>,
    /// The process that wrote it.
    pub run: Option<Cow<'a, str>>,
    pub session: Option<Cow<'a, str>>,
    /// The folder that the line itself names.
    pub directory: Option<Cow<'a, str>>,
    /// Only opencode 2 names a role.
    pub is_version_2: bool,
    pub time: Option<Cow<'a, str>>,
    level: Option<&'a str>,
}

impl<'a> Record<'a> {
    pub fn parse(line: &'a str) -> Self {
        // A file that is emptied under its writer can fill up with zeros.
        let raw = line.trim_start_matches(['\u{feff}', '\0']).trim_end_matches(['\r', '\n']);
        let line = Line::parse(raw);
        let [mut time, mut level, mut run, mut message, mut msg, mut session, mut directory, mut cwd, mut role] =
            [None; 9];
        for (name, value) in line.fields() {
            let slot = match name {
                "timestamp" | "time" => &mut time,
                "level" => &mut level,
                "run" => &mut run,
                "message" => &mut message,
                "msg" => &mut msg,
                "session.id" | "sessionID" => &mut session,
                "directory" | "event.location.directory" => &mut directory,
                "cwd" => &mut cwd,
                "role" => &mut role,
                _ => continue,
            };
            slot.get_or_insert(value);
        }
        let message = message.or(msg).and_then(decode);
        Self {
            raw,
            run: run.and_then(decode),
            session: if message.as_deref() == Some("created") { line.get("id") } else { session.and_then(decode) },
            directory: directory.and_then(decode).or_else(|| cwd.and_then(decode)).filter(|name| !name.is_empty()),
            is_version_2: role.is_some(),
            time: time.and_then(decode),
            level,
            message,
            line,
        }
    }

    pub fn message(&self) -> &str {
        self.message.as_deref().unwrap_or_default()
    }

    pub fn level(&self) -> Level {
        let level = self.level.and_then(decode).unwrap_or_default();
        let is = |names: [&str; 2]| names.iter().any(|name| level.eq_ignore_ascii_case(name));
        if is(["error", "fatal"]) {
            Level::Error
        } else if is(["warn", "warning"]) {
            Level::Warning
        } else {
            Level::Info
        }
    }

    /// What went wrong, without the stack trace.
    pub fn error(&self) -> Option<String> {
        let error = self.line.any(&["error", "error.error", "error.message", "cause"])?;
        error.split("\n    at ").next().map(str::to_owned)
    }
}

/// Reads timestamps. Lines come in bursts, so the last whole second is kept.
#[derive(Default)]
pub struct Times {
    second: String,
    at: Option<Millis>,
}

impl Times {
    pub fn read(&mut self, time: &str) -> Option<Millis> {
        let Some((second, &[b'.', hundreds @ b'0'..=b'9', tens @ b'0'..=b'9', ones @ b'0'..=b'9', b'Z'])) =
            time.split_at_checked("2026-01-01T00:00:00".len()).map(|(second, rest)| (second, rest.as_bytes()))
        else {
            return parse_time(time);
        };
        let millis = [hundreds, tens, ones].iter().fold(0, |sum, digit| sum * 10 + Millis::from(digit - b'0'));
        if second != self.second {
            second.clone_into(&mut self.second);
            self.at = parse_time(time).and_then(|at| at.checked_sub(millis));
        }
        Some(self.at? + millis)
    }
}

fn parse_time(time: &str) -> Option<Millis> {
    time.parse::<jiff::Timestamp>().map_or_else(|_| time.parse().ok(), |at| at.as_millisecond().try_into().ok())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), ..ProptestConfig::default() })]

        #[test]
        fn a_time_reads_the_same_after_any_other(
            series in prop::collection::vec("2026-0[12]-30T10:00:0[01](\\.[0-9]{1,4})?(Z|\\+09:00|目)", 0..40),
        ) {
            let mut times = Times::default();
            for time in series {
                prop_assert_eq!(times.read(&time), parse_time(&time));
            }
        }
    }
}
