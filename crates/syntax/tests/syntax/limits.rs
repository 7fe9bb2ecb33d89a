use std::cell::Cell;
use std::path::Path;

use loopbell_syntax::{Error, Facts, plain, scope};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};

use crate::{facts, names, samples};

fn assert_tiled(facts: &Facts, text: &str) {
    let mut end = 0;
    for chunk in &facts.chunks {
        assert_eq!(text[end..chunk.bytes.start].trim_start_matches('\u{feff}').trim(), "");
        assert!((1..=1200).contains(&chunk.bytes.len()));
        assert_eq!(chunk.lines.start as usize, text[..chunk.bytes.start].matches('\n').count() + 1);
        end = chunk.bytes.end;
    }
    assert_eq!(text[end..].trim_start_matches('\u{feff}').trim(), "");
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_damaged_sample_gives_facts_that_fit_its_text(
        which: Index,
        damage in prop::collection::vec((any::<Index>(), 0..40usize, "[(){}<>\"'#@.:\n é字😀\u{feff}\u{a0}]{0,4}"), 1..6),
    ) {
        let all = samples::all();
        let sample = which.get(&all);
        let mut text = sample.source.repeat(3);
        for (at, length, inserted) in damage {
            let start = text.floor_char_boundary(at.index(text.len()));
            text.replace_range(start..text.floor_char_boundary(start + length), &inserted);
        }
        let facts = facts(&sample.name, &text);
        assert_tiled(&facts, &text);
        assert_tiled(&plain(&text), &text);
        prop_assert!(facts.symbols.is_sorted_by_key(|symbol| symbol.lines.start));
        for (index, symbol) in facts.symbols.iter().enumerate() {
            prop_assert!(!symbol.source(&text).is_empty() && symbol.lines.contains(symbol.line), "{symbol:?}");
            prop_assert!(symbol.parent.is_none_or(|parent| (parent as usize) < index));
        }
        scope(Path::new(&sample.name), &text, 12, &|| false).unwrap();
    }
}

#[test]
fn chunks_start_at_a_comment_or_a_heading_and_keep_small_things_whole() {
    let body = "    work();\n".repeat(25);
    let code: String = (0..9).map(|n| format!("/// About {n}.\n#[inline]\nfn f{n}() {{\n{body}}}\n\n")).collect();
    let prose: String = (0..9).map(|n| format!("## Part {n}\n\n{0}\n\n{0}\n\n", "Words. ".repeat(30))).collect();
    let notes = format!("Note\n{}\n", "a line of it\n".repeat(20)).repeat(9);
    for (name, text, start) in [("a.rs", code, "/// About"), ("a.md", prose, "## Part"), ("a.txt", notes, "Note")] {
        let chunks = facts(name, &text).chunks;
        assert!(chunks.len() > 2, "{name}");
        assert!(chunks.iter().all(|chunk| text[chunk.bytes.clone()].starts_with(start)), "{name}");
    }
}

#[test]
fn deep_nesting_and_huge_lines_need_no_deep_stack() {
    const COUNT: usize = 20_000;
    let nested = |open: &str, close: &str| open.repeat(COUNT) + &close.repeat(COUNT);
    let cases = [
        ("a.js", format!("function first() {{}}\nx = {};", nested("[", "]"))),
        ("a.ts", format!("function first() {{}}\n{}", nested("function f() {", "}"))),
        ("a.py", format!("def first(): pass\nx{}", ".f()".repeat(COUNT))),
        ("a.rs", format!("fn first() {{}}\nuse {};", nested("a::{", "}"))),
        ("a.json", format!("{{\"first\": {}1{}}}", "{\"a\":".repeat(COUNT), "}".repeat(COUNT))),
        ("a.c", format!("int first;\nint {};", (0..COUNT).map(|n| format!("a{n}")).collect::<Vec<_>>().join(","))),
        ("a.md", format!("# first\n{} a", ">".repeat(1000))),
    ];
    let check = move || {
        for (name, text) in cases {
            let facts = facts(name, &text);
            assert_eq!(names(&facts)[0], "first", "{name}");
            assert_tiled(&facts, &text);
        }
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(check).unwrap().join().unwrap();
}

#[test]
fn yaml_that_would_end_the_process_is_refused() {
    let indented = |depth| (0..depth).map(|n| format!("{}a:\n", " ".repeat(n))).collect::<String>();
    assert_eq!(facts("a.yml", &indented(50)).symbols.len(), 50);
    for text in [indented(300), "- ".repeat(300) + "a"] {
        assert_eq!(loopbell_syntax::facts(Path::new("a.yml"), &text, &|| false), Err(Error::TooDeep));
    }
}

#[test]
fn a_cancellation_is_heeded_at_any_point_and_leaves_nothing_behind() {
    let text = "function f() { g(); }\n".repeat(500);
    let asked = Cell::new(0);
    let run = |stop_at| {
        asked.set(0);
        loopbell_syntax::facts(Path::new("a.js"), &text, &|| asked.replace(asked.get() + 1) >= stop_at)
    };
    run(usize::MAX).unwrap();
    let total = asked.get();
    for stop_at in [0, 2, total / 2, total - 1] {
        assert_eq!(run(stop_at), Err(Error::Cancelled));
        assert_eq!(names(&facts("b.js", "class B {}")), ["B"]);
    }
}
