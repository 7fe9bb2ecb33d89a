//! Works out what installing or removing the bridge changes in opencode's config folder. The user's files only
//! ever gain a fragment of text, so taking that out again leaves them byte for byte as they were.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use jsonc_parser::cst::CstRootNode;
use jsonc_parser::{ParseOptions, ast};
use loopbell_model::AskFirst;
use serde_json::json;

pub(crate) const SERVER_PLUGIN: &str = "loopbell.js";
const TERMINAL_PLUGIN: &str = "./plugins/loopbell-tui/tui.js";
const HEADER: &str =
    "// loopbell's bridge. `loopbell setup` writes this file, and `loopbell setup --remove` removes it.\n";

/// opencode 1 merges the first two. opencode 2 finds the plugin by itself, but copies the second into the third.
const TERMINAL_CONFIGS: [&str; 3] = ["tui.jsonc", "tui.json", "cli.json"];
const WHOLE_CONFIG: &str = "{ \"plugin\": [\"./plugins/loopbell-tui/tui.js\"] }\n";
const NEW_KEY: &str = " \"plugin\": [\"./plugins/loopbell-tui/tui.js\"] /* loopbell */,";
const NEW_ITEM: &str = "\"./plugins/loopbell-tui/tui.js\" /* loopbell */, ";
/// It goes first in the file, so the user's own values win.
const NPM_SETTINGS: &str = "# loopbell: with a plugin present, opencode 1 waits minutes for npm when offline.\n\
                            fetch-retries=0\nfetch-timeout=5000\n";

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{path}: {cause}")]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("{path}: {cause}")]
    Malformed { path: PathBuf, cause: String },
    #[error("{path} is not loopbell's")]
    Foreign { path: PathBuf },
}

#[derive(Debug, PartialEq, Eq)]
pub struct FileEdit {
    pub path: PathBuf,
    /// `None` removes the file.
    pub content: Option<String>,
}

pub struct Bridge<'a> {
    /// opencode's config folder.
    pub config: &'a Path,
    /// The file in which the plugin finds the daemon.
    pub beacon: &'a Path,
    pub agent_marker: &'a str,
}

/// What the plugin reads, also while loopbell is down.
#[derive(serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Beacon {
    pub socket: PathBuf,
    /// The daemon repeats this to the plugin, which heeds nobody else.
    #[serde(default)]
    pub proof: String,
    pub ask_first: AskFirst,
    /// Once this is gone, loopbell has been uninstalled, and the plugin stops making edits ask.
    #[serde(default)]
    pub program: PathBuf,
}

