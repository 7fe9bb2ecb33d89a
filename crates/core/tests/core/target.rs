use std::path::Path;

use loopbell_core::*;
use loopbell_model::*;

use crate::rig::*;

fn session(id: &str) -> Option<Target> {
    Some(Target::Session { id: id.into() })
}

#[test]
fn the_screen_used_last_wins_over_the_session_prompted_last() {
    let mut rig = Rig::new();
    assert_eq!(rig.core.resolve(None, None, false), Err(Refusal::NoActiveSession));
    for id in ["first", "second"] {
        rig.wait(10);
        rig.start(id, None);
    }
    assert_eq!(rig.core.active(None), session("second"));
    rig.terminal("one", screen(Some("first"), rig.now + 1));
    assert_eq!(rig.core.active(None), session("first"));
    rig.terminal("two", screen(None, rig.now + 2));
    assert_eq!(rig.core.active(None), Some(Target::NewSession { directory: SHOP.into() }));
    assert_eq!(rig.core.new_session_route(Path::new(SHOP)), Ok(("oc".into(), Some("two".into()))));
}

#[test]
fn r25_a_project_with_no_active_session_never_borrows_one() {
    let mut rig = Rig::new();
    rig.start("s", None);
    assert_eq!(rig.core.resolve(Some(Path::new(SHOP)), None, false).ok(), session("s"));
    assert_eq!(
        rig.core.resolve(Some(Path::new("/code/blog")), None, false),
        Ok(Target::QuickSession { directory: "/code/blog".into() })
    );
    assert_eq!(rig.core.new_session_route(Path::new("/code/blog")), Err(Refusal::NothingRunsIn("/code/blog".into())));
}

#[test]
fn a_private_session_never_goes_through_the_shared_service() {
    let mut rig = Rig::new();
    rig.connect("service", Owner { process: Some(9), ..owner(Source::Service, Serves::Everyone) });
    rig.terminal("tui", screen(Some("resumed"), 0));
    rig.wait(MINUTE);
    rig.step(Input::Tick);
    assert_eq!(rig.actions(), [("oc", &Action::Describe { session: "resumed".into() })]);
    rig.start("s", None);
    rig.event(Event::Disconnected);
    assert_eq!(rig.core.prompt_route(&"s".into()), Err(Refusal::OwnerGone("s".into())));
}

#[test]
fn a_session_is_free_only_once_nothing_runs_it() {
    let mut rig = Rig::new();
    assert_eq!(rig.core.claim(&"never seen".into()), Ok(Claim::Free));
    rig.start("s", None);
    assert_eq!(rig.core.claim(&"s".into()), Ok(Claim::Owned { owner: "oc".into(), at_work: true }));
    rig.event(Event::Lost);
    assert_eq!(rig.core.claim(&"s".into()), Err(Refusal::OwnerGone("s".into())));
    rig.event(Event::Disconnected);
    assert_eq!(rig.core.claim(&"s".into()), Ok(Claim::Free));

    rig.connect("run", owner(Source::Bridge, Serves::Nobody));
    rig.start_in("run", "one-off", None);
    assert_eq!(rig.core.claim(&"one-off".into()), Err(Refusal::OwnerGone("one-off".into())));
    rig.connect("log", Owner { process: None, ..owner(Source::Log, Serves::Nobody) });
    rig.start_in("log", "logged", None);
    assert_eq!(rig.core.claim(&"logged".into()), Ok(Claim::Logged));
}

#[test]
fn a_fresh_session_that_loopbell_has_chosen_is_active_before_its_first_turn() {
    let mut rig = Rig::new();
    rig.start("old", None);
    rig.wait(10);
    rig.step(Input::Prompting("fresh".into()));
    let (id, directory) = ("fresh".into(), Some(SHOP.into()));
    rig.event(Event::Described(SessionInfo { id, parent: None, directory, title: String::new() }));
    assert_eq!(rig.core.active(Some(Path::new(SHOP))), session("fresh"));
}

#[test]
fn a_session_is_located_only_in_a_terminal_that_holds_it() {
    let mut rig = Rig::new();
    rig.connect("service", Owner { process: Some(9), ..owner(Source::Service, Serves::Everyone) });
    rig.start_in("service", "from a script", None);
    rig.start_in("service", "in a tab", None);
    rig.terminal("tui", Screen { shared: true, history: vec!["in a tab".into()], ..screen(None, 0) });
    assert!(rig.core.locate(&"from a script".into()).is_none());
    assert_eq!(rig.core.locate(&"in a tab".into()).unwrap().0.as_ref(), "tui");
}

#[test]
fn projects_with_one_folder_name_are_told_apart() {
    let mut rig = Rig::new();
    ["/work/shop", "/work/blog"].iter().for_each(|folder| drop(rig.event(Event::Opened { directory: folder.into() })));
    let names: Vec<_> = rig.core.view().projects.into_iter().map(|project| project.name).collect();
    assert_eq!(names, ["blog", "code/shop", "work/shop"]);
}

#[test]
fn the_home_folder_is_a_project_only_with_a_terminal_or_a_session_in_it() {
    let at_home = || Rig::with(Config { home: SHOP.into(), ..config() });
    let sources = |rig: &Rig| rig.core.view().projects.iter().map(|project| project.source).collect::<Vec<_>>();
    assert_eq!(sources(&at_home()), []);

    let mut rig = at_home();
    rig.terminal("tui", screen(None, 0));
    assert_eq!(sources(&rig), [Source::Bridge]);

    let mut rig = at_home();
    rig.start("s", None);
    rig.end("s", Outcome::Stopped);
    assert_eq!(sources(&rig), [Source::Bridge]);
}

#[test]
fn a_session_from_the_log_does_not_pass_for_a_listed_servers_in_the_same_folder() {
    let mut rig = Rig::new();
    for (name, source) in [("log", Source::Log), ("listed", Source::Service)] {
        rig.connect(name, Owner { process: None, ..owner(source, Serves::Nobody) });
    }
    rig.start_in("log", "s", None);
    assert_eq!(rig.core.view().sessions[0].source, Source::Log);
}
