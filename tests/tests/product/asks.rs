//! Each kind of ask: its one alert, its reminders and the ways to answer it.

use loopbell_tests::Version;
use loopbell_tests::script::{ask, call, question, say, shell, subagent, write};
use loopbell_tests::wait::{linger, wait_for};
use serde_json::json;

use crate::ask_first;
use crate::world::{REVIEW, World};

pub fn a_permission_two_subagents_deep_rings_once_under_the_root(world: &World) {
    let (loopbell, notes) = (&world.loopbell, &world.notes);
    let inner = subagent("Innermost", &[shell("touch deep"), say("Dug.")]);
    let root = world.begin(notes, "Dig deep", &[subagent("Middle", &[inner, say("Passed up.")]), say("Surfaced.")]);
    let notification = world.rings("needs you", "Dig deep");
    assert!(notification.summary.contains(&notes.name) && notification.mentions("Innermost"), "{notification:?}");
    let ask = loopbell.ask_about("touch deep");
    assert_eq!((ask.session.as_ref(), ask.directory.as_ref()), (Some(&root), Some(&notes.directory)));
    loopbell.session_becomes(&root, "waiting");

    world.review("touch deep").click("Allow");
    world.rings("finished", "Dig deep");
    assert!(notes.has("deep"));
    assert_eq!(["touch deep", "Dug.", "Passed up."].map(|text| world.desktop().notifications.count(text)), [1, 0, 0]);
}

pub fn a_short_command_is_answered_from_its_notification_but_a_long_one_or_an_edit_is_not(world: &World) {
    let (notifications, notes) = (&world.desktop().notifications, &world.notes);
    let [longest, too_long] = [80, 81].map(|length| "x".repeat(length - "touch ".len()));
    world.begin(notes, "Be quick", &[shell(&format!("touch {longest}")), shell("touch refused"), say("Quick.")]);
    notifications.press(&notifications.about(&format!("touch {longest}")), "Allow");
    notifications.press(&notifications.about("touch refused"), "Reject");
    world.answers(notes, "Quick.");
    assert!(notes.has(&longest) && !notes.has("refused"));
    assert!(!world.desktop().shows_window(REVIEW));

    world.configure("");
    ask_first::switch(world, true, Some(notes));
    world.begin(notes, "Be careful", &[shell(&format!("touch {too_long}")), write("read-me.txt", "x"), say("Slow.")]);
    for text in ["touch xxx", "read-me.txt"] {
        assert_eq!(notifications.about(text).labels(), ["Review", "Go to session"]);
        world.approve(text);
    }
    world.answers(notes, "Slow.");
    ask_first::switch(world, false, Some(notes));
}

pub fn questions_are_answered_in_a_form_and_on_the_command_line(world: &World) {
    let (desktop, loopbell, shop) = (world.desktop(), &world.loopbell, &world.shop);
    let store = question("Which store?", &["SQLite", "Postgres"], false);
    let teas = question("Which teas?", &["Assam", "Sencha", "Oolong"], true);
    let name = question("Which name?", &["Leaf"], false);
    let session =
        world.begin(shop, "Fill in the form", &[ask(&[name.clone(), store.clone(), teas.clone()]), say("Filled.")]);
    let notification = world.rings("needs you", "Which name?");
    let asked = loopbell.ask_about("Which name?");
    assert_eq!((asked.kind.as_str(), asked.session), ("question", Some(session)));
    desktop.notifications.click(&notification);
    let window = desktop.window(REVIEW);
    for option in ["Postgres", "Assam", "Oolong"] {
        window.click(option);
    }
    window.shows("2 of 3 answered");
    assert!(!window.offers("Answer"));
    loopbell_tests::wait::wait_for("the cursor to be in the box", || {
        window.click("Your own answer");
        let in_box = "return document.hasFocus() && document.activeElement.matches('textarea')";
        window.evaluate(in_box, serde_json::json!([])) == true
    });
    desktop.type_text("Kettle & Co");
    window.shows("3 of 3 answered");
    window.click("Answer");
    let given = answer_heard(world, "Kettle & Co");
    assert!(["Postgres", "Assam", "Oolong"].iter().all(|label| given.contains(label)), "{given}");
    assert!(!given.contains("SQLite") && !given.contains("Sencha"), "{given}");
    desktop.notifications.goes(&notification);
    assert_eq!(world.rang("needs you", "Fill in the form"), 1);

    world.begin(shop, "Type the answers", &[ask(&[store, name]), ask(&[teas]), say("Typed.")]);
    let two = loopbell.ask_about("Which store?").id;
    loopbell.run(&["answer", &two, "SQLite"]).exits(2);
    loopbell.ok(&["answer", &two, "SQLite", "Pot, and cup"]);
    loopbell.run(&["answer", &two, "Postgres", "Leaf"]).exits(3);
    assert!(answer_heard(world, "Pot, and cup").contains("SQLite"));
    loopbell.ok(&["answer", &loopbell.ask_about("Which teas?").id, "Sencha", "Oolong"]);
    let given = answer_heard(world, "Sencha");
    assert!(given.contains("Oolong") && !given.contains("Assam"), "{given}");
    world.answers(shop, "Typed.");
}

