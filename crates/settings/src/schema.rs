//! Which keys there are, and what each may hold. A key's default in the template gives its type.

use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::LazyLock;

use loopbell_model::{Exclude, ModelChoice, Setting, is_host_name, one_line};
use toml_edit::{DocumentMut, Item, Key, Value};

use crate::{hotkey, text};

/// The one place that holds the defaults, and what a new settings file starts as.
pub const TEMPLATE: &str = include_str!("../settings.toml");
pub static DEFAULTS: LazyLock<DocumentMut> = LazyLock::new(|| TEMPLATE.parse().expect("a valid template"));

pub const SERVERS: [&str; 2] = ["opencode", "servers"];
pub const SERVER_KEYS: [&str; 3] = ["url", "user", "password"];
/// The tables whose keys the user names.
const OPEN_TABLES: [&str; 3] = ["prompt.projects", "prompt.snippets", "ask_first.projects"];

pub enum Shape {
    Table,
    Servers,
    Flag,
    Number(RangeInclusive<i64>),
    Choice(&'static [&'static str]),
    Text(Rule),
    List(Rule),
}

/// Says what is wrong with a text.
pub type Rule = fn(&str) -> Result<(), String>;

pub fn default(key: &[&str]) -> Option<&'static Item> {
    key.iter().try_fold(DEFAULTS.as_item(), |table, name| table.get(name))
}

/// Fails with what is wrong with the key itself.
pub fn shape(key: &[&str]) -> Result<Shape, String> {
    let any: Rule = |_| Ok(());
    let up_to = |most: u32| i64::from(most);
    Ok(match key {
        ["app", "language"] => Shape::Choice(&["system", "en", "zh-CN"]),
        ["app", "theme"] => Shape::Choice(&["system", "light", "dark"]),
        ["app", "send_key"] => Shape::Choice(&["enter", "ctrl-enter"]),
        ["app", "text_size"] => Shape::Number(10..=24),
        ["hotkey", "key"] => Shape::Text(hotkey::well_spelled),
        ["prompt", "model"] => Shape::Text(model),
        ["prompt", "projects", folder] => whole_path(folder).map(|()| Shape::Text(any))?,
        ["prompt", "snippets", name] => one_word(name).map(|()| Shape::Text(any))?,
        ["review", "open"] => Shape::Choice(&["nothing", "window", "tool"]),
        ["review", "tool"] | ["opencode", "path"] => Shape::Text(no_escapes),
        ["ask_first", "projects", folder] => whole_path(folder).map(|()| Shape::Flag)?,
        ["alerts", "settle_ms"] => Shape::Number(0..=60_000),
        ["alerts", "remind_after_secs" | "retry_after_secs"] => Shape::Number(0..=up_to(u32::MAX)),
        ["alerts", "loop_repeats"] => Shape::Number(2..=up_to(u32::MAX)),
        ["alerts", "muted"] => Shape::List(whole_path),
        ["overlay", "corner"] => Shape::Choice(&["top-left", "top-right", "bottom-left", "bottom-right"]),
        ["overlay", "exclude"] => Shape::List(step),
        ["index", "projects" | "allowed"] => Shape::List(whole_path),
        ["index", "max_file_mib"] => Shape::Number(1..=1024),
        ["index", "embedding_model" | "rerank_model"] => Shape::Text(local_model),
        ["index", "summary_url" | "otlp_endpoint"] => Shape::Text(optional_url),
        ["hosts", "ssh" | "wsl"] => Shape::List(host_name),
        ["opencode", "servers"] => Shape::Servers,
        ["opencode", "servers", _] => Shape::Table,
        ["opencode", "servers", _, "url"] => Shape::Text(server_url),
        ["opencode", "servers", _, "user" | "password"] => Shape::Text(any),
        _ => match default(key).ok_or_else(|| unknown(key))?.as_value() {
            None => Shape::Table,
            Some(Value::Boolean(_)) => Shape::Flag,
            Some(Value::Integer(_)) => Shape::Number(1..=up_to(u32::MAX)),
            Some(Value::Array(_)) => Shape::List(any),
            Some(_) => Shape::Text(any),
        },
    })
}

