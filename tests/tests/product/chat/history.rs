//! Earlier messages, and earlier conversations.

use loopbell_tests::process::Finish;
use loopbell_tests::script::{self, edit, say, write};
use loopbell_tests::transcript::{import, mark};
use loopbell_tests::wait::wait_on;
use serde_json::Value;

use super::{Follower, IMAGE, chat, chat_json, list, play, send, words};
use crate::world::World;

pub fn going_back_spares_the_users_own_edit_and_the_original(world: &World) {
    let notes = &world.notes;
    let lines = |first: &str, middle: &str, last: &str| format!("{first}\n-\n-\n-\n{middle}\n-\n-\n-\n{last}\n");
    notes.write("back.txt", lines("first", "middle", "last"));
    let session = play(world, notes, "Earlier", &[edit("back.txt", "first", "FIRST"), say("One.")]);
    let second = script::prompt("Later", &[edit("back.txt", "last", "LAST"), write("new.txt", "new\n"), say("Two.")]);
    send(world, &["--session", &session, "--wait", "--image", IMAGE], &second);
    world.loopbell.ok(&["model", "--session", &session, "--agent", "plan"]);
    let messages = |session: &str| chat_json(world, session, &["read"])["page"]["messages"].take();
    let before = messages(&session);
    let later = words(&list(&before).iter().rfind(|message| message["author"] == "user").unwrap()["id"]);
    chat(world, &session, &["back", words(&before[1]["id"])]).exits(2);
    chat(world, &session, &["back", "msg_none"]).exits(1);

    notes.write("back.txt", lines("FIRST", "mine", "LAST, and mine"));
    assert!(chat(world, &session, &["back", later]).exits(3).stdout.contains("LAST, and mine"));
    assert!(notes.has("new.txt") && list(&chats(world, &["Earlier"])).len() == 1);
    let went = chat_json(world, &session, &["back", later, "--settle", "restore"]);
    assert!(notes.text("back.txt") == lines("FIRST", "mine", "last") && !notes.has("new.txt"));
    assert_eq!([&went["prompt"]["text"], &went["prompt"]["images"][0]["mime"]], [second.as_str(), "image/png"]);
    assert!(list(&messages(&session)).starts_with(list(&before)));

    let fork = words(&went["session"]);
    let kept = messages(fork);
    assert_eq!(list(&kept).last().unwrap()["parts"][0]["text"], "One.");
    let change = |messages: &Value| list(&messages[1]["parts"]).last().unwrap()["change"].clone();
    assert!(change(&kept).is_string() && change(&kept) == change(&before), "{kept}");
    assert_eq!(chat_json(world, fork, &["about"])["conversation"]["agent"], "plan");
    let further = chat_json(world, fork, &["back", words(&kept[0]["id"])]);
    assert_eq!(notes.text("back.txt"), lines("first", "mine", "last"));
    world.loopbell.ok(&["redo", words(&further["rollback"])]);
    assert_eq!(notes.text("back.txt"), lines("FIRST", "mine", "last"));

    let mut agent = world.loopbell.command(&["chat", "delete", fork]);
    assert!(agent.env("LOOPBELL_AGENT", "1").finish().exits(3).stderr.contains("agent"));
}

pub fn going_back_to_a_prompt_sent_in_mid_turn_keeps_the_work_before_it(world: &World) {
    let notes = &world.notes;
    let first = script::prompt("Unhurried", &[write("before.txt", "kept\n").held("steered"), say("One.")]);
    let session = send(world, &["--dir", &notes.directory, "--new"], &first);
    world.model.reached("steered");
    send(world, &["--session", &session], &script::prompt("Also", &[write("after.txt", "gone\n"), say("Two.")]));
    let follower = Follower::start(world, &session, "steered");
    world.model.release("steered");
    let copy = follower.ends_with("Two.");
    let steering = words(&copy.messages.iter().rfind(|message| message["author"] == "user").unwrap()["id"]);
    wait_on("the turn to end", || chat(world, &session, &["back", steering]), |outcome| outcome.code == Some(0));
    assert_eq!([notes.has("before.txt"), notes.has("after.txt")], [true, false]);
}

fn chats(world: &World, arguments: &[&str]) -> Value {
    world.loopbell.run(&[&["chat", "list", "--json"], arguments].concat()).json::<Value>()["chats"].take()
}

pub fn a_project_that_no_opencode_has_open_is_listed_read_and_tidied(world: &World) {
    let session = import(&world.sandbox, world.version, &world.shop, "Far", 4);
    let listed = || chats(world, &["--dir", &world.shop.directory]);
    assert!(matches!(list(&listed()), [only] if only["id"] == session), "{}", listed());
    assert!(chat(world, &session, &["export"]).text().contains(&mark("Far", 3)));
    chat(world, &session, &["rename", "Near"]).exits(0);
    assert_eq!(listed()[0]["title"], "Near");
    world.loopbell.ok(&["chat", "delete", &session]);
    assert!(list(&listed()).is_empty());
}

pub fn a_long_one_is_paged_searched_exported_renamed_forked_and_deleted(world: &World) {
    const LENGTH: usize = 240;
    let session = import(&world.sandbox, world.version, &world.notes, "Long", LENGTH);
    let mut page = chat_json(world, &session, &["read"])["page"].take();
    let mut all = list(&page["messages"]).to_vec();
    assert!(all.len() < LENGTH);
    while let Some(older) = page["older"].as_str() {
        page = chat_json(world, &session, &["read", "--older", older])["page"].take();
        all.splice(..0, list(&page["messages"]).iter().cloned());
    }
    let says = |(place, message): (usize, &Value)| message.to_string().contains(&mark("Long", place));
    assert!(all.len() == LENGTH && all.iter().enumerate().all(says));

    let found = |text| chat_json(world, &session, &["find", text])["matches"].take();
    assert!(matches!(list(&found("LONG MESSAGE 3.")), [only] if only["message"] == all[3]["id"]));
    assert_eq!([found("with_discount"), found("message .*")].map(|found| list(&found).len()), [LENGTH / 4, 0]);
    let export = chat(world, &session, &["export"]).text();
    let places: Option<Vec<_>> = (0..LENGTH).map(|place| export.find(&mark("Long", place))).collect();
    assert!(places.is_some_and(|places| places.is_sorted()), "{export}");

    let follower = Follower::start(world, &session, "long");
    chat(world, &session, &["rename", " "]).exits(2);
    chat(world, &session, &["rename", "购物车 <b>Totals</b>"]).exits(0);
    chat(world, &session, &["favourite", "on"]).exits(0);
    follower
        .until("the title", |copy| copy.about["title"] == "购物车 <b>Totals</b>" && copy.about["favourite"] == true);
    let fork = chat_json(world, &session, &["fork", "--before", words(&all[4]["id"])])["session"].take();
    assert_eq!(list(&chat_json(world, words(&fork), &["read"])["page"]["messages"]).len(), 4);
    let listed = chats(world, &["totals", "笔记"]);
    assert_eq!(list(&listed).iter().map(|chat| words(&chat["id"])).collect::<Vec<_>>(), [&session, words(&fork)]);
    assert!(list(&chats(world, &["totals", "--dir", &world.shop.directory])).is_empty());

    world.loopbell.ok(&["chat", "delete", &session]);
    follower.until("its end", |copy| copy.deleted);
    wait_on("the list", || chats(world, &["totals"]), |chats| matches!(list(chats), [only] if only["id"] == fork));
    chat(world, &session, &["read"]).exits(1);
}
