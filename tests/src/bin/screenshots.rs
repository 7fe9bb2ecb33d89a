//! Plays the demo's story on a headless desktop, and saves each window as `NAME-light.png` and `NAME-dark.png`.

use std::path::Path;

use loopbell_tests::demo::{COMMAND, Demo, SOURCE, TITLE};
use loopbell_tests::desktop::Window;
use loopbell_tests::process::Finish;
use loopbell_tests::script::{ask, fail, question, read, say, shell, subagent, todos, write};
use loopbell_tests::wait::linger;
use loopbell_tests::{Desktop, Project, Sandbox, Server, Tui, Version};
use serde_json::json;

/// Rewrites the page's text, given pairs of what it shows and what it is to show. It also drops the word with
/// which the harness ends what it types.
const REWORD: &str = "
    const nodes = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (nodes.nextNode()) {
        const node = nodes.currentNode;
        for (const [old, neutral] of arguments) node.data = node.data.replaceAll(old, neutral);
        node.data = node.data.replace(/ No[0-9]+End$/, '');
    }
";
const QUESTION: &str = "Where should saved carts be kept?";

fn main() {
    let folder = std::env::args_os().nth(1).and_then(|folder| std::path::absolute(folder).ok());
    let folder = folder.expect("the folder for the screenshots, as the only argument");
    photograph(&folder, "light", "Adwaita");
    photograph(&folder, "dark", "Adwaita:dark");
}

fn photograph(folder: &Path, look: &str, theme: &str) {
    let sandbox = Sandbox::create();
    sandbox.set("GTK_THEME", theme);
    sandbox.set("npm_config_update_notifier", "false");
    let desktop = Desktop::start(&sandbox);
    let demo = Demo::stage(&sandbox, Version::Two);
    let Demo { project, loopbell, model } = &demo;
    Version::Two.unlock_features(&sandbox);
    let neutral_paths = json!([[Version::Two.program(), "~/.opencode/bin/opencode"], [sandbox.home(), "~"]]);
    let file = |name: &str| folder.join(format!("{name}-{look}.png"));
    let capture = |name: &str, window: &Window, ready: &str| {
        window.shows(ready);
        // Under the pointer a tooltip would open.
        sandbox.command("xdotool").args(["mousemove", "0", "0"]).finish().exits(0);
        linger();
        window.evaluate(REWORD, neutral_paths.clone());
        std::thread::sleep(std::time::Duration::from_millis(300));
        window.screenshot(&file(name));
        println!("{}", file(name).display());
    };
    let save = |name: &str, window: &Window, ready: &str| {
        window.raise();
        capture(name, window, ready);
    };

    let tui = Tui::open(&sandbox, project);
    tui.ready();
    loopbell.connects_to(project);
    loopbell.ok(&["show", "settings"]);
    let main = desktop.window("loopbell");
    save("settings", &main, &Version::Two.number());

    tui.send("The total is wrong when there is a coupon.");
    let edit = desktop.notifications.about("cart.js");
    main.click("Sessions");
    main.shows(TITLE);
    main.evaluate(REWORD, neutral_paths.clone());
    desktop.notifications.click(&edit);
    let review = desktop.window("loopbell: review");
    save("review-edit", &review, "discount");
    desktop.screenshot(&file("desktop"));
    review.close();
    loopbell.ok(&["approve", &loopbell.ask_about("cart.js").id]);

    let command = loopbell.ask_about(COMMAND);
    loopbell.ok(&["show", "review"]);
    let review = desktop.window("loopbell: review");
    save("review-command", &review, COMMAND);
    review.close();
    main.click("Open the chat of");
    let chat = desktop.window("loopbell: chat");
    save("chat-ask", &chat, "Always");
    loopbell.ok(&["approve", "--always", &command.id]);
    tui.shows("All 3 tests pass");
    save("chat", &chat, "All 3 tests pass");
    loopbell.ok(&["opencode", "add", "mcp", "browser", "--env", "PROFILE=test", "--", "browser-mcp", "--headless"]);
    loopbell.ok(&["opencode", "switch", "browser", "off"]);
    chat.click("Manage opencode");
    save("manage", &chat, "browser-mcp");
    chat.click("Edit browser");
    save("manage-edit", &chat, "Variables");
    chat.close();
    main.click("Read the answer");
    save("answer", &main, "All 3 tests pass");
    main.click("Grants");
    save("grants", &main, "Revoke");
    main.click("Changes");
    save("changes", &main, "discount");

    let fixed = project.text(SOURCE);
    project.write(SOURCE, fixed.replace("Math.round(goods", "Math.ceil(goods"));
    main.click("Roll back turn");
    main.click("Restore what was there");
    save("conflict", &main, "Math.ceil");
    main.click("Roll back as chosen");
    save("rollback", &main, "Undo rollback");
    main.click("Undo rollback");
    main.shows("was undone");
    main.click("Dismiss");

    desktop.select(project.text(SOURCE).split("\n\n").nth(2).unwrap_or_default());
    desktop.press("ctrl+alt+shift+space");
    let prompt = desktop.window("loopbell: prompt");
    prompt.has_the_focus();
    desktop.type_text("Make the shipping fee a named constant");
    save("prompt", &prompt, TITLE);
    prompt.close();

    main.click("Log");
    ["ERR", "PERM", "FILE", "LOOP"].into_iter().for_each(|tag| main.click(tag));
    let server = fill_the_day(&sandbox, &demo);
    save("log", &main, "npm run build");
    main.click("Sessions");
    save("sessions", &main, "Running npm run build");

    loopbell.ok(&["show", "review"]);
    let review = desktop.window("loopbell: review");
    review.click("SQLite");
    save("question", &review, QUESTION);

    // The overlay is gone 5 seconds after a step, so its window is opened by an error, which stays.
    loopbell.ok(&["overlay", "on"]);
    server.play(project, "Warm up", &[fail("Not yet")]);
    let overlay = desktop.window("loopbell: progress");
    loopbell.ok(&["ask-first", "off"]);
    let steps = [read(SOURCE), write("src/fees.js", "export const SHIPPING = 495;\n"), say("Named.").held("overlay")];
    server.play(project, "Name the shipping fee", &steps);
    model.reached("overlay");
    capture("overlay", &overlay, "fees.js");
}

/// Adds a worktree and two more projects, with sessions that work, ask, finish and fail.
fn fill_the_day(sandbox: &Sandbox, Demo { project, loopbell, .. }: &Demo) -> Server {
    let server = Server::start(sandbox, Version::Two);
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