impl Shape {
    /// The value as the file spells it, or what is wrong with it. Any text could be a secret, so none is repeated.
    pub fn accept(&self, value: Option<Setting>) -> Result<Setting, String> {
        match (self, value) {
            (Self::Flag, Some(Setting::Flag(on))) => Ok(Setting::Flag(on)),
            (Self::Number(range), Some(Setting::Number(number))) if range.contains(&number) => {
                Ok(Setting::Number(number))
            }
            (Self::Choice(choices), Some(Setting::Text(text)))
                if let Some(choice) = choices.iter().find(|choice| loosely(choice) == loosely(&text)) =>
            {
                Ok(Setting::Text((*choice).to_owned()))
            }
            (Self::Text(rule), Some(Setting::Text(text))) => rule(&text).map(|()| Setting::Text(text)),
            (Self::List(rule), Some(Setting::List(items))) => {
                items.iter().try_for_each(|item| rule(item)).map(|()| Setting::List(items))
            }
            _ => Err(self.wanted()),
        }
    }

    /// Reads text, as a command line or a text field gives it, as this type.
    pub fn convert(&self, value: Setting) -> Setting {
        let Setting::Text(text) = &value else { return value };
        match (self, loosely(text).as_str()) {
            (Self::Flag, "true" | "on" | "yes") => Setting::Flag(true),
            (Self::Flag, "false" | "off" | "no") => Setting::Flag(false),
            (Self::Number(_), _) => text.trim().parse().map_or(value, Setting::Number),
            (Self::List(_), _) if text.is_empty() => Setting::List(Vec::new()),
            (Self::List(_), _) => {
                let written = text.parse::<Value>().ok().filter(Value::is_array);
                written.as_ref().and_then(setting).unwrap_or_else(|| Setting::List(vec![text.clone()]))
            }
            _ => value,
        }
    }

    pub fn wanted(&self) -> String {
        match self {
            Self::Table => text!("settings-wants-table"),
            Self::Servers => text!("settings-wants-servers"),
            Self::Flag => text!("settings-wants-boolean"),
            Self::Number(range) if *range.end() == i64::from(u32::MAX) => {
                text!("settings-wants-at-least", least = *range.start())
            }
            Self::Number(range) => text!("settings-wants-number", least = *range.start(), most = *range.end()),
            Self::Choice(choices) => {
                text!("settings-wants-choice", choices = format!("\"{}\"", choices.join("\", \"")))
            }
            Self::Text(_) => text!("settings-wants-text"),
            Self::List(_) => text!("settings-wants-list"),
        }
    }
}

fn loosely(word: &str) -> String {
    word.trim().to_lowercase().replace(['-', '_', ' '], "")
}

/// Names the key that was probably meant, or else all that could stand there.
fn unknown(key: &[&str]) -> String {
    let Some((name, parent)) = key.split_last() else { return text!("settings-wants-table") };
    let names = |table: &'static Item| table.as_table_like().into_iter().flat_map(|table| table.iter());
    let siblings: Vec<_> = match parent {
        ["opencode", "servers", _] => SERVER_KEYS.into(),
        ["opencode"] => names(&DEFAULTS["opencode"]).map(|(name, _)| name).chain(["servers"]).collect(),
        _ => default(parent).into_iter().flat_map(names).map(|(name, _)| name).collect(),
    };
    if let Some(meant) = siblings.iter().find(|sibling| loosely(sibling) == loosely(name)) {
        return text!("settings-misspelled", name = *meant);
    }
    match names(DEFAULTS.as_item()).find(|(_, table)| table.get(name).is_some()) {
        Some((table, _)) => text!("settings-misplaced", table = table),
        None if siblings.is_empty() => text!("settings-no-such-key"),
        None => text!("settings-unknown-key", keys = siblings.join(", ")),
    }
}

/// In double quotes, the `\t` of `C:\temp` is a tab.
fn no_escapes(text: &str) -> Result<(), String> {
    if text.contains(char::is_control) { Err(text!("settings-backslash")) } else { Ok(()) }
}

/// A bare name would match no project, and an empty one would match them all.
fn whole_path(folder: &str) -> Result<(), String> {
    no_escapes(folder)?;
    // A file that is shared between machines may name the other system's folders.
    let has_drive = folder.get(1..).is_some_and(|rest| rest.starts_with(":\\") || rest.starts_with(":/"));
    if has_drive || folder.starts_with(['/', '\\']) || Path::new(folder).starts_with("~") {
        return Ok(());
    }
    Err(text!("settings-wants-path", path = one_line(folder, 80)))
}

