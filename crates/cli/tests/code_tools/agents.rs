//! The command line, in an agent's shell.

use std::process::Command;

use loopbell_tools::{Caller, Tool, admit};

use crate::{Home, printed, refused};

fn agent(home: &Home, arguments: &str) -> Command {
    let mut command = home.command(arguments);
    command.env("LOOPBELL_AGENT", "1").env("LOOPBELL_AGENT_DIR", home.path("shop"));
    command
}

#[test]
fn only_the_user_switches_a_project_or_extends_the_allowlist() {
    let home = Home::new();
    refused(&mut agent(&home, "index on"), 3, "agent");
    refused(&mut agent(&home, "search price"), 3, "loopbell index on");
    assert!(printed(&mut agent(&home, "index status")).contains("off"));
    assert!(!home.path(".cache/loopbell/index").exists());

    home.says("index on");
    assert!(printed(&mut agent(&home, "search price")).contains("src/tax.ts"));
    let mut within = ["src", "docs"].map(|folder| agent(&home, &format!("search price --root {folder}")));
    assert_eq!(within.each_mut().map(|search| printed(search).contains("src/tax.ts")), [true, false]);
    assert!(printed(&mut agent(&home, "index rescan")).contains("ready"));
    for acting in ["index off", "index allow", "index backup --to copies"] {
        refused(&mut agent(&home, acting), 3, "agent");
    }
    refused(&mut agent(&home, "ast outline .env"), 3, "secrets");
    let status = home.json("index status");
    assert_eq!((&status["on"], &status["allowed"]), (&true.into(), &false.into()));
}

#[test]
fn another_project_is_in_reach_only_while_it_is_on_the_allowlist() {
    let home = Home::new();
    home.says("index on");
    home.refuses("index allow --dir ../ledger", 3, "is off");
    home.says("index on --dir ../ledger");
    let attempts = || {
        let mut after_cd = agent(&home, "search reconcile");
        after_cd.current_dir(home.path("ledger"));
        let named = ["search reconcile --root ../ledger", "tree --root ../ledger", "ast outline ../ledger/books.py"];
        named.into_iter().map(|arguments| agent(&home, arguments)).chain([after_cd])
    };
    attempts().for_each(|mut attempt| refused(&mut attempt, 3, "out of reach"));
    refused(&mut agent(&home, "search reconcile --root .."), 3, "out of reach");
    assert!(!printed(&mut agent(&home, "index list")).contains("ledger"));

    home.says("index allow --dir ../ledger");
    attempts().for_each(|mut attempt| assert!(printed(&mut attempt).contains("reconcile_accounts")));
    assert!(printed(&mut agent(&home, "index list")).contains("ledger"));
    refused(&mut agent(&home, "index rescan --dir ../ledger"), 3, "out of reach");

    home.says("index disallow --dir ../ledger");
    attempts().for_each(|mut attempt| refused(&mut attempt, 3, "out of reach"));
}

#[test]
fn a_key_in_an_ordinary_file_does_not_reach_the_agent() {
    let (home, key) = (Home::new(), "a1B2".repeat(16));
    home.write("shop/deploy.sh", format!("export TOKEN=ghp_{key}\nhf_field_{key}=1\n"));
    home.write("shop/docs/deploy.md", format!("# Token\n\n`sk-{key}`\n"));
    home.write("shop/opencode.json", format!(r#"{{"apiKey": "sk-{key}", "pem": "PRIVATE KEY-----\n{key}\n-----"}}"#));
    home.says("index on");
    let told = |arguments| printed(&mut agent(&home, arguments));
    let script = told("search token");
    assert!(script.contains("TOKEN=ghp_REDACTED\n") && script.contains(&format!("hf_field_{key}=")), "{script}");
    assert!(told("search --docs token").contains("`sk-REDACTED`"));
    assert!(told("ast extract opencode.json apiKey").ends_with("\"sk-REDACTED\"\n"));
    assert!(told("ast extract opencode.json pem").ends_with("-----\\nREDACTED\\n-----\"\n"));
    assert!(home.says("ast extract opencode.json apiKey").contains(&key));
}

#[test]
fn a_client_may_name_its_own_project_and_is_told_of_one_that_is_not_there() {
    let home = Home::new();
    let mut settings = loopbell_settings::Settings::default().index;
    settings.projects.push(home.path("shop"));
    let admitted = |project: &str| {
        let arguments = serde_json::Map::from_iter([("project".to_owned(), project.into())]);
        let (tool, caller) = (Tool::named("semantic_search").unwrap(), Caller::Unsupervised(home.path("shop")));
        admit(tool, arguments, &home.path("shop"), &caller, &settings).map(|it| (it.call.root, it.call.reading.len()))
    };
    assert_eq!(admitted("shop").unwrap(), (home.path("shop"), 0));
    assert!(admitted("store").unwrap_err().message.contains("is not a folder"));
}
