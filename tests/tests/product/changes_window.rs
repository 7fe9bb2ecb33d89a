//! The main window's Changes, Answer and Grants views, by mouse and keyboard.

use loopbell_tests::desktop::Window;
use loopbell_tests::script::{Step, edit, patch, say, shell};
use loopbell_tests::wait::{wait_for, wait_on};
use loopbell_tests::{Project, Version};

use crate::world::{MAIN, PROMPT, World};

/// A BOM, mixed line endings, a Latin-1 byte that opencode corrupts, and no final newline.
const AWKWARD: &[u8] = b"\xef\xbb\xbfcaf\xe9\r\nprice = 1\r\nlast\nno newline";

on_both_versions!(in_the_main_window);

fn in_the_main_window(version: Version) {
    let world = World::new(version);
    world.desktop();
    world.loopbell.start_tray();
    world.loopbell.ok(&["setup"]);
    world.connect_both();
    world.play(chapters![
        a_finish_opens_its_turn_and_the_exact_bytes_come_back_without_git_and_go_again,
        a_hunk_is_rolled_back_beside_a_later_hand_edit_and_that_is_undone_later,
        a_conflict_writes_nothing_until_it_is_settled_in_the_window,
        what_a_shell_command_changed_is_rolled_back_only_by_name,
        the_whole_answer_is_read_as_text_and_replied_to,
        a_grant_is_listed_and_revoked_where_opencode_allows,
    ]);
}

/// Opens the window from the notification of the turn that ends with `answer`.
#[track_caller]
fn open_finished(world: &World, answer: &str) -> Window {
    let desktop = world.desktop();
    desktop.notifications.click(&desktop.notifications.about(answer));
    let window = desktop.window(MAIN);
    window.has_the_focus();
    wait_for("the turn's changes", || window.offers("Roll back file"));
    window
}

#[track_caller]
fn open_turn(world: &World, project: &Project, title: &str, change: Step) -> Window {
    let answer = format!("{title}: done.");
    world.begin(project, title, &[change, say(&answer)]);
    open_finished(world, &answer)
}

#[track_caller]
fn reports(window: &Window, lines: &[&str]) {
    let shown = || window.texts("[aria-label='What happened to each file'] [role=listitem]");
    wait_on("the result for each file", shown, |shown| shown.iter().map(|line| line.trim()).eq(lines.iter().copied()));
}

fn a_finish_opens_its_turn_and_the_exact_bytes_come_back_without_git_and_go_again(world: &World) {
    let (desktop, notes, file) = (world.desktop(), &world.notes, "价格 50%.txt");
    notes.write(file, AWKWARD);
    notes.write("stock.txt", "tea = 1\n");
    world.begin(notes, "Count the stock", &[edit("stock.txt", "tea = 1", "tea = 7"), say("Counted.")]);
    desktop.notifications.about("Counted.");
    world.answers(notes, "Counted.");
    world.tui(notes).play("Raise the price", &[edit(file, "price = 1", "price = 2"), say("Raised.")]);

    let window = open_finished(world, "Raised.");
    window.shows("price = 2");
    let chosen = window.texts("[role=treeitem][aria-selected=true]");
    assert!(matches!(&chosen[..], [turn] if turn.contains("Raise the price")), "{chosen:?}");
    assert!(window.text().contains("stock.txt"), "the earlier turn is listed too");
    let edited = notes.bytes(file);
    assert_ne!(edited, AWKWARD);

    window.click("Roll back turn");
    reports(&window, &[&format!("{file} Restored")]);
    assert_eq!((notes.bytes(file), notes.text("stock.txt")), (AWKWARD.into(), "tea = 7\n".into()));
    desktop.press("ctrl+z");
    reports(&window, &[&format!("{file} Put back")]);
    assert_eq!(notes.bytes(file), edited);
    window.close();
}

fn a_hunk_is_rolled_back_beside_a_later_hand_edit_and_that_is_undone_later(world: &World) {
    let (shop, file) = (&world.shop, "menu.txt");
    let menu = |first: &str, middle: &str, last: &str| {
        let fill = |name: &str| (1..=8).map(|number| format!("{name} {number}\n")).collect::<String>();
        format!("{first}\n{}{middle}\n{}{last}\n", fill("tea"), fill("cake"))
    };
    shop.write(file, menu("soup", "bread", "jam"));
    let change = patch("*** Update File: menu.txt\n@@\n-soup\n+stew\n@@\n-jam\n+honey");
    let window = open_turn(world, shop, "Change the menu", change);

    shop.write(file, menu("stew", "bread, by hand", "honey"));
    window.click("Roll back hunk 1 of");
    reports(&window, &["menu.txt Restored"]);
    assert_eq!(shop.text(file), menu("soup", "bread, by hand", "honey"));
    window.shows("Partly rolled back");
    window.close();

    world.desktop().tray.click(&["Changes"]);
    let window = world.desktop().window(MAIN);
    window.click("Undo last rollback");
    window.shows("The rollback was undone");
    assert_eq!(shop.text(file), menu("stew", "bread, by hand", "honey"));
    window.close();
}

