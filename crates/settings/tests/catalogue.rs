//! The catalogue and the Rust code that uses it must agree.

use std::fs;
use std::path::Path;

fn read_all(folder: &Path, extension: &str, into: &mut String) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() && !path.ends_with("tests") && !path.ends_with("ui") {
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
fn every_message_is_used() {
    let (code, catalogue) = (sources("rs"), sources("ftl"));
    let keys = catalogue.lines().filter(|line| line.starts_with(char::is_alphabetic));
    let keys = keys.filter_map(|line| Some(line.split_once(" =")?.0));
    let used = |key: &&str| code.contains(&format!("\"{key}\"")) || catalogue.contains(&format!("{{ {key} }}"));
    assert_eq!(keys.filter(|key| !used(key)).collect::<Vec<_>>(), [""; 0]);
}
