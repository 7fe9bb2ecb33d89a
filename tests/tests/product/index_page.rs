//! The code index in the main window, and its optional models.

use loopbell_tests::wait::wait_for;
use loopbell_tests::{Loopbell, Project, Sandbox};
use serde_json::Value;

use crate::world::{MAIN, World, take_turn};

const FORECAST: &str = "def forecast(city):\n    \"\"\"Predict rain and snow.\"\"\"\n";

pub fn one_click_indexes_a_project_and_the_page_does_its_upkeep(world: &World) {
    let World { loopbell, shop, .. } = world;
    let listed = |key: &str| loopbell.ok(&["settings", "get", key]).contains("shop");
    shop.write("forecast.py", FORECAST);
    shop.write("deploy.pem", "-----BEGIN PRIVATE KEY-----\n");
    loopbell.ok(&["show", "main"]);
    let window = world.desktop().window(MAIN);
    window.click("Code index of shop");
    wait_for("the switch to be on", || {
        !window.texts("[aria-label='Code index of shop'][aria-checked=true]").is_empty()
    });
    assert!(listed("index.projects"));

    window.click("Settings");
    window.shows("Doctor");
    window.click("Code index");
    window.click("Details of shop");
    window.shows("forecast.py");
    let offered = window.texts("li .path");
    assert!(offered.contains(&shop.directory), "{offered:?}");
    assert!(offered.iter().all(|folder| std::path::Path::new(folder) != world.sandbox.home()), "{offered:?}");
    assert!(window.texts(".lists li.row").iter().any(|left_out| left_out.contains("deploy.pem")));
    window.click("Back up");
    window.shows("Backed up to");
    window.click("Let other projects search shop");
    wait_for("the allowlist", || listed("index.allowed"));

    window.click("Code index of shop");
    window.shows("Switch on a project's index first");
    assert!(!listed("index.projects") && !listed("index.allowed"));
    window.close();
    ["forecast.py", "deploy.pem"].into_iter().for_each(|file| std::fs::remove_file(shop.path(file)).unwrap());
}

#[test]
fn a_model_comes_by_name_and_finds_what_no_word_would_and_a_wrong_one_costs_no_search() {
    let (_turn, sandbox) = (take_turn(), Sandbox::create());
    sandbox.share_network();
    let (loopbell, project) = (Loopbell::install(&sandbox), Project::create(&sandbox, "shop"));
    project.write("a.py", "def charge(card):\n    \"\"\"Take payment.\"\"\"\n");
    project.write("b.py", FORECAST);
    let root = project.path("").to_string_lossy().into_owned();
    let best = |query: &str| {
        loopbell.run(&["search", "--json", "--root", &root, query]).json::<Value>()["results"][0]["path"].clone()
    };
    let settled = || loopbell.run(&["index", "status", "--wait", "--dir", &root]);

    assert_eq!(best("bad weather tomorrow"), Value::Null);
    loopbell.ok(&["settings", "set", "index.embeddings", "on"]);
    settled().exits(0);
    assert_eq!(best("bad weather tomorrow"), "b.py");

    loopbell.ok(&["settings", "set", "index.embedding_model", &root]);
    assert!(settled().exits(1).stderr.contains("has no config.json"));
    assert_eq!(best("predict rain"), "b.py");
}
