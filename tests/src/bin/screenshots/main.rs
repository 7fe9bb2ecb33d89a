//! Plays the demo's story on a headless desktop, and saves each window as `NAME-light.png` and `NAME-dark.png`.

mod camera;

use std::path::PathBuf;

use camera::Camera;
use clap::Parser;
use loopbell_tests::demo::{COMMAND, Demo, SOURCE, TITLE};
use loopbell_tests::desktop::Window;
use loopbell_tests::process::Finish;
use loopbell_tests::script::{ask, edit, fail, question, read, say, shell, subagent, todos, write};
use loopbell_tests::{Desktop, Project, Sandbox, Server, Tui, Version};
use serde_json::json;

const QUESTION: &str = "Where should saved carts be kept?";

/// Saves a picture of each of loopbell's windows.
#[derive(Parser)]
struct Options {
    #[arg(value_parser = |folder: &str| std::path::absolute(folder))]
    folder: PathBuf,
    #[arg(long, value_parser = ["light", "dark"], default_values = ["light", "dark"])]
    look: Vec<String>,
    #[arg(long, value_parser = ["en", "zh-CN"], default_value = "en")]
    language: String,
    /// In real pixels.
    #[arg(long, default_value = "1920x1200")]
    screen: String,
    /// 2 for a high-density screen.
    #[arg(long, default_value_t = 1)]
    scale: u8,
    #[arg(long, default_value_t = 13)]
    text_size: u8,
    /// opencode's major version.
    #[arg(long, value_parser = ["1", "2"], default_value = "2")]
    opencode: String,
}

fn main() {
    let options = Options::parse();
    options.look.iter().for_each(|look| photograph(&options, look));
}

fn photograph(options: &Options, look: &str) {
    let version = if options.opencode == "1" { Version::One } else { Version::Two };
    let sandbox = Sandbox::create();
    sandbox.set("GTK_THEME", if look == "dark" { "Adwaita:dark" } else { "Adwaita" });
    sandbox.set("GDK_SCALE", options.scale.to_string());
    sandbox.set("npm_config_update_notifier", "false");
    let desktop = Desktop::with_screen(&sandbox, &options.screen);
    let demo = Demo::stage(&sandbox, version);
    let Demo { project, loopbell, model } = &demo;
    version.unlock_features(&sandbox);
    loopbell.ok(&["settings", "set", "app.text_size", &options.text_size.to_string()]);
    let neutral_paths = json!([[version.program(), "~/.opencode/bin/opencode"], [sandbox.home(), "~"]]);
    let camera = Camera { options, look, desktop: &desktop, loopbell, neutral_paths };

    let tui = Tui::open(&sandbox, project);
    tui.ready();
    loopbell.connects_to(project);
    loopbell.ok(&["show", "settings"]);
    let main = desktop.window("loopbell");
    camera.save("settings", &main, &version.number());
    for (name, page, ready) in [("settings-general", "General", "Theme"), ("settings-machines", "Machines", "SSH")] {
        main.click(page);
        camera.save(name, &main, ready);
    }

    tui.send("The total is wrong when there is a coupon.");
    let asked = desktop.notifications.about("cart.js");
    main.click("Sessions");
    main.shows(TITLE);
    camera.reword(&main);
    desktop.notifications.click(&asked);
    let review = desktop.window("loopbell: review");
    review.shows("discount");
    camera.save_desktop("desktop", &review);
    // On a small screen they would cover the windows.
    sandbox.command("dunstctl").args(["set-paused", "true"]).finish().exits(0);
    camera.save("review-edit", &review, "discount");
    review.close();
    loopbell.ok(&["approve", &loopbell.ask_about("cart.js").id]);

    let command = loopbell.ask_about(COMMAND);
    loopbell.ok(&["show", "review"]);
    let review = desktop.window("loopbell: review");
    camera.save("review-command", &review, COMMAND);
    review.close();
    main.click("Open the chat of");
    let chat = desktop.window("loopbell: chat");
    camera.save("chat-ask", &chat, "Always");
    loopbell.ok(&["approve", "--always", &command.id]);
    tui.shows("All 3 tests pass");
    camera.save("chat", &chat, "All 3 tests pass");
    chat.click("Change the model");
    camera.save("chat-picker", &chat, "scripted/scripted");
    desktop.press("Escape");
    chat.click("Keys");
    camera.save("chat-keys", &chat, "Next tab");
    desktop.press("Escape");
    loopbell.ok(&["opencode", "add", "mcp", "browser", "--env", "PROFILE=test", "--", "browser-mcp", "--headless"]);
    loopbell.ok(&["opencode", "switch", "browser", "off"]);
    chat.click("Manage opencode");
    camera.save("manage", &chat, "browser-mcp");
    chat.click("Edit browser");
    camera.save("manage-edit", &chat, "Variables");
    for (name, page, ready) in [("manage-agents", "Agents", "build"), ("manage-edits", "Past edits", "browser")] {
        chat.click(page);
        camera.save(name, &chat, ready);
    }
    // Other controls have "opencode" in their names.
    desktop.xdotool(&["key", "Down", "space"]);
    camera.save("manage-opencode", &chat, "Providers");
    chat.close();
    main.click("Read the answer");
    camera.save("answer", &main, "All 3 tests pass");
    main.click("Grants");
    camera.save("grants", &main, if version == Version::Two { "Revoke" } else { "opencode 1" });
    main.click("Changes");
    camera.save("changes", &main, "discount");

    let fixed = project.text(SOURCE);
    project.write(SOURCE, fixed.replace("Math.round(goods", "Math.ceil(goods"));
    main.click("Roll back turn");
    main.click("Restore what was there");
    camera.save("conflict", &main, "Math.ceil");
    main.click("Roll back as chosen");
    camera.save("rollback", &main, "Undo rollback");
    main.click("Undo rollback");
    main.shows("was undone");
    main.click("Dismiss");

    desktop.select(project.text(SOURCE).split("\n\n").nth(2).unwrap_or_default());
    desktop.press("ctrl+alt+shift+space");
    let prompt = desktop.window("loopbell: prompt");
    prompt.has_the_focus();
    desktop.type_text("Make the shipping fee a named constant");
    camera.save("prompt", &prompt, TITLE);
    prompt.close();

    main.click("Log");
    ["ERR", "PERM", "FILE", "LOOP"].into_iter().for_each(|tag| main.click(tag));
    let server = fill_the_day(&sandbox, &demo, version);
    camera.save("log", &main, "npm run build");
    main.click("Sessions");
    camera.save("sessions", &main, "Running npm run build");
    loopbell.ok(&["show", "chat"]);
    let chat = desktop.window("loopbell: chat");
    chat.click("History");
    camera.save("chat-history", &chat, "Translate the handbook");
    chat.close();

    loopbell.ok(&["show", "review"]);
    let review = desktop.window("loopbell: review");
    review.click("SQLite");
    camera.save("question", &review, QUESTION);

    show_the_warnings(&camera, project, &server, [&main, &review]);

    // The overlay is gone 5 seconds after a step, so its window is opened by an error, which stays.
    loopbell.ok(&["overlay", "on"]);
    server.play(project, "Warm up", &[fail("Not yet")]);
    let overlay = desktop.window("loopbell: progress");
    loopbell.ok(&["ask-first", "off"]);
    let steps = [read(SOURCE), write("src/fees.js", "export const SHIPPING = 495;\n"), say("Named.").held("overlay")];
    server.play(project, "Name the shipping fee", &steps);
    model.reached("overlay");
    camera.save_in_place("overlay", &overlay, "fees.js");
}

