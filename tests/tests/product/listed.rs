//! A server that the user lists by address and password, with no bridge in it.

use loopbell_tests::Server;
use loopbell_tests::process::Signal;
use loopbell_tests::product::Status;
use loopbell_tests::relay::Relay;
use loopbell_tests::script::{say, shell};
use loopbell_tests::server::listing;
use loopbell_tests::wait::linger;

use crate::ways::{rings_once, touching};
use crate::world::World;

fn complains(status: &Status, text: &str) -> bool {
    status.problems.iter().any(|problem| problem.message.contains(text))
}

/// Lists the server at this port, and waits until a session on it is heard through its API.
#[track_caller]
fn list(world: &World, port: u16) {
    world.configure(&listing(port, Server::PASSWORD));
    let session = world.server().play(&world.shop, "Say hello", &[say("Never said.").held("hello")]);
    world.loopbell.status_when("the server to be heard", |status| {
        status.problems.is_empty() && status.sessions.iter().any(|one| one.id == session && one.source == "service")
    });
    world.loopbell.session_becomes(&session, "working");
    world.loopbell.ok(&["abort", "--session", &session]);
}

pub fn a_wrong_password_is_reported_but_never_shown_and_the_right_one_gives_alerts(world: &World) {
    let (loopbell, port, wrong) = (&world.loopbell, world.server().port, "open-barley-3");
    let all_output = || {
        let outcomes = [&["status"][..], &["status", "--json"], &["doctor", "--json"]].map(|words| loopbell.run(words));
        format!("{outcomes:?}{}{}", world.sandbox.log("daemon"), world.sandbox.log("tray"))
    };
    world.configure(&listing(port, wrong));
    loopbell.status_when("the password to be refused", |status| complains(status, "did not accept the password"));
    assert!(!all_output().contains(wrong));

    list(world, port);
    world.begin_on_server(&world.notes, "Listed", &touching("listed"));
    rings_once(world, &world.notes, "listed");
    let history = loopbell.ok(&["chat", "list", "--json"]);
    assert!([&world.notes, &world.shop].iter().all(|project| history.contains(&project.directory)), "{history}");
    assert!(!all_output().contains(Server::PASSWORD));
}

pub fn a_silent_connection_is_noticed_and_what_happened_meanwhile_rings_once(world: &World) {
    let (notifications, loopbell, notes) = (&world.desktop().notifications, &world.loopbell, &world.notes);
    let relay = Relay::to(world.server().port);
    world.configure("");
    list(world, relay.port);
    world.begin_on_server(notes, "Asked before", &touching("before-the-gap"));
    let before = notifications.about("touch before-the-gap");
    let ended = world.begin_on_server(&world.shop, "Ended meanwhile", &[say("Ended unheard.").held("the gap")]);
    loopbell.session_becomes(&ended, "working");

    relay.go_silent();
    loopbell.status_when("the silence to be noticed", |status| complains(status, "disconnected"));
    world.server().play(notes, "Asked meanwhile", &touching("in-the-gap"));
    world.model.release("the gap");
    world.model.heard("user", "touch in-the-gap");
    linger();

    relay.flow();
    loopbell.status_when("the connection to be back", |status| status.problems.is_empty());
    world.rings("needs you", "touch in-the-gap");
    world.rings("shop finished", "Ended meanwhile");
    linger();
    let counts = ["touch before-the-gap", "touch in-the-gap", "Ended meanwhile"].map(|text| notifications.count(text));
    assert_eq!(counts, [1, 1, 1], "{:#?}", notifications.ever_sent());
    assert_eq!(notifications.about("touch before-the-gap").id, before.id);
    for file in ["before-the-gap", "in-the-gap"] {
        world.approve(&format!("touch {file}"));
        world.rings("finished", &format!("Touched {file}."));
    }
}

pub fn a_restart_of_opencode_rings_nothing_twice(world: &World) {
    let (notifications, loopbell, server) = (&world.desktop().notifications, &world.loopbell, world.server());
    list(world, server.port);
    world.begin_on_server(&world.shop, "Over before", &[say("Over.")]);
    world.rings("finished", "Over before");
    world.begin_on_server(&world.notes, "Left asking", &[shell("touch left")]);
    let left = notifications.about("touch left");

    server.end(Signal::Kill);
    loopbell.status_when("the loss to be noticed", |status| complains(status, "disconnected"));
    server.start_again();
    loopbell.status_when("the connection to be back", |status| status.problems.is_empty());
    notifications.goes(&left);
    world.begin_on_server(&world.shop, "Afterwards", &touching("afterwards"));
    rings_once(world, &world.shop, "afterwards");
    assert_eq!([notifications.count("Over before"), notifications.count("touch left")], [1, 1]);
}
