//! How soon the review window paints a large diff and how it scrolls, in the real webview with real opencode.

#[cfg(target_os = "linux")]
fn main() {
    linux::run(std::env::args().any(|option| option == "--quick"));
}

#[cfg(not(target_os = "linux"))]
fn main() -> Result<(), &'static str> {
    Err("the benchmarks run on Linux only")
}

#[cfg(target_os = "linux")]
mod linux {
    use loopbell_benches::figures::{Millis, Spread, print_heading, verdict};
    use loopbell_tests::desktop::Window;
    use loopbell_tests::script::{Step, call, write};
    use loopbell_tests::{Desktop, Loopbell, Model, Project, Sandbox, Server, Version};
    use serde_json::json;

    /// Clicks an ask in the queue. Gives the time until a frame with its lines is painted, the time until Reject
    /// takes a click, and the longest time for which the page answered nothing.
    const OPEN: &str = "return (async () => {
        const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
        const holding = (selector, text) => [...document.querySelectorAll(selector)].find((e) => e.textContent.includes(text));
        const start = performance.now();
        let [last, longest, painted, armed] = [start, 0];
        holding('aside button', arguments[0]).click();
        while (!painted || !armed) {
            await frame();
            const now = performance.now();
            [longest, last] = [Math.max(longest, now - last), now];
            if (holding('main h3', arguments[0]) && document.querySelector('[role=deletion]')) painted ??= now - start;
            if (!holding('footer button', 'Reject').disabled) armed ??= now - start;
        }
        return [painted, armed, longest];
    })()";

    /// Scrolls the diff, or else plain text of the same length, by two lines a frame. Gives each frame's time.
    const SCROLL: &str = "return (async () => {
        const [frames, plain] = arguments;
        let scroller = document.querySelector('.diff');
        if (plain) {
            const { x, y, width, height } = scroller.getBoundingClientRect();
            scroller = document.body.appendChild(document.createElement('pre'));
            scroller.textContent = 'export const size1000 = scale(1000, \"px\");\\n'.repeat(2000);
            scroller.style = `position: fixed; z-index: 9; overflow: auto; background: var(--bg);
                left: ${x}px; top: ${y}px; width: ${width}px; height: ${height}px`;
        }
        const times = [];
        for (let last; times.length < frames; scroller.scrollTop += 40) {
            await new Promise(requestAnimationFrame);
            const now = performance.now();
            if (last) times.push(now - last);
            last = now;
        }
        if (plain) scroller.remove();
        return times;
    })()";

    const SMALL: &str = "small.js";
    const LONG: &str = "long.js";
    const EMPTIED: &str = "emptied.js";
    const CASES: [(&str, &str, Millis); 4] = [
        (LONG, "20,000 lines, 200 hunks", 150.0),
        ("longer.js", "200,000 lines, 200 hunks", 1_000.0),
        (EMPTIED, "200,000 lines, all removed", 1_000.0),
        ("wide.js", "One 5 MB line", 1_000.0),
    ];
    const LONGEST_FRAME: Millis = 50.0;

    /// A source file in which `changed` of the lines hold the word that the agent replaces.
    fn source(lines: usize, changed: usize) -> String {
        let unit = |line: usize| if line.is_multiple_of(lines / changed) { "points" } else { "px" };
        (0..lines).map(|line| format!("export const size{line} = scale({line}, \"{}\");\n", unit(line))).collect()
    }

    fn step_for(file: &str) -> Step {
        if file == EMPTIED {
            return write(file, "");
        }
        call("edit", json!({"path": file, "oldString": "points", "newString": "rem", "replaceAll": true}))
    }

    fn measure(window: &Window, script: &str, arguments: serde_json::Value) -> Vec<Millis> {
        serde_json::from_value(window.evaluate(script, arguments)).expect("times")
    }

    pub fn run(quick: bool) {
        let (runs, frames) = if quick { (3, 60) } else { (15, 300) };
        let sandbox = Sandbox::create();
        let model = Model::scripted();
        Version::Two.set_up(&sandbox, &model);
        let (loopbell, desktop) = (Loopbell::install(&sandbox), Desktop::start(&sandbox));
        let project = Project::create(&sandbox, "sizes");
        project.write("opencode.json", json!({"permission": {"edit": "ask"}}).to_string());
        project.write(SMALL, source(1, 1));
        project.write(LONG, source(20_000, 200));
        project.write("longer.js", source(200_000, 200));
        project.write(EMPTIED, source(200_000, 1));
        project.write("wide.js", format!("{half}points();{half}\n", half = "f(a);".repeat(500_000)));
        loopbell.start_daemon();
        loopbell.ok(&["setup"]);
        loopbell.start_tray();
        let server = Server::start(&sandbox, Version::Two);
        for file in [SMALL].into_iter().chain(CASES.map(|(file, ..)| file)) {
            server.play(&project, file, &[step_for(file)]);
            loopbell.ask_about(file);
        }
        desktop.notifications.dismiss_all();
        loopbell.ok(&["show", "review"]);
        let window = desktop.window("loopbell: review");
        window.shows("scale");

        println!("From a click in the queue of a warm window. Reject ignores the first 400 ms on purpose.\n");
        print_heading(
            "What | Median | p99 | Baseline | Its median | Its p99 | Ratio | Reject ready | Longest pause | Target | Result",
        );
        for (file, what, target) in CASES {
            let open = |file| measure(&window, OPEN, json!([file]));
            let pairs: Vec<_> = (0..=runs).map(|_| [open(file), open(SMALL)]).skip(1).collect();
            let spread = |side: usize, figure: usize| Spread::of(pairs.iter().map(|pair| pair[side][figure]));
            let (painted, armed, pause) = (spread(0, 0), spread(0, 1).median, spread(0, 2).median);
            let (figures, result) = (painted.beside("one line", spread(1, 0)), verdict(painted.median <= target));
            println!("| {what}, painted | {figures} | {armed:.0} ms | {pause:.0} ms | {target} ms | {result} |");
        }
        for (file, what, _) in CASES.into_iter().filter(|(file, ..)| [LONG, EMPTIED].contains(file)) {
            measure(&window, OPEN, json!([file]));
            let [ours, plain] = [false, true].map(|plain| Spread::of(measure(&window, SCROLL, json!([frames, plain]))));
            let (figures, result) = (ours.beside("plain text", plain), verdict(ours.p99 <= LONGEST_FRAME));
            println!("| {what}, a frame of scrolling | {figures} | | | p99 {LONGEST_FRAME} ms | {result} |");
        }
    }
}