/// The config folder that these variables choose. opencode 1 reads it as well as the usual one, and opencode 2 instead.
pub fn chosen_folder(variable: impl Fn(&'static str) -> Option<OsString>) -> Option<PathBuf> {
    variable("OPENCODE_CONFIG_DIR").filter(|folder| !folder.is_empty()).map(PathBuf::from)
}

impl Bridge<'_> {
    pub fn plugin_file(&self) -> PathBuf {
        self.config.join("plugins").join(SERVER_PLUGIN)
    }

    /// Every file that belongs to an installed bridge, as it should be. Some may be so already.
    pub fn installation(&self) -> Result<Vec<FileEdit>, Error> {
        self.files(Some(self.terminal_config()?))
    }

    /// The same, in a [`chosen_folder`]. opencode 1 lists the terminal plugin of the usual folder, and needs no second.
    pub fn copy(&self) -> Result<Vec<FileEdit>, Error> {
        self.files(None)
    }

    fn files(&self, terminal_config: Option<FileEdit>) -> Result<Vec<FileEdit>, Error> {
        let [terminal, server] = self.plugins();
        let edits = [self.npm_settings()?, Some(terminal), terminal_config, Some(server)];
        if let Some((path, _)) = self.plugin_paths().into_iter().find(|(path, _)| path.exists() && !self.owns(path)) {
            return Err(Error::Foreign { path });
        }
        Ok(edits.into_iter().flatten().collect())
    }

    pub fn removal(&self) -> Result<Vec<FileEdit>, Error> {
        let mut edits = Vec::new();
        for name in TERMINAL_CONFIGS.into_iter().chain([".npmrc"]) {
            let path = self.config.join(name);
            let Some(content) = read(&path)? else { continue };
            let fragments = [NPM_SETTINGS, WHOLE_CONFIG, NEW_KEY, NEW_ITEM];
            let rest = without_entry(fragments.iter().fold(content.clone(), |rest, ours| rest.replacen(ours, "", 1)));
            if rest != content {
                edits.push(FileEdit { path, content: Some(rest).filter(|rest| !rest.is_empty()) });
            }
        }
        let plugins = self.plugin_paths().into_iter().filter(|(path, _)| self.owns(path));
        edits.extend(plugins.map(|(path, _)| FileEdit { path, content: None }));
        Ok(edits)
    }

    /// Whether a plugin file is one that loopbell wrote, however damaged since.
    pub fn owns(&self, plugin: &Path) -> bool {
        read(plugin).is_ok_and(|content| content.is_some_and(|text| text.is_empty() || text.contains("loopbell")))
    }

    fn plugin_paths(&self) -> [(PathBuf, &'static [&'static str]); 2] {
        let server = &[
            include_str!("../plugin/tools.js"),
            include_str!("../plugin/tools-v1.js"),
            include_str!("../plugin/tools-v2.js"),
            include_str!("../plugin/server-v1.js"),
            include_str!("../plugin/routes-v2.js"),
            include_str!("../plugin/server-v2.js"),
            include_str!("../plugin/server.js"),
        ];
        let terminal = self.config.join("plugins").join("loopbell-tui").join("tui.js");
        [(terminal, &[include_str!("../plugin/terminal.js")]), (self.plugin_file(), server)]
    }

    /// Each plugin is its modules joined into one file, since a plugin with imports needs an npm install.
    pub fn plugins(&self) -> [FileEdit; 2] {
        let installed = json!({
            "protocol": crate::bridge::PROTOCOL,
            "build": env!("CARGO_PKG_VERSION"),
            "beacon": self.beacon.to_string_lossy(),
            "agentMarker": self.agent_marker,
        });
        self.plugin_paths().map(|(path, modules)| {
            let mut content = HEADER.to_owned();
            for line in [include_str!("../plugin/link.js")].iter().chain(modules).flat_map(|module| module.lines()) {
                match line {
                    _ if line.starts_with("import ") => {}
                    _ if line.starts_with("const INSTALLED =") => content += &format!("const INSTALLED = {installed};"),
                    _ if line.starts_with("export default") => content += line,
                    _ => content += line.strip_prefix("export ").unwrap_or(line),
                }
                content.push('\n');
            }
            FileEdit { path, content: Some(content) }
        })
    }

    /// Lists the terminal plugin in a file that the user does not have, or else in their `tui.jsonc`.
    fn terminal_config(&self) -> Result<FileEdit, Error> {
        let [jsonc, json] = ["tui.jsonc", "tui.json"].map(|name| self.config.join(name));
        let is_ours = |content: &Option<String>| content.as_ref().is_some_and(|text| text.contains(TERMINAL_PLUGIN));
        let (path, content) = match (read(&jsonc)?, read(&json)?) {
            (content, _) if is_ours(&content) => (jsonc, content),
            (_, content) if is_ours(&content) => (json, content),
            (None, _) => (jsonc, Some(WHOLE_CONFIG.to_owned())),
            (_, None) => (json, Some(WHOLE_CONFIG.to_owned())),
            (Some(content), _) => match with_entry(content) {
                Ok(content) => (jsonc, Some(content)),
                Err(cause) => return Err(Error::Malformed { path: jsonc, cause }),
            },
        };
        Ok(FileEdit { path, content })
    }

    fn npm_settings(&self) -> Result<Option<FileEdit>, Error> {
        let path = self.config.join(".npmrc");
        let mut content = read(&path)?.unwrap_or_default();
        if !content.contains(NPM_SETTINGS) {
            if self.config.join("node_modules").exists() {
                return Ok(None);
            }
            content.insert_str(bom_length(&content), NPM_SETTINGS);
        }
        Ok(Some(FileEdit { path, content: Some(content) }))
    }
}

impl FileEdit {
    pub fn is_done(&self) -> bool {
        read(&self.path).is_ok_and(|content| content == self.content)
    }
}

fn read(path: &Path) -> Result<Option<String>, Error> {
    match fs::read_to_string(path) {
        Ok(content) => Ok(Some(content)),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(cause) => Err(Error::Unreadable { path: path.to_owned(), cause }),
    }
}

pub(crate) fn bom_length(text: &str) -> usize {
    text.len() - text.trim_start_matches('\u{feff}').len()
}

fn with_entry(mut config: String) -> Result<String, String> {
    let start = bom_length(&config);
    let parsed = jsonc_parser::parse_to_ast(&config[start..], &Default::default(), &ParseOptions::default());
    let (at, fragment) = match parsed.map_err(|error| error.to_string())?.value {
        None => (0, WHOLE_CONFIG),
        Some(ast::Value::Object(root)) => match root.get("plugin").map(|plugin| &plugin.value) {
            None => (root.range.start + 1, NEW_KEY),
            Some(ast::Value::Array(list)) => (list.range.start + 1, NEW_ITEM),
            Some(_) => return Err("\"plugin\": [] expected".to_owned()),
        },
        Some(_) => return Err("{} expected".to_owned()),
    };
    config.insert_str(start + at, fragment);
    Ok(config)
}

/// For a config that has been rewritten around the entry, by the user or by opencode.
fn without_entry(config: String) -> String {
    let (bom, json) = config.split_at(bom_length(&config));
    let Ok(root) = CstRootNode::parse(json, &ParseOptions::default()) else { return config };
    let lists = root.object_value().into_iter().flat_map(|object| object.properties());
    for item in lists.filter_map(|key| key.value()?.as_array()).flat_map(|list| list.elements()) {
        if item
            .as_string_lit()
            .and_then(|text| text.decoded_value().ok())
            .is_some_and(|text| text.ends_with(&TERMINAL_PLUGIN[1..]))
        {
            item.remove();
        }
    }
    format!("{bom}{root}")
}
