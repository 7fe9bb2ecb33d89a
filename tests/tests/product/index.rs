//! The code tools, as an agent in real opencode meets them.

use loopbell_tests::Version;
use loopbell_tests::model::Conversation;
use loopbell_tests::process::Signal;
use loopbell_tests::script::{Step, call, edit, prompt, say, shell};
use loopbell_tests::wait::{wait_for, wait_some};
use serde_json::json;

use crate::world::World;

const RULE: &str = "up-to-date code index";
const NOTE: &str = "if you are exploring";

on_both_versions!(with_the_code_index);

fn with_the_code_index(version: Version) {
    let world = World::new(version);
    let (notes, shop) = (&world.notes, &world.shop);
    notes.write("src/tax.ts", "export function taxOf(price: number) {\n  return price * 0.2;\n}\n");
    notes.write("src/cart.ts", "import { taxOf } from './tax';\nexport const total = () => taxOf(1);\n");
    notes.write(
        "private/payroll.ts",
        "import { taxOf } from '../src/tax';\nexport const salaryPrice = () => taxOf(9);\n",
    );
    notes.write("careful.ts", "export function carefulPrice() {}\n");
    let read = json!({"*private/*": "deny", "*careful.ts": "ask"});
    let edits = json!({"*fees.ts": "ask"});
    let rules =
        json!({"read": read, "edit": edits, "external_directory": "ask", "bash": "allow", "search_docs": "ask"});
    notes.write("opencode.json", json!({"permission": rules}).to_string());
    shop.write("stock.py", "def restock_shelves():\n    pass\n");
    world.sandbox.set("OPENCODE_EXPERIMENTAL_LSP_TOOL", "1");
    world.loopbell.start_daemon();
    world.loopbell.ok(&["setup"]);
    world.play(chapters![
        with_the_index_off_only_ast_answers_and_nothing_steers,
        switched_on_it_steers_and_a_search_sees_the_agents_edit_and_command,
        reading_obeys_opencodes_rules,
        a_rule_on_a_tools_name_asks_and_an_abort_ends_a_call,
        another_project_takes_the_allowlist_and_the_users_leave,
        the_explore_agent_has_the_tools_and_one_switch_ends_the_steering,
        crate::insights::an_edit_names_its_function_its_syntax_error_and_the_callers_it_leaves_behind,
        with_loopbell_frozen_or_killed_the_turn_goes_on,
    ]);
}

fn start(world: &World, title: &str, steps: &[Step]) -> String {
    world.server().play(&world.notes, title, &[steps, &[say("Finished.").held(title)]].concat())
}

/// What the model had been sent when it came to its last word.
#[track_caller]
fn finish(world: &World, title: &str) -> (Conversation, Vec<String>) {
    world.model.reached(title);
    let conversation = world.model.heard("user", title);
    world.model.release(title);
    let results = conversation.said_by("tool").map(str::to_owned).collect();
    (conversation, results)
}

#[track_caller]
fn play(world: &World, title: &str, steps: &[Step]) -> (Conversation, Vec<String>) {
    start(world, title, steps);
    finish(world, title)
}

fn search(query: &str) -> Step {
    call("semantic_search", json!({"query": query}))
}

fn outline(file: &str) -> Step {
    call("ast", json!({"operation": "outline", "filePath": file}))
}

fn grep(pattern: &str) -> Step {
    call("grep", json!({"pattern": pattern}))
}

fn is_steered(conversation: &Conversation) -> [bool; 3] {
    let described = |tool: &str, word: &str| conversation.description(tool).contains(word);
    let has_rule = conversation.said_by("system").any(|text| text.contains(RULE));
    [has_rule, described("grep", "semantic_search"), described("glob", "repo_structure")]
}

fn switch_on(world: &World) {
    world.loopbell.ok(&["index", "on", "--dir", &world.notes.directory]);
}

#[track_caller]
fn assert_each_holds(results: &[String], expected: &[&str]) {
    let all_hold = results.iter().zip(expected).all(|(result, expected)| result.contains(expected));
    assert!(all_hold && results.len() == expected.len(), "{results:#?} should hold {expected:#?}");
}

fn with_the_index_off_only_ast_answers_and_nothing_steers(world: &World) {
    let steps =
        [outline("src/tax.ts"), search("price"), shell("loopbell index on; echo code $?"), grep("function tax")];
    let (conversation, results) = play(world, "Off", &steps);
    assert_each_holds(&results, &["1-3 function taxOf [exported]", "loopbell index on", "code 3", ""]);
    assert!(is_steered(&conversation) == [false; 3] && !results[3].contains(NOTE));
    assert!(!world.sandbox.home().join(".cache/loopbell/index").exists());
}