fn a_conflict_writes_nothing_until_it_is_settled_in_the_window(world: &World) {
    let (desktop, shop, file) = (world.desktop(), &world.shop, "hours.txt");
    shop.write(file, "opens at 8\n");
    shop.commit();
    let (uncommitted, by_hand) = ("opens at 9\n", "opens at 10, says the owner\n");
    shop.write(file, uncommitted);
    let index = shop.bytes(".git/index");
    let change = patch("*** Update File: hours.txt\n@@\n-opens at 9\n+opens at 10");
    let window = open_turn(world, shop, "Open later", change);

    shop.write(file, by_hand);
    desktop.press("ctrl+shift+r");
    let versions = ["opens at 10, says the owner", "opens at 9", "opens at 10"];
    wait_on("the three versions", || window.texts("dialog .lines code"), |lines| *lines == versions);
    desktop.press("Escape");
    wait_for("the conflict to go", || window.texts("dialog[open]").is_empty());
    assert_eq!(shop.text(file), by_hand);

    desktop.press("ctrl+shift+r");
    window.shows("1 conflict to settle");
    desktop.press("2");
    desktop.press("ctrl+Return");
    reports(&window, &["hours.txt Settled as you chose"]);
    assert_eq!(shop.text(file), uncommitted);

    shop.write(file, "opens at 9 sharp\n");
    window.click("Undo rollback");
    window.click("Put back what the rollback took out");
    assert_eq!(shop.text(file), "opens at 9 sharp\n");
    window.click("Undo as chosen");
    window.shows("The rollback was undone");
    assert_eq!(shop.text(file), by_hand);
    assert_eq!(shop.bytes(".git/index"), index);
    window.close();
}

fn what_a_shell_command_changed_is_rolled_back_only_by_name(world: &World) {
    let shop = &world.shop;
    let steps = [patch("*** Add File: sign.txt\n+Open"), shell("touch built.txt"), say("Put up the sign.")];
    world.begin(shop, "Make a sign", &steps);
    world.approve("touch built.txt");
    world.loopbell.change_of(shop, "built.txt");
    let window = open_finished(world, "Put up the sign.");
    window.shows("May be yours");

    window.click("Roll back turn");
    reports(&window, &["sign.txt Removed", "built.txt Left alone: it may be your own work"]);
    assert!(!shop.has("sign.txt") && shop.has("built.txt"));
    window.click("Roll back file built.txt");
    reports(&window, &["built.txt Removed"]);
    assert!(!shop.has("built.txt"));
    window.close();
}

fn the_whole_answer_is_read_as_text_and_replied_to(world: &World) {
    let (desktop, notes) = (world.desktop(), &world.notes);
    let answer = format!("Use <b>Vec</b>. {}That is all.", "It grows as needed. ".repeat(40));
    let session = world.begin(notes, "Pick a type", &[say(&answer)]);
    world.loopbell.session_becomes(&session, "done");
    // Its row moves when it ends.
    world.loopbell.session_becomes(&world.begin(&world.shop, "Something else", &[say("Elsewhere.")]), "done");
    world.loopbell.ok(&["show", "main"]);
    let window = desktop.window(MAIN);
    window.click("Read the answer of Pick a type");
    wait_on("the answer", || window.texts("article p"), |shown| *shown == [answer.as_str()]);
    window.click("Copy");
    window.shows("Copied");

    desktop.press("ctrl+r");
    let prompt = desktop.window(PROMPT);
    prompt.shows("Pick a type");
    prompt.close();
    window.close();
}

fn a_grant_is_listed_and_revoked_where_opencode_allows(world: &World) {
    let (desktop, loopbell, shop) = (world.desktop(), &world.loopbell, &world.shop);
    let steps = [shell("mkdir first"), shell("mkdir second").held("the revoke"), say("Made both.")];
    world.begin(shop, "Make folders", &steps);
    loopbell.ok(&["approve", "--always", &loopbell.ask_about("mkdir first").id]);
    world.model.reached("the revoke");
    loopbell.ok(&["show", "main"]);
    let window = desktop.window(MAIN);
    window.shows("Make folders");
    window.has_the_focus();
    desktop.press("ctrl+4");

    if world.version == Version::One {
        window.shows("can neither list nor revoke");
        world.model.release("the revoke");
    } else {
        wait_for("the grant", || window.offers("Revoke mkdir"));
        desktop.press("Down");
        desktop.press("Return");
        window.shows("is no longer always allowed");
        world.model.release("the revoke");
        world.approve("mkdir second");
    }
    world.answers(shop, "Made both.");
    window.close();
}
