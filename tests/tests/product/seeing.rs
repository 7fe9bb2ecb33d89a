//! The main window, the overlay, the log and the status line.

use loopbell_tests::process::Signal;
use loopbell_tests::script::{fail, read, say, shell, subagent, todos, write};
use loopbell_tests::wait::{linger, wait_for, wait_on, wait_some};
use serde_json::Value;

use crate::world::{MAIN, OVERLAY, REVIEW, World};

pub fn the_main_window_shows_worktrees_trees_and_progress_and_stops_a_turn(world: &World) {
    let (loopbell, notes, shop) = (&world.loopbell, &world.notes, &world.shop);
    let worktree = shop.worktree("shop-tea", "green-tea");
    worktree.write("brew", "touch brewing; sleep 600");
    let plan = todos(&["Boil", "Brew", "Pour"], 1);
    let root = world.begin_on_server(&worktree, "Make tea", &[plan, subagent("Kettle", &[shell("sh brew")])]);
    world.approve("sh brew");
    let paid = world.begin_on_server(shop, "Pay the rent", &[fail("No money left")]);
    let asking = world.begin_on_server(notes, "Ask first", &[shell("touch first")]);
    loopbell.ask_about("touch first");

    loopbell.ok(&["show", "main"]);
    let window = world.desktop().window(MAIN);
    let holds = |selector: &str, parts: &[&str]| {
        let is_whole = |text: &String| parts.iter().all(|part| text.contains(part));
        let what = format!("{parts:?} in {selector}");
        wait_on(&what, || window.texts(selector), |texts| texts.iter().any(is_whole));
    };
    let (group, tree) = ("section[aria-label=shop]", format!("[data-directory='{}']", worktree.directory));
    holds(group, &["2 worktrees"]);
    holds(&format!("{group} [data-directory='{}'] header", shop.directory), &["main"]);
    holds(&format!("{group} {tree} header"), &["shop-tea", "green-tea"]);
    holds(&format!("{tree} [data-session={root}][data-depth='0']"), &["Working", "Make tea", "1/3", "gpt-5", "K"]);
    holds(&format!("{tree} [data-depth='1']"), &["Kettle", "Running sh brew"]);
    holds(&format!("[data-session={paid}]"), &["Failed", "No money left"]);
    assert!(window.texts("[data-session]")[0].contains("Ask first"), "what needs the user comes first");
    holds("[data-ask]", &["touch first"]);
    holds("[data-alert][data-kind=failed]", &["shop", "Pay the rent", "No money left"]);

    window.click("Stop Make tea");
    loopbell.session_becomes(&root, "idle");
    window.click("Open Ask first");
    holds(&format!("[data-session={asking}][aria-current=true]"), &["Needs you"]);
    window.click("Review touch first");
    let review = world.desktop().window(REVIEW);
    review.click("Allow");
    loopbell.session_becomes(&asking, "done");
    window.click("Dismiss Pay the rent");
    loopbell.session_becomes(&paid, "idle");
    window.close();
}

pub fn the_status_line_counts_what_is_going_on(world: &World) {
    let (loopbell, notes) = (&world.loopbell, &world.notes);
    let busy = world.server().play(notes, "#(date) <b>", &[say("Counted.").held("the status line")]);
    let asking = world.server().play(notes, "Ask the bar", &[shell("touch bar")]);
    loopbell.session_becomes(&busy, "working");
    loopbell.ask_about("touch bar");
    let line = loopbell.ok(&["status", "--line"]);
    assert!(line.starts_with("1 waiting, 1 working") && line.lines().count() == 1 && !line.contains('#'), "{line}");
    let output = loopbell.ok(&["status", "--waybar"]);
    let module: Value = serde_json::from_str(&output).unwrap();
    assert!(
        output.lines().count() == 1 && module["text"] == line.trim_end() && module["class"] == "waiting",
        "{output}"
    );
    assert!(module["tooltip"].as_str().unwrap().contains(&notes.name), "{output}");

    for session in [busy, asking] {
        loopbell.ok(&["abort", "--session", &session]);
    }
    let is_calm = |line: &String| !line.contains("waiting") && !line.contains("working");
    wait_on("the line to calm down", || loopbell.ok(&["status", "--line"]), is_calm);
}

