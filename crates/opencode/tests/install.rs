//! Installing and removing the bridge, over config files as people really have them.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use loopbell_opencode::install::{Bridge, Error, FileEdit};

fn bridge(config: &Path) -> Bridge<'_> {
    Bridge { config, beacon: Path::new("/state \"目录\"/bridge.json"), agent_marker: "MARK" }
}

fn apply(edits: Vec<FileEdit>) {
    for FileEdit { path, content } in edits {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        content.map_or_else(|| fs::remove_file(&path), |content| fs::write(&path, content)).unwrap();
    }
}

fn files(folder: &Path) -> BTreeMap<PathBuf, String> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries
        .flat_map(
            |path| {
                if path.is_dir() { files(&path) } else { [(path.clone(), fs::read_to_string(path).unwrap())].into() }
            },
        )
        .collect()
}

fn folder_with(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    apply(
        files
            .iter()
            .map(|(name, text)| FileEdit { path: folder.path().join(name), content: Some(text.to_string()) })
            .collect(),
    );
    folder
}

fn listed_plugins(config: &str) -> Vec<String> {
    let root =
        jsonc_parser::cst::CstRootNode::parse(config.trim_start_matches('\u{feff}'), &Default::default()).unwrap();
    let list = root.object_value().and_then(|object| object.array_value("plugin")).map(|list| list.elements());
    list.into_iter().flatten().map(|item| item.as_string_lit().unwrap().decoded_value().unwrap()).collect()
}

#[test]
fn the_terminal_plugin_is_listed_once_and_removal_restores_every_byte() {
    let both = |jsonc| vec![("tui.json", "{}"), ("tui.jsonc", jsonc)];
    for config in [
        vec![],
        vec![("tui.json", "{\"plugin\":[\"./mine.js\"]}"), (".npmrc", "\u{feff}fetch-retries=3")],
        vec![("tui.jsonc", "// mine\n{}"), ("plugins/mine.js", "export default {}")],
        both("\u{feff}// 目录 [{\r\n{\r\n  \"plugin\": [\r\n    \"./mine.js\", // why\r\n  ],\r\n}\r\n"),
        both("{ \"theme\": \"dark\" }"),
        both("{\"plugin\":[]}"),
        both("// nothing yet"),
    ] {
        let folder = folder_with(&config);
        let (before, bridge) = (files(folder.path()), bridge(folder.path()));
        apply(bridge.installation().unwrap());
        assert!(bridge.installation().unwrap().iter().all(FileEdit::is_done), "{config:?}");
        let terminal_configs = files(folder.path())
            .into_iter()
            .filter(|(path, _)| path.file_stem().unwrap() == "tui" && path.extension().unwrap() != "js");
        let ours =
            terminal_configs.flat_map(|(_, text)| listed_plugins(&text)).filter(|name| name.contains("loopbell"));
        assert_eq!(ours.count(), 1, "{config:?}");
        apply(bridge.removal().unwrap());
        assert_eq!(files(folder.path()), before);
    }
}

#[test]
fn removal_finds_the_entry_in_a_rewritten_config_and_keeps_the_rest() {
    let rewritten = "{\n  // mine\n  \"plugins\": [\"./mine.js\", \"./plugins/loopbell-tui/tui.js\"]\n}\n";
    let folder = folder_with(&[("cli.json", rewritten)]);
    apply(bridge(folder.path()).removal().unwrap());
    assert_eq!(
        fs::read_to_string(folder.path().join("cli.json")).unwrap(),
        "{\n  // mine\n  \"plugins\": [\"./mine.js\"]\n}\n"
    );
}

#[test]
fn a_broken_config_or_someone_elses_plugin_stops_the_install() {
    let broken = folder_with(&[("tui.json", "{}"), ("tui.jsonc", "{ \"plugin\": [")]);
    assert!(matches!(bridge(broken.path()).installation(), Err(Error::Malformed { .. })));
    let taken = folder_with(&[("plugins/loopbell.js", "export default {}")]);
    assert!(matches!(bridge(taken.path()).installation(), Err(Error::Foreign { .. })));
    assert_eq!(bridge(taken.path()).removal().unwrap(), []);
}
