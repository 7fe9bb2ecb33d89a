//! Sending prompts, by hotkey and by command.

use loopbell_tests::process::Finish;
use loopbell_tests::script::{self, fail, say};
use loopbell_tests::wait::linger;
use serde_json::Value;

use crate::world::{PROMPT, World};

pub fn the_hotkey_sends_the_selection_and_an_instruction_to_the_active_session(world: &World) {
    let desktop = world.desktop();
    for (project, title) in [(&world.shop, "Shop talk"), (&world.notes, "Notes talk")] {
        world.begin(project, title, &[say("Listening."), say("Got both.")]);
        world.answers(project, "Listening.");
        let selection = format!("fn 价格() {{\n\t\"```\" <b>$HOME</b> // {title}\n}}");
        let instruction = format!("Explain this to {title}");

        desktop.select(&selection);
        desktop.press("ctrl+alt+shift+space");
        let window = desktop.window(PROMPT);
        window.shows(title);
        window.shows("fn 价格()");
        window.has_the_focus();
        desktop.type_text(&instruction);
        desktop.press("Return");
        window.closes();

        let conversation = world.model.heard("user", &instruction);
        let prompts: Vec<_> = conversation.said_by("user").collect();
        assert!(prompts.iter().any(|prompt| script::parse(prompt).is_some_and(|(first, _)| first == title)));
        let sent: Vec<_> = prompts.iter().filter(|prompt| prompt.contains(&instruction)).collect();
        assert!(matches!(sent[..], [once] if once.contains(&selection)), "{prompts:?}");
        world.answers(project, "Got both.");
    }
}

pub fn prompt_sends_lines_of_a_file_to_a_new_or_a_named_session_and_waits(world: &World) {
    let (loopbell, notes) = (&world.loopbell, &world.notes);
    notes.write("诗 poem.txt", "line one\nline two\nline three\nline four\n");
    let file = notes.path("诗 poem.txt");
    let text = script::prompt("Quote lines", &[say("Quoted.")]);
    let quote = ["--file", file.to_str().unwrap(), "--lines", "2-3"];
    let arguments = [&["prompt", "--dir", &notes.directory, "--new", "--json"], &quote[..], &[&text]].concat();
    let session = loopbell.run(&arguments).json::<Value>()["session"].as_str().expect("a session id").to_owned();

    let conversation = world.model.heard("user", "Quote lines");
    let prompt = conversation.said_by("user").find(|prompt| prompt.contains(&text)).expect("the text, whole");
    assert!(prompt.contains("poem.txt:2-3") && prompt.contains("line two\nline three"), "{prompt}");
    assert!(!prompt.contains("line one") && !prompt.contains("line four"), "{prompt}");
    let known = loopbell.session_titled("Quote lines");
    assert_eq!((&known.id, known.directory.as_ref()), (&session, Some(&notes.directory)));
    loopbell.session_becomes(&session, "done");

    let mut waiting = loopbell.command(&["prompt", "--session", &session, "--wait", "-"]);
    let text = script::prompt("From stdin", &[say("Waited for.").held("the wait")]);
    let waiting = std::thread::spawn(move || waiting.finish_with(&text));
    world.model.reached("the wait");
    linger();
    assert!(!waiting.is_finished());
    world.model.release("the wait");
    waiting.join().unwrap().exits(0);
    assert!(world.model.heard("user", "From stdin").said_by("assistant").any(|answer| answer == "Quoted."));

    let failing = script::prompt("Fail", &[fail("No such luck")]);
    assert!(
        loopbell.run(&["prompt", "--session", &session, "--wait", &failing]).exits(1).stderr.contains("No such luck")
    );
    loopbell.run(&["prompt", "--session", &session, "--new", "both"]).exits(2);
    loopbell.run(&["prompt", "--dir", "no-such-folder", "--new", "nowhere"]).exits(2);
}
