//! The review window. Edits ask first in these chapters.

mod choosing;
mod reaching;

use loopbell_tests::Version;
use loopbell_tests::desktop::Window;
use loopbell_tests::script::{edit, patch, say, shell};
use loopbell_tests::wait::{linger, wait_for, wait_on};
use serde_json::json;

use crate::world::{MAIN, World};

on_both_versions!(in_the_review_window);

fn in_the_review_window(version: Version) {
    let world = World::new(version);
    let desktop = world.desktop();
    world.notes.write("opencode.json", json!({"permission": {"edit": "ask"}}).to_string());
    world.loopbell.start_daemon();
    world.loopbell.ok(&["setup"]);
    world.loopbell.start_tray();
    desktop.window(MAIN).close();
    world.tui(&world.notes);
    world.loopbell.connects_to(&world.notes);
    world.play(chapters![
        choosing::hunks_are_picked_by_mouse_and_keyboard_and_a_comment_reaches_the_model,
        choosing::the_proposal_is_edited_and_the_file_keeps_its_line_endings,
        choosing::a_trial_is_taken_back_and_then_kept_and_the_diff_tool_opens,
        choosing::a_save_sends_the_agent_back_and_what_was_typed_outlasts_the_window,
        choosing::r16_a_huge_diff_is_drawn_as_needed_and_searched_and_reject_and_stop_ends_the_turn,
        reaching::one_answer_covers_the_edits_that_were_seen_and_the_next_is_skipped,
        reaching::edits_are_allowed_for_the_turn_except_one_with_a_warning,
        reaching::a_reject_names_the_ask_that_it_takes_along_and_then_shows_both_outcomes,
        reaching::a_double_click_that_closes_the_keys_does_not_go_on_to_allow,
        reaching::an_arriving_ask_takes_neither_the_focus_nor_the_place_nor_the_keys_of_another,
    ]);
}

/// Presses a key that answers, once the window listens for those.
#[track_caller]
fn answer_with(world: &World, window: &Window, keys: &str) {
    wait_for("the window to take answers", || !window.texts("footer.listening .primary:enabled").is_empty());
    world.desktop().press(keys);
}

/// Types into the text box with this name, once it has the focus.
#[track_caller]
fn type_into(world: &World, window: &Window, name: &str, text: &str) {
    let focused = || window.evaluate("return document.activeElement.getAttribute('aria-label')", json!([]));
    wait_on(name, focused, |label| label.as_str().is_some_and(|label| label.contains(name)));
    world.desktop().type_text(text);
    let typed =
        || window.evaluate("return document.activeElement.value ?? document.activeElement.innerText", json!([]));
    wait_on(text, typed, |typed| typed.as_str().is_some_and(|typed| typed.contains(text)));
}

const CART: &str = "class Cart {
    total() {
        if (this.open) {
            const a = 1;
            const b = 2;
            const c = 3;
            const d = 4;
            const fee = 5;
            const e = 6;
            const f = 7;
            const g = 8;
            return a + b + c + d + e + f + g + fee;
        }
    }
}
";

#[track_caller]
fn shows_lines(window: &Window, removed: &[&str], added: &[&str]) {
    let sides = || ["deletion", "insertion"].map(|role| window.texts(&format!("[role={role}]")));
    let same = |shown: &[String], lines: &[&str]| {
        shown.len() == lines.len() && lines.iter().all(|line| shown.iter().any(|one| one == line))
    };
    wait_on("the diff's lines", sides, |[left, right]| same(left, removed) && same(right, added));
}

pub fn an_edit_shows_its_true_indented_lines_in_colour_and_is_allowed_by_mouse(world: &World) {
    let (notifications, notes) = (&world.desktop().notifications, &world.notes);
    let new = "const fee = fees(\"tea\");";
    notes.write("cart.js", CART);
    world.begin(notes, "Look up the fee", &[edit("cart.js", "const fee = 5;", new), say("Looked up.")]);
    let notification = notifications.about("cart.js");
    assert!(notification.summary.contains(&notes.name) && notification.mentions("Look up the fee"), "{notification:?}");

    let window = world.review("cart.js");
    shows_lines(&window, &["            const fee = 5;"], &[&format!("            {new}")]);
    let colours = "const parts = [...document.querySelectorAll('[role=insertion] *')];
        return new Set(parts.map((part) => getComputedStyle(part).color)).size";
    wait_on("syntax colours", || window.evaluate(colours, json!([])).as_u64(), |colours| *colours >= Some(3));
    assert!(!window.offers("Always"));
    assert_eq!(notes.text("cart.js"), CART);

    window.click("Allow");
    window.closes();
    notifications.goes(&notification);
    world.answers(notes, "Looked up.");
    assert_eq!(notes.text("cart.js"), CART.replace("const fee = 5;", new));
    notifications.about("Looked up.");
    assert_eq!([world.rang("needs you", "Look up the fee"), world.rang("finished", "Look up the fee")], [1, 1]);
}

