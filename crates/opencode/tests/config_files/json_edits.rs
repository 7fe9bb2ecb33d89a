use loopbell_opencode::config::jsonc::{put, read};
use proptest::prelude::*;
use serde_json::{Value, json};

fn keys(name: &str) -> [String; 2] {
    ["mcp".into(), name.into()]
}

fn values() -> impl Strategy<Value = Value> {
    let text = prop::sample::select(vec!["", "a", "// b", "\"\\", "目录\n", "/* c */", "\u{1}\u{2028}"]);
    let leaf = prop_oneof![
        any::<bool>().prop_map(Value::from),
        any::<i16>().prop_map(Value::from),
        text.clone().prop_map(Value::from)
    ];
    leaf.prop_recursive(3, 12, 4, move |inner| {
        let fields = prop::collection::vec((text.clone(), inner.clone()), 0..4);
        prop_oneof![prop::collection::vec(inner, 0..4).prop_map(Value::from), fields.prop_map(Value::from_iter)]
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 256, rng_seed: prop::test_runner::RngSeed::Fixed(8), ..ProptestConfig::default() })]

    #[test]
    fn one_value_changes_and_all_else_stays(
        (first, old, wanted) in (values(), prop::option::of(values()), prop::option::of(values())),
        (has_bom, has_crlf, has_tabs, is_spread, has_last_comma) in any::<(bool, bool, bool, bool, bool)>(),
    ) {
        let shown = |value: &Value| if is_spread { format!("{value:#}") } else { value.to_string() };
        let ours = old.iter().map(|old| format!(",\n    \"ours\": {}", shown(old))).collect::<String>();
        let comma = if has_last_comma { "," } else { "" };
        let styled = |text: String| {
            let text = if has_tabs { text.replace("  ", "\t") } else { text };
            if has_crlf { text.replace('\n', "\r\n") } else { text }
        };
        let bom = if has_bom { "\u{feff}" } else { "" };
        let head = styled(format!("{bom}// top\n{{\n  \"z\": 1.50, // why\n\n  \"mcp\": {{\n    /* first */\n    \"first\": {}", shown(&first)));
        let tail = styled("\n  },\n  // last\n  \"a\": [ 1,2 ]\n}\n// end".to_owned());
        let text = format!("{head}{}{comma}{tail}", styled(ours));

        let edited = put(&text, &keys("ours"), wanted.as_ref()).unwrap();
        let mut expected = json!({ "z": 1.5, "mcp": { "first": first }, "a": [1, 2] });
        wanted.iter().for_each(|wanted| expected["mcp"]["ours"] = wanted.clone());
        prop_assert_eq!(read(&edited).unwrap(), expected);
        prop_assert!(edited.starts_with(&head) && edited.ends_with(&tail), "{}", edited);
        prop_assert_eq!(edited.matches("\r\n").count(), if has_crlf { edited.matches('\n').count() } else { 0 });
        prop_assert_eq!(&put(&edited, &keys("ours"), wanted.as_ref()).unwrap(), &edited);
        if old.is_none() {
            prop_assert_eq!(put(&edited, &keys("ours"), None).unwrap(), text);
        }
    }
}

#[test]
fn comments_inside_an_edited_entry_stay() {
    let text = "{\"mcp\": {\"a\": {\n  // how\n  \"command\": [\n    \"npx\", // runner\n    \"old\",\n    \"-v\" // loud\n  ]\n}}}";
    let edited = put(text, &keys("a"), Some(&json!({ "command": ["npx", "new", "-v"] }))).unwrap();
    assert_eq!(edited, text.replace("old", "new"));
}

#[test]
fn a_file_with_no_object_yet_gets_one() {
    for text in ["", "\u{feff}", "// nothing yet", "/* nothing */\r\n", "{}", "{ // open\n}"] {
        let edited = put(text, &keys("a"), Some(&json!(1))).unwrap();
        assert_eq!(read(&edited).unwrap(), json!({ "mcp": { "a": 1 } }), "{edited}");
        assert_eq!(edited.contains("nothing"), text.contains("nothing"));
    }
}

#[test]
fn of_two_keys_the_last_is_edited_and_both_are_removed() {
    let text = r#"{"mcp": {"a": 1, "a": 2}}"#;
    assert_eq!(read(text).unwrap()["mcp"]["a"], 2);
    assert_eq!(put(text, &keys("a"), Some(&json!(3))).unwrap(), r#"{"mcp": {"a": 1, "a": 3}}"#);
    assert_eq!(read(&put(text, &keys("a"), None).unwrap()).unwrap(), json!({ "mcp": {} }));
}

#[test]
fn what_opencode_would_refuse_is_left_alone_and_not_quoted() {
    let deep = format!("{{\"a\": {}{}}}", "[".repeat(100_000), "]".repeat(100_000));
    for text in [r#"{"key": hunter2}"#, "{'key': 'hunter2'}", r#"["hunter2"]"#, r#"{"mcp": "hunter2"}"#, &deep] {
        assert!(!put(text, &keys("a"), Some(&json!(1))).unwrap_err().contains("hunter2"));
    }
}
