//! Each way of running opencode gives one alert for one ask.

use loopbell_tests::acp::Editor;
use loopbell_tests::script::{Step, ask, question, say, shell};
use loopbell_tests::server::listing;
use loopbell_tests::wait::linger;
use loopbell_tests::{Project, Server, Tui, Version};

use crate::asks::answer_heard;
use crate::world::World;

pub fn touching(file: &str) -> [Step; 2] {
    [shell(&format!("touch {file}")), say(&format!("Touched {file}."))]
}

/// Follows a session that plays [`touching`] to its end, and allows its ask from the notification.
#[track_caller]
pub fn rings_once(world: &World, project: &Project, file: &str) {
    let (notifications, command) = (&world.desktop().notifications, format!("touch {file}"));
    let notification = notifications.about(&command);
    assert_eq!(notification.summary, format!("{} needs you", project.name));
    let ask = world.loopbell.ask_about(&command);
    assert!(ask.session.is_some() && ask.directory.as_ref() == Some(&project.directory), "{ask:?}");
    // The log is late, and must not ring for it again.
    linger();
    notifications.press(&notification, "Allow");
    world.rings("finished", &format!("Touched {file}."));
    notifications.goes(&notification);
    assert!(project.has(file));
    assert_eq!([notifications.count(&command), notifications.count(&format!("Touched {file}."))], [1, 1]);
}

pub fn serve_rings_once_even_when_it_is_listed_as_well(world: &World) {
    world.begin_on_server(&world.notes, "Served", &touching("served"));
    rings_once(world, &world.notes, "served");

    world.configure(&listing(world.server().port, Server::PASSWORD));
    world.begin_on_server(&world.notes, "Heard twice", &touching("listed-too"));
    rings_once(world, &world.notes, "listed-too");
    assert!(world.loopbell.status().problems.is_empty());
}

pub fn an_attached_terminal_rings_once(world: &World) {
    let tui = world.server().attach(&world.shop);
    world.begin_in(&tui, "Attached", &touching("attached"));
    rings_once(world, &world.shop, "attached");
    tui.quit();
}

pub fn run_is_silent_about_its_asks(world: &World) {
    let (notifications, notes) = (&world.desktop().notifications, &world.notes);
    world.opencode_run(notes, &[], "Headless", &touching("headless"));
    world.model.heard("user", "touch headless");
    linger();
    assert!(!notes.has("headless"));
    assert_eq!([notifications.count("touch headless"), world.rang("failed", "Headless")], [0, 0]);
    assert!(world.loopbell.status().asks.is_empty());
}

pub fn acp_rings_once(world: &World) {
    let _editor = Editor::play(&world.sandbox, &world.notes, "In an editor", &touching("edited"));
    rings_once(world, &world.notes, "edited");
}

pub fn a_terminal_with_a_server_of_its_own_rings_once_and_quits_in_silence(world: &World) {
    let (loopbell, project) = (&world.loopbell, Project::create(&world.sandbox, "alone"));
    let command: &[_] = if world.version == Version::One { &["opencode"] } else { &["opencode", "--standalone"] };
    let tui = Tui::running(&world.sandbox, &project, command);
    tui.ready();
    world.begin_in(&tui, "On its own", &touching("solo"));
    rings_once(world, &project, "solo");

    let steps = [ask(&[question("Stay or go?", &["Stay", "Leave now"], false)]), say("Never said.").held("leaving")];
    let session = world.begin_in(&tui, "Walk out", &steps);
    world.rings("alone needs you", "Stay or go?");
    loopbell.ok(&["answer", &loopbell.ask_about("Stay or go?").id, "Leave now"]);
    answer_heard(world, "Leave now");
    world.model.reached("leaving");
    tui.quit_at_once();
    loopbell.status_when("the session to stop", |status| {
        status.sessions.iter().all(|one| one.id != session || one.state == "idle")
    });
    // A death is announced after 3 seconds.
    linger();
    linger();
    assert_eq!(world.desktop().notifications.count("Walk out"), 1);
}
