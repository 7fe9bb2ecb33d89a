//! What a turn is made of, and what the user can add to one.

use loopbell_tests::Version;
use loopbell_tests::process::Finish;
use loopbell_tests::script::{self, edit, fail, say, shell, subagent, todos};
use loopbell_tests::wait::wait_on;
use serde_json::{Value, json};

use super::{CONTEXT_LIMIT, Follower, IMAGE, chat, chat_json, list, play, send, words};
use crate::prompts::request;
use crate::world::World;

pub fn a_terminals_turn_shows_its_command_edit_subagent_and_list_and_r14_r36_an_ask_changes_nothing_else(
    world: &World,
) {
    let (loopbell, notes) = (&world.loopbell, &world.notes);
    notes.write("verse.txt", "one\ntwo\n");
    let long = "# a long comment\n".repeat(600);
    let command = format!("printf '\\033[31mred\\033[0m\\n'; until [ -e go ]; do sleep 0.1; done\n{long}exit 3");
    let session = world.begin(notes, "Whole turn", &[say("Ready.")]);
    world.answers(notes, "Ready.");
    let follower = Follower::start(world, &session, "whole-turn");
    let helper = subagent("Look around", &[say("Looked.").held("the subagent")]);
    let steps = [todos(&["Run", "Edit"], 1), shell(&command), edit("verse.txt", "two", "2"), helper, say("All done.")];
    send(world, &["--session", &session], &script::prompt("Go on", &steps));

    let ask = loopbell.ask_about("printf");
    let asking = follower.until("the command", |copy| copy.call("command")["cut"] == true);
    let message = words(&asking.messages.last().unwrap()["id"]);
    let whole = chat_json(world, &session, &["read", "--message", &message[..message.len() - 2]]);
    assert_eq!(list(&whole["message"]["parts"]).last().unwrap()["input"], command);
    loopbell.ok(&["approve", &ask.id]);
    follower.until("its output so far", |copy| copy.call("command")["output"] == "red\n");
    assert!(loopbell.run(&["chat", "delete", &session]).exits(3).stderr.contains("middle of a turn"));
    notes.write("go", "");
    let nested = follower.until("the subagent", |copy| copy.call("subagent")["subagent"].is_string());
    assert_eq!(nested.call("subagent")["status"], "running");
    let child = Follower::start(world, words(&nested.call("subagent")["subagent"]), "child");
    world.model.release("the subagent");
    assert_eq!(child.ends_with("Looked.").about["parent"], session);

    let copy = follower.ends_with("All done.");
    world.answers(notes, "All done.");
    // A reset would cost the window its place and its folds.
    assert_eq!(copy.resets, 1);
    assert!(
        copy.call("command")["exit_code"] == 3 && words(&copy.call("command")["output"]).trim() == "red",
        "{copy:?}"
    );
    assert_eq!(copy.call("edit")["change"], loopbell.change_of(notes, "verse.txt").id);
    assert!(words(&copy.call("edit")["patch"]).contains("-two\n+2"), "{copy:?}");
    let about = follower.until("the limit", |copy| copy.about["context_limit"] == CONTEXT_LIMIT).about;
    assert_eq!(about["todos"], json!([{"text": "Run", "status": "done"}, {"text": "Edit", "status": "doing"}]));
    assert!(about["context"]["input"] == 900 && about["usage"]["tokens"].as_u64() >= Some(5_000), "{about}");
    assert!(chat(world, &session, &["about"]).text().contains(&format!("1000 of {CONTEXT_LIMIT} tokens")));

    world.tui(notes).play("Typed there", &[fail("No such luck")]);
    follower.until("the failure", |copy| words(&copy.messages.last().unwrap()["error"]).contains("No such luck"));
    let export = chat(world, &session, &["export"]).text();
    for said in ["# Whole turn\n", &command, "Exit code 3", "-two\n+2", "Failed: No such luck"] {
        assert!(export.contains(said), "{said} in {export}");
    }

    world.tui(notes).undo();
    follower.until("the terminal's undo", |copy| copy.about["undone_from"].is_string());
    assert!(chat(world, &session, &["shell", "true"]).exits(3).stderr.contains("undo"));
    assert!(!chat(world, &session, &["export"]).text().contains("Typed there"));
    send(world, &["--session", &session, "--drop-undo"], &script::prompt("Instead", &[say("Went on.")]));
    assert!(!format!("{:?}", follower.ends_with("Went on.").messages).contains("Typed there"));
}