/// The result of the question tool that holds `text`.
#[track_caller]
pub fn answer_heard(world: &World, text: &str) -> String {
    let conversation = world.model.heard("tool", text);
    conversation.said_by("tool").rfind(|result| result.contains(text)).expect("it was just seen").to_owned()
}

pub fn reminders_replace_the_notification_until_the_ask_is_answered_in_the_terminal(world: &World) {
    let (notifications, notes) = (&world.desktop().notifications, &world.notes);
    world.begin(notes, "Wait for me", &[shell("touch patience"), say("Waited.")]);
    assert!(!notifications.about("touch patience").mentions("Waiting for"));
    world.configure("[alerts]\nremind_after_secs = 1");
    wait_for("two reminders", || world.rang("still needs you", "Wait for me") >= 2);
    let shown: Vec<_> = notifications.on_screen().into_iter().filter(|one| one.mentions("touch patience")).collect();
    assert!(shown.len() == 1 && shown[0].mentions("Waiting for "), "{shown:?}");
    let sent = notifications.ever_sent();
    let reminders: Vec<_> = sent.iter().filter(|one| one.summary.contains("still needs you")).collect();
    assert!(reminders.windows(2).all(|pair| pair[0].body != pair[1].body), "the time waited grows: {reminders:?}");

    world.tui(notes).allow();
    world.answers(notes, "Waited.");
    wait_for("the reminder to go", || notifications.on_screen().iter().all(|one| !one.mentions("touch patience")));
}

pub fn a_plan_rings_as_a_question_and_no_does_not_approve_it(world: &World) {
    // 2.x has no plan approval.
    if world.version == Version::Two {
        return;
    }
    let (loopbell, notes, tui) = (&world.loopbell, &world.notes, world.tui(&world.notes));
    let propose = |title: &str, answer: &str| {
        tui.idle();
        tui.new_session();
        if !tui.screen().contains("Plan ·") {
            tui.switch_agent("Plan");
        }
        let steps = [call("plan_exit", json!({})), write(&format!("built-on-{answer}"), "x"), say("Built.")];
        let session = world.begin(notes, title, &steps);
        let notification = world.rings("needs you", title);
        let asked = loopbell.ask_about("build");
        assert_eq!((asked.kind.as_str(), asked.session), ("question", Some(session)));
        loopbell.run(&["answer", &asked.id, "nope"]).exits(2);
        loopbell.ok(&["answer", &asked.id, answer]);
        world.desktop().notifications.goes(&notification);
        assert_eq!(world.rang("needs you", title), 1);
    };
    propose("A bad plan", "no");
    linger();
    propose("A good plan", "yes");
    world.answers(notes, "Built.");
    assert!(notes.has("built-on-yes") && !notes.has("built-on-no"));
}