fn switched_on_it_steers_and_a_search_sees_the_agents_edit_and_command(world: &World) {
    switch_on(world);
    let steps = [
        edit("src/tax.ts", "0.2;", "0.2; // quokka"),
        search("quokka"),
        shell("mkdir made && echo 'def wombat(): pass' > made/pet.py"),
        call("find_symbol", json!({"name": "wombat"})),
        grep("price|cost|amount"),
        grep("quokka"),
    ];
    let (conversation, results) = play(world, "Fresh", &steps);
    assert_each_holds(&results, &["", "src/tax.ts:1-3", "", "made/pet.py:1-1", NOTE, ""]);
    assert!(is_steered(&conversation) == [true; 3] && !results[5].contains(NOTE));
    assert_eq!(conversation.description("grep").matches("semantic_search").count(), 1);
    let points_to_lsp = conversation.said_by("system").any(|text| text.contains("use the lsp tool"));
    assert_eq!(points_to_lsp, world.version == Version::One);
}

fn reading_obeys_opencodes_rules(world: &World) {
    switch_on(world);
    let steps = [
        search("price"),
        call("find_symbol", json!({"name": "price"})),
        call("analyze_impact", json!({"name": "taxOf"})),
        call("repo_structure", json!({})),
        call("index_upkeep", json!({"operation": "files"})),
        outline("private/payroll.ts"),
        outline("careful.ts"),
        outline("../shop/stock.py"),
    ];
    start(world, "Rules", &steps);
    world.approve("careful.ts");
    world.loopbell.ok(&["reject", &world.loopbell.ask_about("shop/*").id, "-m", "Stay at home."]);
    let (_, results) = finish(world, "Rules");
    let expected = ["src/tax.ts", "", "src/cart.ts", "cart.ts", "src/cart.ts", "", "carefulPrice", "Stay at home."];
    assert_each_holds(&results, &expected);
    let leaks = |result: &String| ["payroll", "salary", "careful"].iter().any(|word| result.contains(word));
    assert!(!results[..5].iter().any(leaks) && !results[5].contains("salary"), "{results:#?}");
    let found_by_the_user = world.loopbell.ok(&["search", "price", "--root", &world.notes.directory]);
    assert!(found_by_the_user.contains("payroll.ts") && found_by_the_user.contains("careful.ts"));
}

fn a_rule_on_a_tools_name_asks_and_an_abort_ends_a_call(world: &World) {
    let session = start(world, "Aborted", &[call("search_docs", json!({"query": "tax"})), outline("careful.ts")]);
    world.approve("search_docs");
    world.loopbell.ask_about("careful.ts");
    let calls = || world.sandbox.running("loopbell", &["index-bridge"]).len();
    assert_eq!(calls(), 1);
    world.loopbell.ok(&["abort", "--session", &session]);
    wait_for("the call to end", || calls() == 0);
}

fn another_project_takes_the_allowlist_and_the_users_leave(world: &World) {
    let shop = &world.shop.directory;
    world.loopbell.ok(&["index", "on", "--dir", shop]);
    let there = call("semantic_search", json!({"query": "restock", "project": shop}));
    let by_shell = shell("sh -c 'cd ../shop && loopbell search restock'; echo code $?");
    let (_, results) = play(world, "Unlisted", &[there.clone(), by_shell]);
    assert_each_holds(&results, &["out of reach", "code 3"]);

    world.loopbell.ok(&["index", "allow", "--dir", shop]);
    start(world, "Listed", &[there]);
    world.approve("shop/*");
    assert_each_holds(&finish(world, "Listed").1, &[&format!("{shop}/stock.py:1-2")]);
}

fn the_explore_agent_has_the_tools_and_one_switch_ends_the_steering(world: &World) {
    switch_on(world);
    world.loopbell.ok(&["settings", "set", "index.steer", "off"]);
    let errand = prompt("Scout", &[call("find_symbol", json!({"name": "taxOf"})), say("Scouted.")]);
    let explore = call("subagent", json!({"agent": "explore", "description": "Look", "prompt": errand}));
    let (conversation, results) = play(world, "Unsteered", &[explore, grep("price|cost|amount")]);
    assert!(is_steered(&conversation) == [false; 3] && !results[1].contains(NOTE));
    let explorer = world.model.heard("tool", "src/tax.ts:1-3 function taxOf: ");
    assert!(explorer.tools.contains(&"ast".into()) && !explorer.tools.contains(&"index_upkeep".into()));
}

fn with_loopbell_frozen_or_killed_the_turn_goes_on(world: &World) {
    switch_on(world);
    let worker = wait_some("the worker", || world.sandbox.running("loopbell-index", &[]).pop());
    worker.signal(Signal::Stop);
    let (_, results) = play(world, "Frozen", &[search("price")]);
    assert_each_holds(&results, &["does not answer"]);

    worker.end(Signal::Kill);
    world.daemon().end(Signal::Kill);
    assert_each_holds(&play(world, "Killed", &[search("price")]).1, &["src/tax.ts"]);

    let beacon = world.sandbox.home().join(".local/state/loopbell/bridge.json");
    std::fs::write(beacon, json!({"program": world.sandbox.path("uninstalled")}).to_string()).unwrap();
    let (_, results) = play(world, "Gone", &[search("price"), shell("echo still here")]);
    assert_each_holds(&results, &["loopbell cannot be started. Use grep", "still here"]);
}
