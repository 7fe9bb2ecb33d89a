//! Where the chat meets the rest of the desktop.

use std::os::unix::fs::PermissionsExt;

use loopbell_tests::process::read_text;
use loopbell_tests::sandbox::write_file;
use loopbell_tests::script::say;
use loopbell_tests::wait::wait_on;

use super::{ANSWERS, CHAT, begin, evaluate, has, holds, rests};
use crate::world::World;

/// In place of a browser, a script notes each address.
pub fn set_up(world: &World) {
    let opener = world.sandbox.path("tmp/bin/xdg-open");
    write_file(&opener, "#!/bin/sh\necho \"$1\" >> \"$HOME/opened\"\n");
    std::fs::set_permissions(&opener, PermissionsExt::from_mode(0o755)).unwrap();
    world.sandbox.put_first_on_path(&world.sandbox.path("tmp/bin"));
}

pub fn links_the_clipboard_dropped_files_and_the_other_send_key(world: &World) {
    let desktop = world.desktop();
    let answer = "See [the guide](https://example.com/guide) and [more](https://example.com/more).";
    let window = begin(world, "Outward", &[say(answer)]);
    has(&window, ANSWERS, "the guide");
    rests(&window);
    window.click("the guide");
    let opened = || read_text(world.sandbox.home().join("opened"));
    assert_eq!(wait_on("the browser", opened, |opened| opened.ends_with('\n')), "https://example.com/guide\n");

    let press = |name: &str| {
        evaluate(&window, &format!("document.querySelector('.agent [aria-label=\"{name}\"]').focus()"));
        desktop.press("space");
    };
    press("Copy the message");
    wait_on("the copy", || desktop.clipboard(), |copied| copied == answer);
    press("Quote");
    holds(&window, &format!("> {answer}\n\n"));

    world.configure("[app]\nsend_key = 'ctrl-enter'");
    let keys = || evaluate(&window, "document.querySelector('.send button').dataset.keys");
    wait_on("the other send key", keys, |keys| keys.as_str().is_some_and(|keys| keys.contains("Ctrl")));
    let picture = include_bytes!("../../../../icons/app/32.png");
    let files = [("价格 list.txt", &b"Tea costs nine."[..]), ("cup.png", picture), ("menu.pdf", b"%PDF-1.4\n")];
    let paths = files.map(|(name, _)| world.notes.path(name));
    paths.iter().zip(files).for_each(|(path, (_, bytes))| write_file(path, bytes));
    desktop.press("ctrl+o");
    has(&window, "[role=row]", "Outward");
    desktop.drop_files(CHAT, &paths);
    files.iter().for_each(|(name, _)| has(&window, ".chip", name));
    desktop.type_text("One");
    desktop.press("Return");
    desktop.type_text("Two");
    desktop.press("ctrl+Return");
    let heard = world.model.heard("user", "One\nTwo");
    assert!(heard.said_by("user").any(|said| said.contains("Tea costs nine.")));
    let kinds: Vec<_> = heard.images.iter().filter_map(|url| url.split(';').next()).collect();
    assert_eq!(kinds, ["data:image/png", "data:application/pdf"]);
    has(&window, ".attachment", "menu.pdf");
}
