//! Agents, skills and commands as Markdown with YAML front matter.

use std::ops::Range;

use loopbell_model::ExtensionKind::{self, *};
use serde_yaml_ng::Value;

use super::Error;
use super::veil::{Veil, names_a_secret};
use crate::install::bom_length;

/// The YAML reader's time grows with the square of the nesting.
const MAX_FRONT_MATTER: usize = 32 << 10;
const THEME_COLOURS: [&str; 7] = ["primary", "secondary", "accent", "success", "warning", "error", "info"];

/// Looks up the texts of the front matter. One that cannot be read has none.
pub fn texts(text: &str) -> impl Fn(&str) -> Option<String> + use<> {
    let fields = fields(text).unwrap_or_default();
    move |key| fields[key].as_str().map(str::to_owned)
}

/// The text as an editor shows it: with line feeds, no BOM and no key.
pub fn veiled(text: &str, veil: &mut Veil) -> String {
    let mut text = text[bom_length(text)..].replace("\r\n", "\n");
    let place = front_matter(&text).unwrap_or_default();
    let lines = text[place.clone()].split_inclusive('\n').map(|line| match line.split_once(": ") {
        Some((key, value)) if names_a_secret(key) && !is_plain(key, value.trim()) => {
            format!("{key}: {}\n", veil.hide(value.trim_end_matches('\n')))
        }
        _ => line.to_owned(),
    });
    let hidden: String = lines.collect();
    text.replace_range(place, &hidden);
    text
}

fn is_plain(key: &str, value: &str) -> bool {
    let is_about_the_text = ["author", "keywords"].contains(&key.trim());
    is_about_the_text || value.parse::<u32>().is_ok() || ["allow", "ask", "deny", "true", "false"].contains(&value)
}

pub fn unveiled(text: &str, veil: &Veil) -> Result<String, Error> {
    let place = front_matter(text).unwrap_or_default();
    Ok([&text[..place.start], &veil.restore(&text[place.clone()])?, &text[place.end..]].concat())
}

/// One wrong value in an agent or a command keeps opencode 1 from opening any project that has it.
pub fn check(kind: ExtensionKind, text: &str) -> Result<(), Error> {
    let fields = fields(text)?;
    let required: &[&str] = if kind == Skill { &["name", "description"] } else { &[] };
    let missing = required.iter().copied().find(|key| fields[*key].as_str().is_none_or(|text| text.trim().is_empty()));
    let given = fields.as_mapping().into_iter().flatten().filter_map(|(key, value)| Some((key.as_str()?, value)));
    let wrong = given.into_iter().find(|(key, value)| !fits(kind, key, value)).map(|(key, _)| key);
    missing.or(wrong).map_or(Ok(()), |key| Err(Error::BadField(key.to_owned())))
}

fn fits(kind: ExtensionKind, key: &str, value: &Value) -> bool {
    let is_one_of = |words: &[&str]| value.as_str().is_some_and(|word| words.contains(&word));
    let is_hex = |digits: &str| digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    match (kind, key) {
        (_, "name" | "description") | (Command, "agent") | (Agent | Command, "variant") => value.is_string(),
        (Agent | Command, "model") => value.as_str().is_some_and(|model| model.trim_matches('/').contains('/')),
        (Command, "subtask" | "subagent") | (Agent, "hidden" | "disable" | "disabled") => value.is_bool(),
        (Agent, "mode") => is_one_of(&["primary", "subagent", "all"]),
        (Agent, "temperature" | "top_p") => value.is_number(),
        (Agent, "steps" | "maxSteps") => value.as_u64().is_some_and(|steps| steps > 0),
        (Agent, "color") => {
            is_one_of(&THEME_COLOURS) || value.as_str().and_then(|it| it.strip_prefix('#')).is_some_and(is_hex)
        }
        (Agent, "tools") => value.as_mapping().is_some_and(|tools| tools.values().all(Value::is_bool)),
        (Agent, "options") => value.is_mapping(),
        (Agent, "permission") => is_rule(value, 2),
        _ => true,
    }
}

fn is_rule(value: &Value, depth: u8) -> bool {
    match value.as_mapping() {
        Some(rules) => depth > 0 && rules.values().all(|rule| is_rule(rule, depth - 1)),
        None => matches!(value.as_str(), Some("allow" | "ask" | "deny")),
    }
}

/// The lines between the two of dashes, or all the rest if the second is missing.
fn front_matter(text: &str) -> Option<Range<usize>> {
    let first = text.split_inclusive('\n').next().filter(|line| line[bom_length(line)..].trim_end() == "---")?;
    let inside = text[first.len()..].split_inclusive('\n').take_while(|line| !line.starts_with("---"));
    Some(first.len()..first.len() + inside.map(str::len).sum::<usize>())
}

fn fields(text: &str) -> Result<Value, Error> {
    let Some(place) = front_matter(text) else { return Ok(Value::Null) };
    if place.end == text.len() || place.len() > MAX_FRONT_MATTER {
        return Err(Error::BadFrontMatter(1));
    }
    let yaml = &text[place];
    let fields = serde_yaml_ng::from_str::<Value>(yaml).or_else(|_| serde_yaml_ng::from_str(&with_colons_quoted(yaml)));
    let fields = fields.map_err(|error| Error::BadFrontMatter(error.location().map_or(1, |at| at.line() + 1)))?;
    if fields.is_mapping() || fields.is_null() { Ok(fields) } else { Err(Error::BadFrontMatter(2)) }
}

/// opencode forgives a colon in a value that has no quotes.
fn with_colons_quoted(yaml: &str) -> String {
    let is_key = |key: &str| !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    let quoted = yaml.lines().map(|line| match line.split_once(':').map(|(key, value)| (key, value.trim())) {
        Some((key, value)) if is_key(key) && value.contains(':') && !value.starts_with(['"', '\'']) => {
            format!("{key}: {}\n", serde_json::Value::from(value))
        }
        _ => format!("{line}\n"),
    });
    quoted.collect()
}
