//! What a prompt holds.

use loopbell_tests::process::{Finish, read_text};
use loopbell_tests::sandbox::write_file;
use loopbell_tests::script::{self, say};
use serde_json::{Value, json};

use super::{play, prompt, request, session_in};
use crate::world::World;

/// Every character that opencode or Markdown could take for more than text.
const AWKWARD: &str = "/greet @secret.txt $ARGUMENTS $1 $&\n!`touch ran` ```\n\t价格 <b>";

const PIXEL: &[u8] = b"GIF89a\x01\0\x01\0\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;";

pub fn offer_a_command_and_a_model_with_eyes(world: &World) {
    let file = world.sandbox.config("opencode/opencode.json");
    let mut settings: Value = serde_json::from_str(&read_text(&file)).expect("opencode's settings");
    settings["command"] = json!({"greet": {"template": "Greet $ARGUMENTS warmly.", "description": "Says hello"}});
    settings["provider"]["scripted"]["models"]["seeing:8b"] = json!({
        "modalities": {"input": ["text", "image"], "output": ["text"]},
        "variants": {"deep": {"reasoningEffort": "high"}},
    });
    // Room for a huge selection, which opencode 2 would otherwise compact.
    settings["provider"]["scripted"]["models"]["scripted"]["limit"] = json!({"context": 4_000_000, "output": 4_000});
    write_file(&file, settings.to_string());
}

#[track_caller]
fn send_selection(world: &World, selection: &str, text: &str) {
    let arguments = ["prompt", "--dir", &world.notes.directory, "--new", "--wait", "--selection", text];
    world.loopbell.command(&arguments).finish_with(selection).exits(0);
}

/// The user's messages in the conversation that has `sign` in one of them.
#[track_caller]
fn heard(world: &World, sign: &str) -> String {
    world.model.heard("user", sign).said_by("user").collect()
}

pub fn a_selection_is_located_and_arrives_whole(world: &World) {
    let (notes, shop) = (&world.notes, &world.shop);
    notes.write("secret.txt", "never attached");
    notes.write("src/价 格.py", format!("\u{feff}one\r\ntwo = {}\r\nlast\r\n", AWKWARD.replace('\n', "\r\n")));
    notes.write("build/copy.py", AWKWARD);
    notes.write(".gitignore", "build/\n");
    send_selection(world, AWKWARD, "Located");
    let said = heard(world, "Located");
    assert!(said.contains(&format!("Located\n\nFile: src/价 格.py:2-4\n````python\n{AWKWARD}\n````")), "{said}");
    assert!(!said.contains("never attached") && !notes.has("ran"), "{said}");

    let log = "A long line of a long log, with nothing to say.\n".repeat(22_000);
    send_selection(world, &log, "Huge");
    assert!(heard(world, "Huge").contains(&format!("Huge\n\n```\n{log}```")));
    let too_much = world.loopbell.command(&["prompt", "--selection", "More"]).finish_with(&log.repeat(9));
    assert!(too_much.exits(3).stderr.contains("8 MiB"));

    shop.write("cart.rs", "fn total() {}\n");
    let found = request(world, json!({"type": "locate", "directory": notes.directory, "text": "fn total()"}));
    assert_eq!((&found["origin"], &found["elsewhere"]["directory"]), (&Value::Null, &json!(shop.directory)));
    let files = request(world, json!({"type": "find_files", "directory": notes.directory, "query": "py"}));
    assert_eq!(files["paths"], json!(["src/价 格.py"]));
}

pub fn files_images_snippets_commands_and_instructions_go_along(world: &World) {
    let notes = &world.notes;
    world.configure(&format!(
        "[prompt]\ninstructions = 'Be brief.'\n[prompt.projects]\n'{}' = 'Rhyme.'",
        notes.directory
    ));
    notes.write("to do.md", "Feed the cat\n");
    notes.write("dot.gif", PIXEL);
    let image = notes.path("dot.gif");
    let flags = ["--new", "--model", "scripted/seeing:8b", "--image", image.to_str().unwrap(), "--wait"];
    let session = session_in(&prompt(world, notes, &[&flags[..], &["/explain @\"to do.md\", please"]].concat()));
    let said = heard(world, "please");
    assert!(said.contains("Explain what this does") && said.contains("Feed the cat"), "{said}");
    assert!(said.contains("please\n\nBe brief.\n\nRhyme."), "{said}");
    assert_eq!(world.model.heard("user", "please").images.len(), 1);
    world.loopbell.run(&["prompt", "--image", notes.path("to do.md").to_str().unwrap(), "Look"]).exits(2);

    play(world, &world.shop, &["--new"], "Elsewhere", &[say("Fine.")]);
    let said = heard(world, "Elsewhere");
    assert!(said.contains("Be brief.") && !said.contains("Rhyme."), "{said}");

    send_selection(world, AWKWARD, "/greet the reader");
    let said = heard(world, "Greet the reader warmly.");
    assert!(said.contains(AWKWARD) && said.contains("Rhyme."), "{said}");
    assert!(!said.contains("never attached") && !notes.has("ran"), "{said}");
    let path = script::prompt("/etc/hosts is no command", &[say(&"A long answer. ".repeat(500))]);
    let printed = prompt(world, notes, &["--session", &session, "--wait", &path]);
    assert_eq!(printed["answer"].as_str().map(str::trim), Some("A long answer. ".repeat(500).trim()));
    assert_eq!(request(world, json!({"type": "last_message", "session": session}))["text"], printed["answer"]);

    let history = request(world, json!({"type": "phrases"}))["history"].take();
    assert_eq!([&history[0], &history[1]], [&json!(path), &json!("/greet the reader")]);
}
