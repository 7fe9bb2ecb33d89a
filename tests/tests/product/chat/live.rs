//! Text while it streams.

use loopbell_tests::process::Signal;
use loopbell_tests::script::{self, count_to, counted, say};
use loopbell_tests::wait::wait_on;
use loopbell_tests::{Tui, Version};
use serde_json::{Value, json};

use super::{Copy, Follower, chat, chat_json, list, play, send, words};
use crate::prompts::request;
use crate::world::World;

const WORDS: usize = 900;

/// Starts an answer that pauses after each third, and gives a follower that has the first third.
fn begin_counting<'a>(world: &'a World, session: &str, name: &str) -> Follower<'a> {
    let follower = Follower::start(world, session, name);
    let step = count_to(WORDS).paused_at(300, &format!("{name} 1")).paused_at(600, &format!("{name} 2"));
    send(world, &["--session", session], &script::prompt("Count", &[step]));
    follower.until("the first third", |copy| copy.last_text() == counted(300));
    follower
}

pub fn r35_streamed_text_is_only_appended_and_a_late_follower_misses_none(world: &World) {
    let session = play(world, &world.notes, "Streaming", &[say("Ready.")]);
    let early = begin_counting(world, &session, "early");
    let late = Follower::start(world, &session, "late");
    assert_eq!(late.copy().last_text(), counted(300));

    let follow = |cursor: &Value| request(world, json!({"type": "follow_chat", "session": session, "cursor": cursor}));
    let first = follow(&Value::Null);
    world.model.release("early 1");
    for follower in [&early, &late] {
        follower.until("two thirds", |copy| copy.last_text() == counted(600));
    }
    // The second try stands for a window that never got the reply to the first.
    let [caught_up, retried] = [(); 2].map(|()| {
        let mut copy = Copy::default();
        list(&first["news"]).iter().chain(list(&follow(&first["cursor"])["news"])).for_each(|news| copy.apply(news));
        assert_eq!(copy.last_text(), counted(600));
        (copy.appends, copy.resets)
    });
    assert_eq!([caught_up, retried], [(1, 1), (0, 2)]);

    world.model.release("early 2");
    for follower in [&early, &late] {
        let copy = follower.ends_with(&counted(WORDS));
        assert!(copy.resets == 1 && copy.appends > 0, "{copy:?}");
        assert_eq!(copy.part("/type", "reasoning")["text"], script::THOUGHT);
    }
}

/// On opencode 1 that is loopbell's own, which is heard over HTTP and through the bridge at once. On opencode 2 it is
/// a terminal's, which only the bridge reaches.
pub fn a_server_of_its_own_streams_and_outlasts_a_restart_of_the_daemon(world: &World) {
    let (loopbell, shop) = (&world.loopbell, &world.shop);
    let tui =
        (world.version == Version::Two).then(|| Tui::running(&world.sandbox, shop, &["opencode", "--standalone"]));
    let mut session = match &tui {
        Some(tui) => {
            tui.ready();
            let session = world.begin_in(tui, "Private", &[say("Ready.")]);
            tui.answers("Ready.");
            session
        }
        None => play(world, shop, "Private", &[say("Ready.")]),
    };
    let offers = request(world, json!({"type": "catalogue", "directory": shop.directory}));
    let usual = json!(["build", {"provider": "scripted", "model": "gpt-5", "variant": null}]);
    assert_eq!(offers["catalogue"]["usual_models"][0], usual);
    let follower = begin_counting(world, &session, "private");
    ["private 1", "private 2"].iter().for_each(|pause| world.model.release(pause));
    follower.ends_with(&counted(WORDS));
    wait_on("the turn to end", || chat(world, &session, &["shell", "echo mine"]), |outcome| outcome.code == Some(0));
    follower.until("the user's command", |copy| copy.call("command")["output"] == "mine\n");
    chat(world, &session, &["rename", "Renamed"]).exits(0);
    follower.until("the title", |copy| copy.about["title"] == "Renamed");
    let fork = chat_json(world, &session, &["fork"])["session"].take();
    assert!(chat(world, words(&fork), &["export"]).text().contains(&counted(WORDS)));
    loopbell.ok(&["chat", "delete", words(&fork)]);

    // loopbell's own server would end with the daemon.
    if tui.is_none() {
        session = play(world, &world.notes, "In the terminal", &[say("Ready.")]);
    }
    drop(begin_counting(world, &session, "cut"));
    world.daemon().end(Signal::Term);
    world.model.release("cut 1");
    loopbell.start_daemon();
    // The daemon remembers that the session works, before its opencode and its terminal are back.
    loopbell.connects_to(if tui.is_some() { shop } else { &world.notes });
    if tui.is_some() {
        loopbell.session_becomes_active(&session);
    }
    loopbell.session_becomes(&session, "working");
    let after = Follower::start(world, &session, "after");
    world.model.release("cut 2");
    after.until("the whole text, and none with a hole in it", |copy| {
        assert!(counted(WORDS).starts_with(copy.last_text()), "{copy:?}");
        copy.last_text() == counted(WORDS)
    });
}

pub fn r34_the_send_key_is_a_setting(world: &World) {
    let key = || world.loopbell.run(&["status", "--json"]).json::<Value>()["preferences"]["send_key"].take();
    assert_eq!(key(), "enter");
    world.loopbell.ok(&["settings", "set", "app.send_key", "Ctrl-Enter"]);
    wait_on("the new key", key, |key| key == "ctrl-enter");
    world.loopbell.run(&["settings", "set", "app.send_key", "space"]).exits(2);
}
