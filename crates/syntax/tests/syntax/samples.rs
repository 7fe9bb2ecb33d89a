//! Each sample is a source file, a divider, and its facts. `UPDATE_SAMPLES=1` rewrites the facts.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use loopbell_syntax::{Facts, Kind, Language, is_test_path};

use crate::{facts, names};

const DIVIDER: &str = "\n========\n";

pub struct Sample {
    path: PathBuf,
    pub name: String,
    pub source: String,
    expected: String,
}

pub fn all() -> Vec<Sample> {
    let read = |path: PathBuf| {
        let text = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
        let (source, expected) = text.split_once(DIVIDER).unwrap_or((&text, ""));
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        Sample { path, name, source: source.into(), expected: expected.into() }
    };
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/syntax/samples")).unwrap();
    let paths: BTreeSet<_> = folder.map(|entry| entry.unwrap().path()).collect();
    paths.into_iter().map(read).collect()
}

fn sample(name: &str) -> (Facts, String) {
    let source = all().into_iter().find(|sample| sample.name == name).unwrap().source;
    (facts(name, &source), source)
}

fn described(facts: &Facts) -> String {
    let flag = |is_set, word| if is_set { word } else { "" };
    let mut lines = vec![facts.language.clone()];
    lines.extend(facts.symbols.iter().map(|it| {
        let flags = [flag(it.exported, " exported"), flag(it.is_test, " test"), flag(it.is_declaration, " declared")];
        let (name, flags) = (facts.qualified(it), flags.concat());
        format!("{}-{} {} {name}{flags} | {}", it.lines.start, it.lines.end, it.kind, it.signature)
    }));
    lines.extend(facts.imports.iter().map(|it| {
        let name = it.name.as_ref().map_or(String::new(), |name| format!(" takes {name}"));
        let alias = it.alias.as_ref().map_or(String::new(), |alias| format!(" as {alias}"));
        let flags = [flag(it.is_relative, " relative"), flag(it.is_test, " test")].concat();
        format!("{} import {}{name}{alias}{flags}", it.line, it.module)
    }));
    lines.extend(facts.references.iter().filter(|it| it.is_call).map(|it| {
        let qualifier = it.qualifier.map_or(String::new(), |qualifier| format!(" on {}", facts.name(qualifier)));
        let within = it.within.map_or(String::new(), |index| format!(" in {}", facts.symbols[index as usize].name));
        format!("{} call {}{qualifier}{within}", it.line, facts.name(it.name))
    }));
    lines.extend(facts.errors.iter().map(|error| format!("{} error", error.lines.start)));
    lines.join("\n") + "\n"
}

#[test]
fn every_language_gives_the_facts_of_its_sample() {
    let mut languages = BTreeSet::new();
    for Sample { path, name, source, expected } in all() {
        let facts = facts(&name, &source);
        if std::env::var_os("UPDATE_SAMPLES").is_some() {
            fs::write(path, format!("{source}{DIVIDER}{}", described(&facts))).unwrap();
        } else {
            assert_eq!(described(&facts), expected, "{name}");
        }
        languages.insert(facts.language);
    }
    assert_eq!(languages, Language::all().map(|language| language.name.to_owned()).collect());
}

#[test]
fn a_file_gives_the_same_however_it_was_saved() {
    for Sample { name, source, .. } in all() {
        let clean = described(&facts(&name, &source));
        for (how, name, text) in [
            ("BOM", name.clone(), format!("\u{feff}{source}")),
            ("CRLF", name.clone(), source.replace('\n', "\r\n")),
            ("no last line feed", name.clone(), source.trim_end().to_owned()),
            ("capitals", name.to_uppercase(), source.clone()),
        ] {
            assert_eq!(described(&facts(&name, &text)), clean, "{name} with {how}");
        }
    }
}

#[test]
fn a_header_or_a_script_is_known_by_its_text() {
    for (name, text, language) in [
        ("a.h", "/* A class of its own; see std::vector. */\nstruct a { int class; };", "c"),
        ("a.h", "#ifdef __cplusplus\n#include <cstddef>\nextern \"C\" {\n#endif\n", "c"),
        ("a.h", "class Cart\n{\n};", "cpp"),
        ("a.h", "#include <vector>\n", "cpp"),
        ("run", "#!/usr/bin/env -S python3.12 -u\r\n", "python"),
        ("run", "#! /bin/sh\n", "bash"),
        ("run", "#!/usr/bin/perl\n", "text"),
    ] {
        assert_eq!(facts(name, text).language, language, "{text}");
    }
}

#[test]
fn common_macros_hide_no_declaration() {
    let c = "struct a {\n  SHARED_FIELDS\n  ULONG_PTR const size;\n};\nMY_API id_t own(void);\nenum {\n  ONLY_ONE\n};\ntypedef BOOL (WINAPI *hook)(int a);";
    let cpp = "class MY_API Cart : Base {\n  void add();\n};";
    for (name, text, expected) in
        [("a.c", c, &["a", "size", "own", "ONLY_ONE", "hook"][..]), ("a.cpp", cpp, &["Cart", "add"])]
    {
        let facts = facts(name, text);
        assert_eq!((names(&facts), facts.errors.len()), (expected.to_vec(), 0));
    }
}

#[test]
fn a_blank_name_is_no_symbol() {
    assert_eq!(names(&facts("a.go", "package a\nvar _, kept Router = nil, nil\n")), ["kept"]);
}

#[test]
fn only_jsonc_allows_a_trailing_comma() {
    assert_eq!(facts("tsconfig.app.json", "{ \"a\": [1, /* last */ ], }").errors, []);
    assert_ne!(facts("package.json", "{ \"a\": 1, }").errors, []);
    assert_ne!(facts("a.jsonc", "{ \"a\": 1,, \"b\": 2 }").errors, []);
}

#[test]
fn a_symbol_is_found_by_its_name_its_containers_and_its_kind() {
    let (facts, source) = sample("cart.rs");
    let lines = |name, kind, tests| facts.find(name, kind, tests).iter().map(|it| it.line).collect::<Vec<_>>();
    assert_eq!(lines("total", None, false), [21, 24]);
    assert_eq!(lines("Cart::total", None, false), [24]);
    assert_eq!(lines("art::total", None, false), []);
    assert_eq!(lines("Cart", None, false), [14, 23]);
    assert_eq!(lines("Cart", Kind::from_name("Impls"), false), [23]);
    assert_eq!((lines("fixture", None, false), lines("fixture", None, true)), (vec![], vec![38]));
    assert_eq!(facts.find("Priced.total", None, false)[0].source(&source), "    fn total(&self) -> u32;");
}

#[test]
fn broken_syntax_still_gives_the_rest() {
    let facts = facts("a.py", "def before():\n    pass\n\ndef broken(:\n    pass\n\nclass After:\n    pass\n");
    assert_eq!(names(&facts), ["before", "broken", "After"]);
    assert_eq!(facts.errors[0].lines.start, 4);
}

#[test]
fn tests_are_known_by_their_paths() {
    for path in ["tests/a.rs", "a_test.go", "src/a.spec.ts", "test_a.py", "ATest.java", "Shop.Tests/A.cs"] {
        assert!(is_test_path(Path::new(path)), "{path}");
    }
    for path in ["src/latest.rs", "contest/a.py", "Attest.java", "testing.go"] {
        assert!(!is_test_path(Path::new(path)), "{path}");
    }
}
