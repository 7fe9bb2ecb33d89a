//! 1.x's `edit` tool, as far as its two strictest ways of matching.

use serde_json::Value;

use super::text::{to_lf, trim};

/// `replaceAll` goes through JavaScript's method of that name, which expands these.
const EXPANDED: [&str; 4] = ["$$", "$&", "$`", "$'"];

pub fn apply(text: &str, input: &Value) -> Option<String> {
    let (old, new) = (input["oldString"].as_str()?, input["newString"].as_str()?);
    if old.is_empty() {
        return text.is_empty().then(|| new.into());
    }
    let ending = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let [old, new] = [old, new].map(|string| to_lf(string).replace('\n', ending));
    let mut matches = text.contains(&old).then(|| old.clone()).into_iter().chain(trimmed_matches(text, &old));
    if input["replaceAll"] == true {
        let found = matches.next().filter(|found| !found.is_empty())?;
        return (!EXPANDED.iter().any(|pattern| new.contains(pattern))).then(|| text.replace(&found, &new));
    }
    let found = matches.find(|found| text.find(found) == text.rfind(found))?;
    Some(text.replacen(&found, &new, 1))
}

/// The runs of lines that equal `old` once each line is trimmed.
fn trimmed_matches<'a>(text: &'a str, old: &'a str) -> impl Iterator<Item = String> {
    let wanted: Vec<_> = old.split_terminator('\n').map(trim).collect();
    let lines: Vec<_> = text.split('\n').collect();
    (0..lines.len()).filter_map(move |start| {
        let run = lines.get(start..start + wanted.len())?;
        run.iter().map(|line| trim(line)).eq(wanted.iter().copied()).then(|| run.join("\n"))
    })
}
