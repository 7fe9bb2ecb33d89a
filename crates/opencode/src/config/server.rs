//! An MCP server's entry in a JSON file.

use std::ffi::OsStr;
use std::path::Path;

use loopbell_model::ExtensionBody;
use serde_json::{Map, Value, json};

use super::veil::Veil;
use super::{Error, find};
use crate::discover::Environment;

const LOCAL_KEYS: [&str; 3] = ["command", "environment", "cwd"];
const REMOTE_KEYS: [&str; 3] = ["url", "headers", "oauth"];

pub fn veiled(server: &Value, veil: &mut Veil) -> ExtensionBody {
    let table = |key: &str, veil: &mut Veil| {
        pairs(&server[key]).map(|(name, value)| (name.to_owned(), veil.value(value))).collect()
    };
    if server["type"] == "remote" {
        let url = veil.url(server["url"].as_str().unwrap_or_default());
        ExtensionBody::Remote { url, headers: table("headers", veil) }
    } else {
        ExtensionBody::Local { command: veil.words(words(server)), environment: table("environment", veil) }
    }
}

/// `server` as the user has edited it. Keys that the body does not cover stay.
pub fn edited(server: &Value, body: &ExtensionBody) -> Result<Value, Error> {
    let mut veil = Veil::numbered();
    veiled(server, &mut veil);
    let (kind, [main, table, _], start, listed, unwanted) = match body {
        ExtensionBody::Local { command, environment } if command.first().is_some_and(|it| !it.trim().is_empty()) => {
            let command: Vec<_> = command.iter().map(|word| veil.restore(word)).collect::<Result<_, _>>()?;
            ("local", LOCAL_KEYS, json!(command), environment, REMOTE_KEYS)
        }
        ExtensionBody::Remote { url, headers } => {
            let url = Some(veil.restore(url.trim())?).filter(|url| is_address(url));
            ("remote", REMOTE_KEYS, json!(url.ok_or_else(|| Error::BadField("url".into()))?), headers, LOCAL_KEYS)
        }
        _ => return Err(Error::BadField("command".into())),
    };
    let mut fields = server.as_object().cloned().unwrap_or_default();
    if server["type"] != kind {
        fields.retain(|key, _| !unwanted.contains(&key.as_str()));
    }
    fields.extend([("type".to_owned(), json!(kind)), (main.to_owned(), start)]);
    let mut values: Map<_, _> = server[table].as_object().cloned().unwrap_or_default();
    values.retain(|_, value| !value.is_string());
    for (name, value) in listed {
        let is_name = !name.is_empty() && !name.contains(|c: char| c.is_whitespace() || "=:{".contains(c));
        if !is_name || values.insert(name.clone(), json!(veil.restore(value)?)).is_some() {
            return Err(Error::BadField(table.to_owned()));
        }
    }
    if !values.is_empty() || fields.contains_key(table) {
        fields.insert(table.to_owned(), Value::Object(values));
    }
    Ok(Value::Object(fields))
}

/// opencode 2 reads `disabled` in its own table of servers, and `enabled` outside it. opencode 1 reads both.
pub fn switched(server: &Value, is_in_table: bool, on: bool) -> Value {
    let mut server = server.clone();
    for (key, flag, is_read) in [("enabled", on, !is_in_table), ("disabled", !on, is_in_table)] {
        if (is_read && !on) || server.get(key).is_some() {
            server[key] = json!(flag);
        }
    }
    server
}

/// All that is hidden of a server, and all that it takes from variables and files.
pub fn secrets(server: &Value, variables: &Variables) -> Vec<String> {
    let mut veil = Veil::default();
    veiled(server, &mut veil);
    let given = veil.secrets.into_iter().chain(pairs(&server["oauth"]).map(|(_, value)| value.to_owned()));
    let text = server.to_string();
    let named = text.match_indices('{').filter_map(|(at, _)| reference(&text[at..])).map(str::to_owned);
    let filled = given.chain(named).filter_map(|secret| variables.fill(&secret).ok());
    // A message may quote one with its quotes and backslashes escaped.
    filled.flat_map(|secret| [secret.replace('\\', "\\\\").replace('"', "\\\""), secret]).collect()
}

pub fn words(server: &Value) -> impl Iterator<Item = &str> {
    server["command"].as_array().into_iter().flatten().filter_map(Value::as_str)
}

pub fn pairs(table: &Value) -> impl Iterator<Item = (&str, &str)> {
    table.as_object().into_iter().flatten().filter_map(|(name, value)| Some((name.as_str(), value.as_str()?)))
}

fn is_address(url: &str) -> bool {
    let parsed = reqwest::Url::parse(url);
    url.contains("{env:") || url.contains("{file:") || parsed.is_ok_and(|url| ["http", "https"].contains(&url.scheme()))
}

/// The `{env:NAME}` or `{file:PATH}` with which `text` starts.
fn reference(text: &str) -> Option<&str> {
    Some(text)
        .filter(|text| text.starts_with("{env:") || text.starts_with("{file:"))
        .and_then(|text| text.get(..=text.find('}')?))
}

/// What opencode puts in place of `{env:NAME}` and `{file:PATH}` in a file.
pub struct Variables<'a> {
    pub file: &'a Path,
    pub home: &'a Path,
    pub environment: &'a Environment,
}

impl Variables<'_> {
    pub fn fill_all(&self, value: &Value) -> Result<Value, Error> {
        let mut value = value.clone();
        let inner: Vec<_> = match &mut value {
            Value::String(text) => return self.fill(text).map(Value::String),
            Value::Array(items) => items.iter_mut().collect(),
            Value::Object(fields) => fields.values_mut().collect(),
            _ => Vec::new(),
        };
        for item in inner {
            *item = self.fill_all(item)?;
        }
        Ok(value)
    }

    fn fill(&self, mut text: &str) -> Result<String, Error> {
        let mut filled = String::new();
        while let Some((at, found)) = text.match_indices('{').find_map(|(at, _)| Some((at, reference(&text[at..])?))) {
            filled += &text[..at];
            filled += &self.look_up(&found[1..found.len() - 1])?;
            text = &text[at + found.len()..];
        }
        Ok(filled + text)
    }

    fn look_up(&self, reference: &str) -> Result<String, Error> {
        let (source, name) = reference.split_once(':').unwrap_or_default();
        if source == "env" {
            return Ok(self
                .environment
                .get(OsStr::new(name))
                .map(|it| it.to_string_lossy().into())
                .unwrap_or_default());
        }
        let path = name
            .strip_prefix("~/")
            .map_or_else(|| self.file.with_file_name("").join(name), |rest| self.home.join(rest));
        find::read(&path).ok().flatten().map(|text| text.trim().to_owned()).ok_or(Error::MissingFile(path))
    }
}