fn a_command_runs_once(world: &World, follower: &Follower) {
    let run = || chat(world, &follower.session, &["shell", "--id", "once", "echo ran | tee -a tally"]);
    wait_on("the last command to end", run, |outcome| outcome.code == Some(0));
    follower.until("the command", |copy| copy.call("command")["output"] == "ran\n");
    let notes = rusqlite::Connection::open(world.sandbox.home().join(".local/share/loopbell/prompts.db")).unwrap();
    // The daemon's notes as they are if opencode's answer is lost, and if the command is still on its way there.
    for (message, code) in [("", 0), (r#", "message": ["msg_late", false]"#, 3)] {
        let fields = format!(r#"{{"delivered": false, "runs": true{message}}}"#);
        assert_eq!(notes.execute("UPDATE item SET value = json_patch(value, ?) WHERE key = 'once'", [fields]), Ok(1));
        run().exits(code);
    }
    assert_eq!(world.notes.text("tally"), "ran\n");
}

pub fn commands_skills_agents_the_queue_and_compacting(world: &World) {
    let (loopbell, notes) = (&world.loopbell, &world.notes);
    let made = loopbell.ok(&["chat", "shell", "--dir", &notes.directory, "--new", "echo in $(basename \"$PWD\")"]);
    let own = Follower::start(world, made.trim(), "shell");
    let ran = own.until("the user's command", |copy| copy.call("command")["status"] == "done");
    assert_eq!(ran.call("command")["output"], format!("in {}\n", notes.name));
    assert_eq!(ran.messages.iter().map(|message| &message["author"]).collect::<Vec<_>>(), ["shell"]);
    chat(world, made.trim(), &["shell", " "]).exits(2);
    a_command_runs_once(world, &own);

    let session = play(world, notes, "Extras", &[say("Ready.")]);
    let (follower, to) = (Follower::start(world, &session, "extras"), ["--session", &session, "--wait"]);
    let catalogue = request(world, json!({"type": "catalogue", "directory": notes.directory}));
    assert!(list(&catalogue["catalogue"]["commands"]).contains(&json!({"name": "greet", "description": "Says hello"})));
    send(world, &to, "/greet the reader");
    assert!(world.model.heard("user", "Greet them warmly.").said_by("user").any(|said| said.contains("the reader")));
    assert!(chat(world, &session, &["subagents"]).text().contains("@explore"));
    send(world, &to, "Ask @explore, not @nobody.");
    let heard: String = world.model.heard("user", "Ask @explore").said_by("user").collect();
    if world.version == Version::One {
        assert!(heard.contains("subagent: explore") && !heard.contains("subagent: nobody"), "{heard}");
    } else {
        // opencode 2 only stores the name beside the prompt.
        let stored: Value = world.sandbox.command("opencode").args(["session", "export", &session]).finish().json();
        let prompt = list(&stored["messages"]).iter().rfind(|message| message["type"] == "user");
        assert_eq!(prompt.unwrap()["agents"], json!([{"name": "explore"}]));
    }
    send(world, &[&to[..], &["--image", IMAGE]].concat(), "Look");
    follower.until("the image", |copy| {
        words(&copy.part("/type", "attachment")["image"]).starts_with("data:image/png;base64,")
    });

    send(world, &to[..2], &script::prompt("Busy", &[say("Was busy.").held("busy")]));
    world.model.reached("busy");
    world.configure("[prompt]\ninstructions = 'Be brief.'");
    let long = format!("Taken back{}", ", at length".repeat(300));
    send(world, &["--session", &session, "--queue", "--image", IMAGE], &long);
    send(world, &["--session", &session, "--queue"], "Kept");
    let command = json!({
        "type": "prompt", "id": "beside", "target": {"type": "session", "id": session}, "text": "/init now",
        "pastes": ["A log"], "images": [], "delivery": {"type": "queue"}, "drop_undo": false,
    });
    request(world, command);
    let queued = follower.until("the queue", |copy| list(&copy.about["queued"]).len() == 3).about["queued"].take();
    assert_eq!(queued[1]["text"], "Kept\n\nBe brief.");
    let take_back =
        |place: usize| chat_json(world, &session, &["unqueue", words(&queued[place]["id"])])["prompt"].take();
    let taken = take_back(0);
    assert_eq!([&taken["text"], &taken["images"][0]["mime"]], [long.as_str(), "image/png"]);
    assert!(words(&taken["images"][0]["base64"]).starts_with("iVBOR"), "{taken}");
    assert_eq!(take_back(2)["paste"], "```\nA log\n```");
    chat(world, &session, &["unqueue", words(&queued[0]["id"])]).exits(3);
    world.model.release("busy");
    assert!(world.model.heard("user", "Kept").said_by("user").all(|said| !said.contains("Taken back")));
    follower.until("an empty queue", |copy| copy.about["queued"] == json!([]) && copy.last_text() == "Noted.");

    wait_on("the turn to end", || chat(world, &session, &["compact"]), |outcome| outcome.code == Some(0));
    let is_summary = |message: &Value| message["author"] == "summary" && message["ended_at"].is_u64();
    let compacted = follower.until("the summary", |copy| copy.messages.iter().any(is_summary));
    assert!(compacted.messages.iter().all(|message| message["error"].is_null()), "{compacted:?}");
    follower.until("a freer context", |copy| copy.about["context"]["input"] == 100);
    if world.version == Version::Two {
        chat(world, &session, &["shell", "exit 4"]).exits(0);
        follower.until("the exit code", |copy| copy.call("command")["exit_code"] == 4);
    }
}