pub fn a_patch_lists_every_created_deleted_and_moved_file_and_is_answered_by_keyboard(world: &World) {
    let shop = &world.shop;
    let before = [("menu.txt", "  tea\n  cake\n"), ("stale.txt", "old bread\n"), ("from.txt", "jam\n")];
    before.iter().for_each(|(file, text)| shop.write(file, text));
    let change = patch(
        "*** Update File: menu.txt\n@@\n   tea\n-  cake\n+  scones\n\
         *** Add File: fresh.txt\n+new bread\n\
         *** Delete File: stale.txt\n\
         *** Update File: from.txt\n*** Move to: to.txt\n@@\n-jam\n+honey",
    );
    let steps = [change.clone(), change.held("the second try"), say("Rearranged.")];
    world.begin(shop, "Rearrange", &steps);

    let window = world.review("Rearrange");
    let files = window.texts(".entry button");
    for (kind, file) in
        [("Modified", "menu.txt"), ("Created", "fresh.txt"), ("Deleted", "stale.txt"), ("Moved", "to.txt")]
    {
        assert!(files.iter().any(|line| line.contains(kind) && line.contains(file)), "{kind} {file} in {files:?}");
    }
    for (file, lines) in [
        ("menu.txt", &["  cake", "  scones"][..]),
        ("fresh.txt", &["new bread"]),
        ("stale.txt", &["old bread"]),
        ("to.txt", &["jam", "honey", "from from.txt"]),
    ] {
        window.evaluate("document.querySelector('.diff').scrollTop = 0", json!([]));
        wait_for("the list of files", || window.texts(".entry button") == files);
        window.click(file);
        lines.iter().for_each(|line| window.shows(line));
    }
    answer_with(world, &window, "ctrl+BackSpace");
    window.closes();
    world.model.reached("the second try");
    assert!(before.iter().all(|(file, text)| shop.text(file) == *text) && !shop.has("fresh.txt"));

    world.model.release("the second try");
    world.tui(shop).asks();
    let window = world.review("Rearrange");
    answer_with(world, &window, "ctrl+Return");
    window.closes();
    world.answers(shop, "Rearranged.");
    assert_eq!(
        ["menu.txt", "fresh.txt", "to.txt"].map(|file| shop.text(file)),
        ["  tea\n  scones\n", "new bread\n", "honey\n"]
    );
    assert!(!shop.has("stale.txt") && !shop.has("from.txt"));
}

pub fn a_command_is_shown_whole_and_takes_reject_and_always_by_mouse_and_keyboard(world: &World) {
    let (desktop, shop) = (world.desktop(), &world.shop);
    let body: String = (1..=60).map(|line| format!("<b>line {line}</b>\n")).collect();
    let long = format!("cat > long.html <<'END'\n{body}END");
    let steps = [
        shell(&long),
        shell("mkdir by-keys").held("by keys"),
        shell("mkdir unasked"),
        shell("ln -s by-keys by-mouse").held("by mouse"),
        shell("ln -s by-keys also-unasked"),
        say("Made."),
    ];
    world.begin(shop, "Make folders", &steps);

    let window = world.review("long.html");
    assert_eq!(window.texts("pre"), [long]);
    let outside = "return [...document.querySelectorAll('footer button')].filter((button) => {
        const { left, top, right, bottom } = button.getBoundingClientRect();
        return left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
    }).length";
    assert_eq!(window.evaluate(outside, json!([])), 0, "the answers stay in view");
    desktop.press("Return");
    linger();
    assert_eq!(world.loopbell.status().asks.len(), 1, "a bare Enter never answers");
    window.click("Reject");
    window.closes();

    world.model.release("by keys");
    let window = world.review("mkdir by-keys");
    answer_with(world, &window, "ctrl+shift+Return");
    window.closes();
    world.model.release("by mouse");
    let window = world.review("by-mouse");
    window.click("Always");
    window.closes();
    world.answers(shop, "Made.");
    assert!(["by-keys", "unasked", "by-mouse", "also-unasked"].iter().all(|file| shop.has(file)));
    assert!(!shop.has("long.html"));
    assert_eq!(world.rang("needs you", "Make folders"), 3);
}

pub fn an_ask_dropped_by_an_abort_goes_and_a_late_answer_changes_no_file(world: &World) {
    let (desktop, notes) = (world.desktop(), &world.notes);
    notes.write("late.txt", "first\n");
    let session = world.begin(notes, "Too late", &[edit("late.txt", "first", "second")]);
    let (ask, notification) = (world.loopbell.ask_about("late.txt"), desktop.notifications.about("late.txt"));
    let window = world.review("late.txt");

    world.loopbell.ok(&["abort", "--session", &session]);
    desktop.notifications.goes(&notification);
    window.shows("no longer waiting");
    desktop.press("ctrl+Return");
    world.loopbell.run(&["approve", &ask.id]).exits(3);
    linger();
    assert_eq!(notes.text("late.txt"), "first\n");
    window.close();

    // 2.x's own terminal goes on showing an ask that its server has dropped.
    world.tui(notes).calm_down();
    // On 1.x, an ask left behind by an abort would block the next edit of its file.
    world.tui(notes).play("Again", &[edit("late.txt", "first", "third"), say("In time.")]);
    world.loopbell.ok(&["approve", &world.loopbell.ask_about("late.txt").id]);
    world.answers(notes, "In time.");
    assert_eq!(notes.text("late.txt"), "third\n");
}
