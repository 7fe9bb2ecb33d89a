use loopbell_model::ExtensionBody;
use loopbell_model::ExtensionKind::{Agent, Command, Mcp, Skill};
use loopbell_opencode::config::Error;

use crate::{GLOBAL, Home, content, listed, refusal, target};

fn text(text: &str) -> ExtensionBody {
    ExtensionBody::Text { text: text.into() }
}

#[test]
fn each_folder_and_spelling_is_found_however_the_file_was_saved() {
    let home = Home::with(&[
        ("config/agent/a.md", "\u{feff}---\r\ndescription: Use when: asked\r\n---\r\nHello"),
        ("config/commands/git/提交.md", "No front matter"),
        (".claude/skills/folder/SKILL.md", "---\nname: named\ndescription: >\n  Two\n  lines\n---\n"),
        ("shop/.opencode/skills/b/SKILL.md", "---\n[broken\n---\n"),
        ("shop/.opencode/skills/b/notes.md", "No skill"),
        ("shop/opencode.jsonc", r#"{"agents": {"c": {"description": "Inline"}}, "command": {"d": {"template": "x"}}}"#),
    ]);
    let found = home.read(Some("shop")).extensions();
    let mut found: Vec<_> = found.iter().map(|it| (it.kind, it.name.as_str(), it.summary.as_str())).collect();
    found.sort();
    let wanted = [
        (Agent, "a", "Use when: asked"),
        (Agent, "c", "Inline"),
        (Skill, "b", ""),
        (Skill, "named", "Two lines"),
        (Command, "d", ""),
        (Command, "git/提交", ""),
    ];
    assert_eq!(found, wanted);
    assert!(listed(&home.read(None), "b").is_empty());
}

#[test]
fn no_name_leaves_its_folder_or_takes_anothers_file() {
    let home = Home::with(&[("shop/.opencode/agent/Taken.md", "Mine")]);
    let config = home.read(Some("shop"));
    let long = "a".repeat(65);
    for name in [
        "",
        "..",
        "../a",
        "a/../../b",
        "/etc/a",
        "a/",
        "a\\b",
        "C:a",
        ".a",
        "a.",
        "a b",
        "a\n",
        "a\0",
        "__proto__",
        &long,
    ] {
        for kind in [Mcp, Agent, Skill, Command] {
            assert!(matches!(refusal(config.add(kind, name, &text("x"))), Error::BadName(_)), "{name:?}");
        }
    }
    assert!(matches!(refusal(config.add(Agent, "NUL.txt", &text("x"))), Error::BadName(_)));
    assert!(matches!(refusal(config.add(Agent, "taken", &text("x"))), Error::Exists(_)));
    assert!(matches!(refusal(config.remove(&target(Agent, "../agent/Taken"))), Error::Unknown(_)));
    assert_eq!(
        config.add(Command, "git/提交", &text("x")).unwrap().path,
        home.path("shop/.opencode/commands/git/提交.md")
    );
}

#[test]
fn front_matter_that_would_stop_opencode_is_refused() {
    let config = Home::with(&[]).read(None);
    let add = |kind, fields: &str| config.add(kind, "a", &text(&format!("---\n{fields}\n---\nHello")));
    for field in [
        "mode: helper",
        "tools: Read, Grep",
        "color: red",
        "model: sonnet",
        "steps: 0",
        "description:",
        "permission:\n  edit: no",
    ] {
        assert!(matches!(refusal(add(Agent, field)), Error::BadField(key) if field.starts_with(&key)), "{field}");
    }
    assert!(matches!(refusal(add(Skill, "name: a")), Error::BadField(key) if key == "description"));
    assert!(matches!(refusal(add(Skill, "name: b\ndescription: c")), Error::BadField(key) if key == "name"));
    assert!(matches!(refusal(add(Command, "a: 1\na: 2")), Error::BadFrontMatter(_)));
    assert!(matches!(refusal(config.add(Agent, "a", &text("---\nmode: all\nHello"))), Error::BadFrontMatter(1)));
    for fields in ["", "# none", "mode: all\ncolor: '#00ff00'\nmine: [1]\npermission:\n  bash:\n    'git *': allow"] {
        assert!(add(Agent, fields).is_ok(), "{fields}");
    }
}

#[test]
fn a_key_in_the_front_matter_is_hidden_and_kept() {
    let file = "---\nauthor: me\noptions:\n  apiKey: hunter2\n  maxTokens: 9\n---\nSay {hidden:1}\n";
    let config = Home::with(&[("config/agents/a.md", file)]).read(None);
    let shown = file.replace("hunter2", "{hidden:1}");
    assert_eq!(config.find(&target(Agent, "a")).unwrap().body(), text(&shown));
    assert_eq!(content(config.edit(&target(Agent, "a"), &text(&format!("{shown}More")))), format!("{file}More"));
}

#[test]
fn of_an_entry_in_json_only_the_prompt_is_shown_and_edited() {
    let file = r#"{"agent": {"a": {"prompt": "Old", "options": {"apiKey": "hunter2"}}}}"#;
    let config = Home::with(&[(GLOBAL, file)]).read(None);
    assert_eq!(config.find(&target(Agent, "a")).unwrap().body(), text("Old"));
    assert_eq!(content(config.edit(&target(Agent, "a"), &text("New"))), file.replace("Old", "New"));
}

#[cfg(unix)]
#[test]
fn of_a_linked_skill_only_the_link_goes_and_a_loop_of_links_ends() {
    let home = Home::with(&[("shared/a/SKILL.md", "Shared"), ("config/skills/readme", "")]);
    std::os::unix::fs::symlink(home.path("shared/a"), home.path("config/skills/a")).unwrap();
    std::os::unix::fs::symlink(home.path("config/skills"), home.path("config/skills/again")).unwrap();
    let config = home.read(None);
    assert_eq!(config.extensions().len(), 1);
    assert_eq!(config.remove(&target(Skill, "a")).unwrap().path, home.path("config/skills/a"));
}