pub fn host_name(name: &str) -> Result<(), String> {
    if is_host_name(name) { Ok(()) } else { Err(text!("host-wants-name")) }
}

fn one_word(name: &str) -> Result<(), String> {
    let fits = !name.is_empty() && !name.starts_with('/') && !name.contains(char::is_whitespace);
    if fits { Ok(()) } else { Err(text!("settings-wants-word")) }
}

fn model(name: &str) -> Result<(), String> {
    if name.is_empty() || name.parse::<ModelChoice>().is_ok() { Ok(()) } else { Err(text!("settings-wants-model")) }
}

/// A name on Hugging Face, or a folder.
fn local_model(model: &str) -> Result<(), String> {
    no_escapes(model)?;
    let is_word = |word: &str| {
        word.starts_with(|first: char| first.is_ascii_alphanumeric())
            && word.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_.".contains(letter))
    };
    let is_name = model.trim().splitn(2, '/').all(is_word);
    if is_name || whole_path(model.trim()).is_ok() { Ok(()) } else { Err(text!("settings-wants-local-model")) }
}

fn optional_url(url: &str) -> Result<(), String> {
    if url.trim().is_empty() { Ok(()) } else { server_url(url).map_err(|_| text!("settings-wants-url")) }
}

fn step(item: &str) -> Result<(), String> {
    Exclude::parse([item]).map(drop).map_err(|item| text!("settings-unknown-step", item = one_line(&item.0, 80)))
}

/// The address is shown in messages, so it may hold no password.
pub fn server_url(url: &str) -> Result<(), String> {
    let url = url.trim().to_lowercase();
    let host = url.strip_prefix("http://").or_else(|| url.strip_prefix("https://")).unwrap_or_default();
    if host.is_empty() || host.contains(['@', '?', ' ']) { Err(text!("settings-server-url")) } else { Ok(()) }
}

pub fn setting(value: &Value) -> Option<Setting> {
    Some(match value {
        Value::Boolean(on) => Setting::Flag(*on.value()),
        Value::Integer(number) => Setting::Number(*number.value()),
        Value::String(text) => Setting::Text(text.value().clone()),
        Value::Array(items) => {
            Setting::List(items.iter().map(|item| item.as_str().map(str::to_owned)).collect::<Option<_>>()?)
        }
        _ => return None,
    })
}

pub fn value(setting: &Setting) -> Value {
    match setting {
        Setting::Flag(on) => (*on).into(),
        Setting::Number(number) => (*number).into(),
        Setting::Text(text) => text.into(),
        Setting::List(items) => items.iter().collect(),
    }
}

/// Whether the key names a table, which may be empty.
pub fn is_heading(key: &[String]) -> bool {
    key == SERVERS || default(&key.iter().map(String::as_str).collect::<Vec<_>>()).is_some_and(Item::is_table)
}

/// A value as the settings file spells it.
pub fn format_value(setting: &Setting) -> String {
    value(setting).to_string()
}

/// A key as TOML spells it, such as `prompt.projects."/a/b"`.
pub fn format_key(key: &[impl AsRef<str>]) -> String {
    key.iter().map(|name| Key::new(name.as_ref()).to_string()).collect::<Vec<_>>().join(".")
}

/// The reverse of [`format_key`]. A folder or an address needs no quotes, since a shell would take them off.
pub fn parse_key(typed: &str) -> Vec<String> {
    let split = |dotted: &str| dotted.split('.').map(str::to_owned).collect::<Vec<_>>();
    if let Ok(names) = Key::parse(typed) {
        return names.iter().map(|name| name.get().to_owned()).collect();
    }
    let below = |table: &str| typed.strip_prefix(table)?.strip_prefix('.');
    if let Some((table, name)) = OPEN_TABLES.iter().find_map(|table| Some((table, below(table)?))) {
        return [split(table), vec![name.to_owned()]].concat();
    }
    let Some(server) = below("opencode.servers") else { return split(typed) };
    let with_field = server.rsplit_once('.').filter(|(_, field)| SERVER_KEYS.contains(field));
    let rest = with_field.map_or_else(|| vec![server], |(url, field)| vec![url, field]);
    SERVERS.into_iter().chain(rest).map(str::to_owned).collect()
}
