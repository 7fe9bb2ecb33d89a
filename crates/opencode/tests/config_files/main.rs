//! Reading and editing opencode's files.

mod chosen_folder;
mod documents;
mod json_edits;
mod servers;
mod tools;

use std::fs;
use std::path::PathBuf;

use loopbell_model::{Extension, ExtensionBody, ExtensionKind, ExtensionRef};
use loopbell_opencode::Places;
use loopbell_opencode::config::{Config, Error, Write};
use serde_json::{Value, json};

const GLOBAL: &str = "config/opencode.json";

/// A home folder, with opencode's in `config` and a repository in `shop`.
struct Home(tempfile::TempDir);

impl Home {
    fn with(files: &[(&str, &str)]) -> Self {
        let home = Self(tempfile::tempdir().unwrap());
        fs::create_dir_all(home.path("shop/.git")).unwrap();
        files.iter().for_each(|(name, text)| home.write(name, text));
        home
    }

    /// It has one global server, called `one`.
    fn with_server(server: &Value) -> Self {
        Self::with(&[(GLOBAL, &json!({ "mcp": { "one": server } }).to_string())])
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, project: Option<&str>) -> Config {
        self.read_with(None, project)
    }

    fn read_with(&self, chosen: Option<&str>, project: Option<&str>) -> Config {
        let places = Places { config: self.path("config"), ..Places::of_user(self.0.path()) };
        let [chosen, project] = [chosen, project].map(|name| name.map(|name| self.path(name)));
        Config::read(&places, chosen.as_deref(), project.as_deref())
    }
}

fn target(kind: ExtensionKind, name: &str) -> ExtensionRef {
    ExtensionRef { kind, name: name.into(), directory: None, file: None, revision: None }
}

fn listed(config: &Config, name: &str) -> Vec<Extension> {
    config.extensions().into_iter().filter(|entry| entry.name == name).collect()
}

fn local(command: &[&str]) -> ExtensionBody {
    ExtensionBody::Local { command: command.iter().map(|word| (*word).into()).collect(), environment: Vec::new() }
}

fn content(write: Result<Write, Error>) -> String {
    write.unwrap().content.unwrap()
}

fn refusal(write: Result<Write, Error>) -> Error {
    write.err().expect("a refusal")
}
