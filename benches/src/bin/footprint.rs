//! What it costs to leave loopbell running, beside an empty Tauri app. `--quick` takes fewer samples.

fn main() {
    #[cfg(target_os = "linux")]
    linux::run(if loopbell_benches::options::is_quick() { &linux::QUICK } else { &linux::FULL });
}

#[cfg(target_os = "linux")]
mod linux {
    use std::time::Duration;

    use loopbell_benches::apps::{App, Stage, entries, sessions};
    use loopbell_benches::figures::{Spread, millis, print_heading, verdict};
    use loopbell_benches::usage::pss_megabytes;
    use loopbell_tests::wait::wait_for;

    const HOTKEY: &str = "ctrl+alt+shift+space";

    pub struct Sizes {
        starts: usize,
        idle: Duration,
        warm_up: usize,
        openings: usize,
    }

    pub const FULL: Sizes = Sizes { starts: 15, idle: Duration::from_secs(20), warm_up: 21, openings: 201 };
    pub const QUICK: Sizes = Sizes { starts: 3, idle: Duration::from_secs(3), warm_up: 3, openings: 9 };

    struct Figures {
        watching: f64,
        daemon: f64,
        idle_percent: f64,
        warm: f64,
        closed: f64,
        /// Memory, handles and threads: once warmed up, and after all the openings.
        levels: [[f64; 3]; 2],
    }

    pub fn run(sizes: &Sizes) {
        let stage = Stage::start();
        let icon = |app| stage.run(app).icon_after;
        let (icon, empty_icon) = Spread::of_pairs((0..sizes.starts).map(|_| (icon(App::Loopbell), icon(App::Empty))));
        let [ours, empty] = [App::Loopbell, App::Empty].map(|app| measure(&stage, app, sizes));

        print_heading("What | loopbell | The empty app | Target");
        let row = |what: &str, unit: &str, ours: f64, empty: f64, more: f64| {
            println!(
                "| {what} | {ours:.1} {unit} | {empty:.1} {unit} | {more} {unit} more: {} |",
                verdict(ours <= empty + more)
            );
        };
        let watching = format!("Watching {} sessions, no window opened yet", sessions());
        row(&watching, "MiB", ours.watching, empty.watching, 20.);
        println!("| The daemon's part of that | {:.1} MiB | | 15 MiB: {} |", ours.daemon, verdict(ours.daemon <= 15.));
        row("Prompt window warm", "MiB", ours.warm, empty.warm, 35.);
        row("All windows closed again", "MiB", ours.closed, empty.closed, 35.);
        row(&format!("Start to tray icon, the median of {}", sizes.starts), "ms", icon.median, empty_icon.median, 30.);
        let (idle, empty_idle) = (ours.idle_percent, empty.idle_percent);
        println!("| Idle CPU | {idle:.3}% | {empty_idle:.3}% | No more: {} |", verdict(idle <= empty_idle));
        for (index, what) in ["MiB", "Handles", "Threads"].into_iter().enumerate() {
            let [[from, to], [empty_from, empty_to]] = [&ours, &empty].map(|app| app.levels.map(|level| level[index]));
            let (openings, met) = (sizes.openings, verdict(to <= from * 1.1));
            println!(
                "| {what}, over {openings} window openings | {from:.0} to {to:.0} | {empty_from:.0} to {empty_to:.0} | Within 10%: {met} |"
            );
        }
    }

    fn measure(stage: &Stage, app: App, sizes: &Sizes) -> Figures {
        let _running = stage.run(app);
        let idle_percent = stage.cpu_over(sizes.idle) / millis(sizes.idle) * 100.;
        let [watching, ..] = level(stage);
        let daemon = stage.sandbox.running("loopbell", &["daemon"]).into_iter().map(pss_megabytes).sum();

        open_prompt(stage, app, "Escape");
        let [warm, ..] = level(stage);
        // loopbell lets the prompt go when the hotkey is switched off, and this switches it.
        let switch_hotkey = || (app == App::Loopbell).then(|| stage.loopbell.configure(""));
        if switch_hotkey().is_none() {
            open_prompt(stage, app, "alt+F4");
        }
        wait_for("the page to end", || stage.sandbox.running("WebKitWebProcess", &[]).is_empty());
        let [closed, ..] = level(stage);
        switch_hotkey();

        let levels = [sizes.warm_up, sizes.openings].map(|openings| {
            (0..openings).for_each(|turn| open_one(stage, app, turn));
            level(stage)
        });
        Figures { watching, daemon, idle_percent, warm, closed, levels }
    }

    /// loopbell's three windows take turns. Its prompt stays warm, and every other window is made and destroyed.
    fn open_one(stage: &Stage, app: App, turn: usize) {
        let (view, title) = match (app, turn % 3) {
            (App::Loopbell, 0) => ("main", "loopbell"),
            (App::Loopbell, 1) => ("review", "loopbell: review"),
            _ => return open_prompt(stage, app, "alt+F4"),
        };
        stage.loopbell.ok(&["show", view]);
        stage.close(title, "alt+F4");
    }

    fn open_prompt(stage: &Stage, app: App, closing_keys: &str) {
        stage.desktop.press(HOTKEY);
        stage.close(app.prompt_title(), closing_keys);
    }

    /// PSS, handles and threads, over all of the app's processes.
    fn level(stage: &Stage) -> [f64; 3] {
        std::thread::sleep(Duration::from_secs(2));
        stage.comes_to_rest();
        let processes = stage.processes();
        let count = |folder| processes.iter().map(|process| entries(*process, folder).len()).sum::<usize>() as f64;
        [processes.iter().copied().map(pss_megabytes).sum(), count("fd"), count("task")]
    }
}