pub fn the_log_pane_and_the_logs_command_follow_a_turn(world: &World) {
    let (desktop, loopbell, notes) = (world.desktop(), &world.loopbell, &world.notes);
    let follower = world.sandbox.start("logs.txt", &mut loopbell.command(&["logs", "--dir", &notes.directory]));
    wait_for("the first entries", || !world.sandbox.log("logs.txt").is_empty());
    desktop.tray.click(&["Log"]);
    let window = desktop.window(MAIN);
    wait_for("the pane's first entries", || !window.texts("li[data-tag]").is_empty());

    world.begin(&world.shop, "Log elsewhere", &[shell("touch elsewhere"), say("Elsewhere.")]);
    world.approve("touch elsewhere");
    world.begin(notes, "Keep a log", &[shell("touch logbook"), write("journal.txt", "x"), say("Logged.")]);
    world.approve("touch logbook");
    for (tag, text) in [("PERM", "touch logbook"), ("FILE", "journal.txt"), ("LOOP", "")] {
        let is_it = |line: &str| line.contains(tag) && line.contains(text);
        wait_on(&format!("{tag} {text}"), || world.sandbox.log("logs.txt"), |log| log.lines().any(is_it));
        let lines = || window.texts(&format!("li[data-tag={tag}]"));
        wait_on(&format!("{tag} {text} in the pane"), lines, |lines| lines.iter().any(|line| is_it(line)));
    }
    follower.end(Signal::Term);
    assert!(!world.sandbox.log("logs.txt").contains("touch elsewhere"));

    window.click("Filter by text");
    desktop.type_text("TOUCH ELSEWHERE");
    let only_those =
        |lines: &Vec<String>| !lines.is_empty() && lines.iter().all(|line| line.contains("touch elsewhere"));
    wait_on("the filter to apply", || window.texts("li[data-tag]"), only_those);
    window.close();
}

pub fn the_overlay_follows_a_loop_without_the_focus_and_stays_on_an_error(world: &World) {
    let (desktop, loopbell, notes) = (world.desktop(), &world.loopbell, &world.notes);
    let editor = desktop.xterm("an editor", &["cat"]);
    let is_on_screen = || {
        assert!(editor.has_the_focus(), "the focus went to {:?}", desktop.focused_title());
        desktop.shows_window(OVERLAY)
    };
    assert!(!is_on_screen());
    world.configure("[overlay]\non = true\ncorner = 'top-left'");

    // It hides 5 seconds after a step, so a machine that is too slow to see one gets another.
    let pages: Vec<_> = (1..=8).map(|number| format!("page-{number}.txt")).collect();
    pages.iter().for_each(|page| notes.write(page, "x"));
    let steps: Vec<_> = pages.iter().map(|page| read(page).held(page)).chain([say("Read it all.")]).collect();
    world.begin(notes, "Read the book", &steps);
    world.model.release(&pages[0]);
    let mut next = 1;
    let mut turn_the_page = || {
        if loopbell.status().overlay.is_none() && next < pages.len() {
            world.model.reached(&pages[next]);
            world.model.release(&pages[next]);
            next += 1;
        }
    };
    wait_for("the overlay to appear", || {
        turn_the_page();
        is_on_screen()
    });
    let overlay = desktop.window(OVERLAY);
    wait_for("the overlay to name the step", || {
        turn_the_page();
        let text = overlay.text();
        is_on_screen() && text.contains("Read the book") && text.contains("Reading page-")
    });
    pages.iter().for_each(|page| world.model.release(page));
    world.answers(notes, "Read it all.");
    wait_for("the overlay to hide", || !is_on_screen());

    world.configure("[overlay]\non = true\nexclude = ['read']");
    world.begin(notes, "Lose the plot", &[read(&pages[0]), fail("The last page is missing")]);
    overlay.shows("Failed: The last page is missing");
    assert!(!overlay.text().contains("Reading"));
    (0..3).for_each(|_| linger());
    assert!(is_on_screen());
    let failure = wait_some("the failure", || Some(loopbell.status().overlay?["failure"].as_str()?.to_owned()));
    loopbell.ok(&["dismiss", &failure]);
    wait_for("the overlay to hide", || !is_on_screen());
}
