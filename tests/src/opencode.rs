//! Installs the real opencode, and sets a sandbox up to run it offline.

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::sync::Mutex;

use serde_json::{Value, json};

use crate::process::{build_folder, free_port, read_text};
use crate::sandbox::write_file;
use crate::{Model, Sandbox};

/// The model that a project can pick to get the patch tool in place of `edit` and `write`.
pub const PATCHING_MODEL: &str = "scripted/gpt-5";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Version {
    One,
    Two,
}

impl Version {
    /// The pinned release, unless `OPENCODE_1_VERSION` or `OPENCODE_2_VERSION` names another.
    pub fn number(self) -> String {
        let (variable, pinned) = match self {
            Self::One => ("OPENCODE_1_VERSION", "1.19.5"),
            Self::Two => ("OPENCODE_2_VERSION", "2.2.5"),
        };
        std::env::var(variable).unwrap_or_else(|_| pinned.to_owned())
    }

    pub fn program(self) -> PathBuf {
        self.folder().join("node_modules/.bin/opencode")
    }

    /// Where this release is, under `target/`. It is installed from npm on first use.
    pub fn folder(self) -> PathBuf {
        // Tests run side by side, and only one of them may install.
        static INSTALLING: Mutex<()> = Mutex::new(());
        let _turn = INSTALLING.lock();
        let package = match self {
            Self::One => "opencode-ai",
            Self::Two => "@opencode/cli",
        };
        let installs = build_folder().with_file_name("opencode");
        let folder = installs.join(self.number());
        if !folder.exists() {
            let release = format!("{package}@{}", self.number());
            eprintln!("Installing {release} into {}", folder.display());
            // Renamed when whole, so that an interrupted install is never taken for a finished one.
            let partial = fs::create_dir_all(&installs).and_then(|()| tempfile::tempdir_in(&installs));
            let partial = partial.expect("a folder under target/");
            let mut npm = Command::new("npm");
            npm.args(["install", "--no-audit", "--no-fund", "--ignore-scripts=false", &release, "--prefix"]);
            let status = npm.arg(partial.path()).status().expect("npm, which comes with Node.js");
            assert!(status.success(), "npm could not install {release}");
            fs::rename(partial.path(), &folder).expect("the install's final folder");
        }
        folder
    }

    /// Makes this the sandbox's `opencode`, talking to `model` alone. Commands ask first; edits, as by default, do not.
    pub fn set_up(self, sandbox: &Sandbox, model: &Model) {
        sandbox.put_first_on_path(self.program().parent().expect("the program's folder"));
        for feature in ["AUTOUPDATE", "MODELS_FETCH", "FREE_MODELS", "LSP_DOWNLOAD", "DEFAULT_PLUGINS", "CLAUDE_CODE"] {
            sandbox.set(&format!("OPENCODE_DISABLE_{feature}"), "1");
        }
        // 1.x runs an npm install whenever it finds a plugin.
        sandbox.set("npm_config_offline", "true");
        write_file(&sandbox.config("opencode/opencode.json"), format!("{:#}\n", settings(model)));
        // 2.x's default port is fixed, and may belong to the user's own service.
        write_file(&sandbox.config("opencode/service.json"), json!({"port": free_port()}).to_string());
    }

    /// Switches on what is off by default: nested and background subagents, to-do lists and 1.x's plan approval.
    pub fn unlock_features(self, sandbox: &Sandbox) {
        let file = sandbox.config("opencode/opencode.json");
        let mut settings: Value = serde_json::from_str(&read_text(&file)).expect("the settings of `set_up`");
        settings["permission"]["task"] = "allow".into();
        match self {
            Self::One => settings["subagent_depth"] = 2.into(),
            Self::Two => settings["experimental"] = json!({"subagent_depth": 2, "todo": true}),
        }
        write_file(&file, format!("{settings:#}\n"));
        sandbox.set("OPENCODE_EXPERIMENTAL_BACKGROUND_SUBAGENTS", "1");
        sandbox.set("OPENCODE_EXPERIMENTAL_PLAN_MODE", "1");
    }
}

fn settings(model: &Model) -> Value {
    json!({
        "$schema": "https://opencode.ai/config.json",
        "model": "scripted/scripted",
        "small_model": "scripted/scripted",
        "enabled_providers": ["scripted"],
        "provider": {"scripted": {
            "npm": "@ai-sdk/openai-compatible",
            "options": {"baseURL": model.url(), "apiKey": Model::KEY},
            "models": {"scripted": {}, "gpt-5": {}},
        }},
        "permission": {"bash": "ask"},
    })
}
