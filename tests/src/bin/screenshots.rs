//! Plays the demo's story on a headless desktop, and saves each window as `NAME-light.png` and `NAME-dark.png`.

use std::path::Path;

use loopbell_tests::demo::{COMMAND, Demo, SOURCE, TITLE};
use loopbell_tests::desktop::Window;
use loopbell_tests::wait::linger;
use loopbell_tests::{Desktop, Sandbox, Tui, Version};

fn main() {
    let folder = std::env::args_os().nth(1).and_then(|folder| std::path::absolute(folder).ok());
    let folder = folder.expect("the folder for the screenshots, as the only argument");
    photograph(&folder, "light", "Adwaita");
    photograph(&folder, "dark", "Adwaita:dark");
}

fn photograph(folder: &Path, look: &str, theme: &str) {
    let sandbox = Sandbox::create();
    sandbox.set("GTK_THEME", theme);
    let desktop = Desktop::start(&sandbox);
    let Demo { project, loopbell, .. } = &Demo::stage(&sandbox, Version::Two);
    let file = |name: &str| folder.join(format!("{name}-{look}.png"));
    let save = |name: &str, window: &Window, ready: &str| {
        window.shows(ready);
        linger();
        window.screenshot(&file(name));
        println!("{}", file(name).display());
    };

    let tui = Tui::open(&sandbox, project);
    tui.ready();
    loopbell.connects_to(project);
    loopbell.ok(&["show", "settings"]);
    let main = desktop.window("loopbell");
    save("set-up", &main, &Version::Two.number());

    tui.send("The total is wrong when there is a coupon.");
    let edit = desktop.notifications.about("cart.js");
    main.click("Sessions");
    save("sessions", &main, TITLE);
    desktop.notifications.click(&edit);
    let review = desktop.window("loopbell: review");
    save("review-edit", &review, "discount");
    desktop.screenshot(&file("desktop"));
    review.click("Allow");

    let command = loopbell.ask_about(COMMAND);
    loopbell.ok(&["show", "review"]);
    save("review-command", &desktop.window("loopbell: review"), COMMAND);
    loopbell.ok(&["approve", &command.id]);
    tui.shows("All 3 tests pass");
    main.click("Changes");
    save("changes", &main, "cart.js");

    desktop.select(project.text(SOURCE).split("\n\n").nth(2).unwrap_or_default());
    desktop.press("ctrl+alt+shift+space");
    let prompt = desktop.window("loopbell: prompt");
    prompt.has_the_focus();
    desktop.type_text("Make the shipping fee a named constant");
    save("prompt", &prompt, TITLE);
}
