//! From the text of a settings file to its values, or to the line and key of its first mistake.

use std::ops::Range;

use loopbell_model::{SettingEntry, one_line};
use serde::Deserialize;
use toml_edit::{Document, DocumentMut, Item, Key, TableLike};

use crate::schema::{self, DEFAULTS, SERVERS, Shape, format_key};
use crate::{Settings, text};

pub struct Mistake {
    pub line: usize,
    pub key: String,
    pub cause: String,
}

/// A valid file, with defaults for all that it leaves out.
#[derive(Clone)]
pub struct Complete {
    document: DocumentMut,
    pub settings: Settings,
}

/// `source` has no byte order mark, and its lines end in line feeds.
pub fn parse(source: &str) -> Result<Complete, Mistake> {
    let document = Document::parse(source).map_err(|error| syntax(source, error.span(), error.message()))?;
    let mut table = document.into_table();
    check(source, &mut table, &[])?;
    fill_in(&mut table, DEFAULTS.as_table());
    let document = DocumentMut::from(table);
    let settings = Settings::deserialize(toml_edit::de::Deserializer::from(document.clone()))
        .map_err(|error| syntax(source, error.span(), &text!("settings-wrong-value")))?;
    Ok(Complete { document, settings })
}

fn line_at(source: &str, span: Option<Range<usize>>) -> usize {
    source.bytes().take(span.map_or(0, |span| span.start)).filter(|byte| *byte == b'\n').count() + 1
}

/// Also respells each choice the way that [`Settings`] reads it.
fn check(source: &str, table: &mut dyn TableLike, parent: &[&str]) -> Result<(), Mistake> {
    let spans: Vec<_> = table.iter().map(|(name, _)| table.key(name).and_then(Key::span)).collect();
    for ((name, item), span) in table.iter_mut().zip(spans) {
        let key = [parent, &[name.get()]].concat();
        let mistake = |span, cause| {
            let named: Vec<_> = key.iter().filter(|name| !name.is_empty()).collect();
            Mistake { line: line_at(source, span), key: one_line(&format_key(&named), 80), cause }
        };
        let here = |cause| mistake(span.clone(), cause);
        let shape = schema::shape(&key).map_err(here)?;
        match shape {
            Shape::Table => check(source, item.as_table_like_mut().ok_or_else(|| here(shape.wanted()))?, &key)?,
            Shape::Servers if item.is_array_of_tables() || item.is_array() => {
                for index in 0.. {
                    let Some(server) = item.get_mut(index) else { break };
                    let span = server.span();
                    let server = server.as_table_like_mut().ok_or_else(|| here(shape.wanted()))?;
                    check(source, server, &[&key[..], &[""]].concat())?;
                    if !server.contains_key("url") {
                        return Err(mistake(span, shape.wanted()));
                    }
                }
            }
            _ => {
                let accepted = shape.accept(item.as_value().and_then(schema::setting)).map_err(here)?;
                *item = Item::Value(schema::value(&accepted));
            }
        }
    }
    Ok(())
}

/// A line that is no TOML. Any value could be a password or a token, so only the key is repeated.
fn syntax(source: &str, span: Option<Range<usize>>, said: &str) -> Mistake {
    let line = line_at(source, span).min(source.lines().count().max(1));
    let lines: Vec<_> = source.lines().take(line).map(str::trim).collect();
    let text = lines.last().copied().unwrap_or_default();
    let value = text.split_once('=').map_or("", |(_, value)| value.trim());
    let cause = if text.contains(['“', '”', '‘', '’', '＂']) {
        text!("settings-curly-quotes")
    } else if said.contains("escape") || said.contains("unicode") {
        text!("settings-backslash")
    } else if said.contains("duplicate") {
        text!("settings-duplicate")
    } else if ["true", "false", "yes", "no", "on", "off"].contains(&value.to_lowercase().as_str()) {
        text!("settings-wants-boolean")
    } else if text.contains('\r') {
        text!("settings-carriage-return")
    } else if said.contains("must be quoted") || value.starts_with(char::is_alphabetic) {
        text!("settings-wants-text")
    } else {
        text!("settings-syntax", cause = said.trim())
    };
    // An item of a list that spans lines belongs to the nearest key above.
    let is_item = text.starts_with(['"', '\'', '“', '‘', ']']) && !text.contains('=');
    let key = if is_item { lines.iter().rev().find_map(|line| key_of(line)) } else { key_of(text) };
    Mistake { line, key: one_line(&key.unwrap_or_default(), 80), cause }
}

fn key_of(line: &str) -> Option<String> {
    let heading = line.strip_prefix('[').and_then(|rest| rest.trim_start_matches('[').split(']').next());
    let before = ['=', '＝', ':', ' '].into_iter().filter_map(|sign| Some(line.split_once(sign)?.0));
    let names = heading.into_iter().chain(before).find_map(|key| Key::parse(key.trim()).ok())?;
    Some(format_key(&names.iter().map(Key::get).collect::<Vec<_>>()))
}

fn fill_in(table: &mut dyn TableLike, defaults: &dyn TableLike) {
    for (key, default) in defaults.iter() {
        match (table.get_mut(key).map(Item::as_table_like_mut), default.as_table_like()) {
            (None, _) => drop(table.insert(key, default.clone())),
            (Some(Some(inner)), Some(defaults)) => fill_in(inner, defaults),
            _ => {}
        }
    }
}

impl Complete {
    /// Every setting as the file spells it, in the template's order.
    pub fn entries(&self) -> Vec<SettingEntry> {
        let mut entries = Vec::new();
        list(self.document.as_item(), &[], &mut entries);
        entries
    }
}

fn list(item: &Item, key: &[&str], entries: &mut Vec<SettingEntry>) {
    let setting = |item: &Item| item.as_value().and_then(schema::setting);
    if key == SERVERS {
        for server in (0..).map_while(|index| item.get(index)) {
            list(server, &[key, &[server["url"].as_str().unwrap_or_default()]].concat(), entries);
        }
    } else if let Some(table) = item.as_table_like() {
        let known = schema::default(key).and_then(Item::as_table_like);
        let added = table.iter().filter(|(name, _)| known.is_none_or(|known| !known.contains_key(name)));
        for (name, _) in known.into_iter().flat_map(TableLike::iter).chain(added) {
            list(&item[name], &[key, &[name]].concat(), entries);
        }
    } else {
        entries.push(SettingEntry {
            key: key.iter().map(|name| (*name).to_owned()).collect(),
            value: setting(item).filter(|_| !matches!(key, ["opencode", "servers", _, "password"])),
            default: schema::default(key).and_then(setting),
        });
    }
}
