//! Finds what else in the user's opencode config announces asks and finished turns, and so doubles loopbell's alerts.

use std::fs;
use std::path::{Path, PathBuf};

use jsonc_parser::ParseOptions;
use jsonc_parser::ast::{Object, Value};

const CONFIGS: [&str; 7] =
    ["opencode.json", "opencode.jsonc", "config.json", "tui.json", "tui.jsonc", "cli.json", "cli.jsonc"];
/// A plugin with one of these in its name is taken for a notifier.
const TELLING_NAMES: [&str; 4] = ["notif", "ntfy", "pushover", "peon-ping"];
/// So is a local plugin that uses one of these.
const TELLING_CODE: [&str; 5] = ["notify-send", "display notification", "terminal-notifier", "node-notifier", "afplay"];
const MAX_FILE: u64 = 1 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notifier {
    /// opencode's own, switched on by this key of this file.
    BuiltIn {
        key: &'static str,
        file: PathBuf,
    },
    Listed {
        name: String,
        file: PathBuf,
    },
    Local {
        file: PathBuf,
    },
}

/// Looks in the user's global config folder. A project's own config is not read.
pub fn find(config: &Path) -> Vec<Notifier> {
    let configured = CONFIGS.iter().flat_map(|name| in_config(&config.join(name)).unwrap_or_default());
    let folders = ["plugins", "plugin"].into_iter().filter_map(|name| fs::read_dir(config.join(name)).ok());
    let mut local: Vec<_> =
        folders.flatten().flatten().map(|entry| entry.path()).filter(|file| notifies(file)).collect();
    local.sort();
    configured.chain(local.into_iter().map(|file| Notifier::Local { file })).collect()
}

fn read(file: &Path) -> Option<String> {
    fs::metadata(file).ok().filter(|file| file.is_file() && file.len() <= MAX_FILE)?;
    fs::read_to_string(file).ok()
}

fn in_config(file: &Path) -> Option<Vec<Notifier>> {
    let text = read(file)?;
    let parsed =
        jsonc_parser::parse_to_ast(text.trim_start_matches('\u{feff}'), &Default::default(), &ParseOptions::default());
    let Value::Object(root) = parsed.ok()?.value? else { return None };
    let built_in = attention(&root, file).map(|key| Notifier::BuiltIn { key, file: file.to_owned() });
    let plugins = ["plugin", "plugins"].into_iter().filter_map(|key| root.get_array(key));
    let names = plugins.flat_map(|list| &list.elements).filter_map(plugin_name).filter(|name| is_telling(name));
    Some(built_in.into_iter().chain(names.map(|name| Notifier::Listed { name, file: file.to_owned() })).collect())
}

/// opencode 1 has a main switch in `tui.json`, over two that default to on. opencode 2 has just those two, off.
fn attention(root: &Object, file: &Path) -> Option<&'static str> {
    let attention = root.get_object("attention")?;
    let is = |key: &str, on| attention.get_boolean(key).is_some_and(|found| found.value == on);
    match file.file_stem()?.to_str()? {
        "tui" if is("enabled", true) && !(is("notifications", false) && is("sound", false)) => {
            Some("attention.enabled")
        }
        "cli" if is("notifications", true) => Some("attention.notifications"),
        "cli" if is("sound", true) => Some("attention.sound"),
        _ => None,
    }
}

/// An entry is a name, a name with options, or an object.
fn plugin_name(entry: &Value) -> Option<String> {
    let name = match entry {
        Value::Array(pair) => pair.elements.first()?.as_string_lit()?,
        Value::Object(plugin) => plugin.get_string("package")?,
        _ => entry.as_string_lit()?,
    };
    // An address may start with a token.
    let name = if name.value.contains("://") { name.value.rsplit('/').next()? } else { &name.value };
    Some(name.to_owned()).filter(|name| !name.starts_with('-'))
}

fn is_telling(name: &str) -> bool {
    TELLING_NAMES.iter().any(|word| name.to_lowercase().contains(word))
}

fn notifies(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let is_loaded = file.is_dir() || file.extension().is_some_and(|kind| kind == "js" || kind == "ts");
    let uses_one = || read(file).is_some_and(|code| TELLING_CODE.iter().any(|call| code.contains(call)));
    is_loaded && !name.starts_with("loopbell") && (is_telling(&name) || uses_one())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(files: &[(&str, &str)]) -> Vec<String> {
        let config = tempfile::tempdir().unwrap();
        fs::create_dir(config.path().join("plugins")).unwrap();
        files.iter().for_each(|(name, text)| fs::write(config.path().join(name), text).unwrap());
        let named = |notifier| match notifier {
            Notifier::BuiltIn { key, .. } => key.to_owned(),
            Notifier::Listed { name, .. } => name,
            Notifier::Local { file } => file.file_name().unwrap().to_string_lossy().into_owned(),
        };
        find(config.path()).into_iter().map(named).collect()
    }

    #[test]
    fn each_way_of_notifying_is_found() {
        let files = [
            ("opencode.jsonc", "\u{feff}{ // mine\r\n\"plugin\": [\"a\", [\"@x/opencode-Notifier@1\", {}],] }"),
            ("tui.json", r#"{"attention": {"enabled": true}, "plugin": ["git+https://token@host/x/ntfy"]}"#),
            ("cli.json", r#"{"attention": {"sound": true}}"#),
            ("plugins/mine.ts", "await $`notify-send done`"),
        ];
        assert_eq!(
            found(&files),
            ["@x/opencode-Notifier@1", "attention.enabled", "ntfy", "attention.sound", "mine.ts"]
        );
    }

    #[test]
    fn what_is_switched_off_or_broken_is_not() {
        let files = [
            ("opencode.json", "{ \"plugin\": [ /* \"opencode-notifier\" */ ] }"),
            ("opencode.jsonc", "{ \"plugin\": [\"notify\""),
            ("tui.json", r#"{"attention": {"notifications": true}}"#),
            ("cli.json", r#"{"attention": {"notifications": false}}"#),
            ("plugins/notify.js.off", "notify-send"),
        ];
        assert_eq!(found(&files), [""; 0]);
    }
}