/// Indexes the project, and has edits of it strand a function's callers and break its syntax.
fn show_the_warnings(camera: &Camera, project: &Project, server: &Server, [main, review]: [&Window; 2]) {
    let loopbell = camera.loopbell;
    loopbell.ok(&["index", "on", "--dir", &project.directory]);
    main.click("Settings");
    main.click("Code index");
    camera.save("settings-index", main, "3 files");
    for (name, title, start, warning) in [
        ("review-callers", "Rename the total", "function sum(", "still used"),
        ("review-syntax", "Tidy the total", "function total((", "syntax error"),
    ] {
        let session = server.play(project, title, &[edit(SOURCE, "function total(", start), say("It stays.")]);
        let ask = loopbell.ask_about("cart.js");
        review.click("cart.js");
        camera.save(name, review, warning);
        loopbell.ok(&["reject", &ask.id]);
        loopbell.session_becomes(&session, "done");
    }
}

/// Adds a worktree and two more projects, with sessions that work, ask, finish and fail.
fn fill_the_day(sandbox: &Sandbox, Demo { project, loopbell, .. }: &Demo, version: Version) -> Server {
    let server = Server::start(sandbox, version);
    let [billing, handbook] = ["billing-api", "handbook"].map(|name| Project::create(sandbox, name));
    billing.write("package.json", json!({"scripts": {"build": "sleep 600"}}).to_string());
    handbook.write("returns.md", "# Returns\n");
    billing.commit();
    handbook.commit();

    let answered =
        server.play(&handbook, "Explain the returns page", &[read("returns.md"), say("It has only a title.")]);
    loopbell.session_becomes(&answered, "done");
    let failed = server.play(&handbook, "Translate the handbook", &[fail("The API key has expired.")]);
    loopbell.session_becomes(&failed, "failed");

    let plan = todos(&["Find the invoice queries", "Add paging", "Check the build", "Update the docs"], 2);
    server.play(&billing, "Page the invoice list", &[plan, subagent("Check the build", &[shell("npm run build")])]);
    loopbell.ok(&["approve", &loopbell.ask_about("npm run build").id]);

    let questions = [
        question(QUESTION, &["SQLite", "Postgres", "The browser"], false),
        question("When should a saved cart be emptied?", &["After checkout", "After 30 days"], true),
    ];
    server.play(&project.worktree("saved-carts", "save-carts"), "Save carts between visits", &[ask(&questions)]);
    loopbell.ask_about(QUESTION);
    server
}
