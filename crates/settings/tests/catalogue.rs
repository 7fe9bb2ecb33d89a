//! The catalogues, and the Rust code that uses them, must agree.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

fn read_all(folder: &Path, extension: &str, into: &mut String) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() && !path.ends_with("tests") && !path.ends_with("ui") && !path.ends_with("zh-CN") {
            read_all(&path, extension, into);
        } else if path.extension().is_some_and(|found| found == extension) {
            into.push_str(&fs::read_to_string(path).unwrap());
        }
    }
}

fn sources(extension: &str) -> String {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let mut text = String::new();
    for folder in ["crates", "src-tauri/src"] {
        read_all(&root.join(folder), extension, &mut text);
    }
    text.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
}

#[test]
fn every_key_in_the_code_has_a_message() {
    let code = sources("rs");
    let calls = [" text!(", "(text!(", "&text!(", "problem!("].into_iter().flat_map(|call| code.split(call).skip(1));
    let keys = calls.filter_map(|call| {
        let (before, rest) = call.split_once('"')?;
        let before = before.trim();
        (before.is_empty() || before.starts_with("Code::") && before.matches(',').count() == 1 && before.ends_with(','))
            .then(|| rest.split('"').next())?
    });
    let (found, missing): (Vec<_>, Vec<_>) = keys.partition(|key| loopbell_settings::catalogue::has(key));
    assert!(!found.is_empty());
    assert_eq!(missing, [""; 0]);
}

#[test]
fn every_message_is_used_and_can_be_found() {
    let (code, catalogue) = (sources("rs"), sources("ftl"));
    let keys = catalogue.lines().filter(|line| line.starts_with(char::is_alphabetic));
    let keys = keys.filter_map(|line| Some(line.split_once(" =")?.0));
    let used = |key: &&str| code.contains(&format!("\"{key}\"")) && loopbell_settings::catalogue::has(key);
    assert_eq!(keys.filter(|key| !used(key)).collect::<Vec<_>>(), [""; 0]);
}

/// The variables of each message and attribute in each file, those of the windows included.
fn outline(language: &str) -> BTreeMap<String, BTreeSet<String>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("locales").join(language);
    let files = [root.clone(), root.join("ui")].into_iter().flat_map(|folder| fs::read_dir(folder).unwrap());
    let mut outline = BTreeMap::<_, BTreeSet<_>>::new();
    for path in files.map(|entry| entry.unwrap().path()).filter(|path| path.is_file()) {
        let source = fs::read_to_string(&path).unwrap();
        fluent_bundle::FluentResource::try_new(source.clone()).map_err(|(_, errors)| (&path, errors)).unwrap();
        let (file, mut message, mut part) = (path.strip_prefix(&root).unwrap().display(), "", "");
        for line in source.lines().filter(|line| !line.starts_with('#') && !line.is_empty()) {
            let name = line.split_once(" =").map_or("", |(name, _)| name);
            if !line.starts_with([' ', '}']) {
                (message, part) = (name, "");
            } else if name.trim_start().starts_with('.') {
                part = name.trim_start();
            }
            let variables = line.split("{ $").skip(1).filter_map(|rest| rest.split([' ', '}']).next());
            outline.entry(format!("{file} {message}{part}")).or_default().extend(variables.map(str::to_owned));
        }
    }
    outline
}

#[test]
fn chinese_has_the_same_messages_and_variables_but_for_what_the_agent_is_told() {
    let (mut english, chinese) = (outline("en"), outline("zh-CN"));
    english.retain(|key, _| !key.contains(" agent-") || key.starts_with("ui"));
    let differing = english.keys().chain(chinese.keys()).filter(|key| english.get(*key) != chinese.get(*key));
    assert_eq!(differing.collect::<BTreeSet<_>>(), BTreeSet::new());
}
