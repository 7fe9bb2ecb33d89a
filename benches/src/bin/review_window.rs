//! How soon the review window paints a large diff and how it scrolls, in the real webview with real opencode.

#[cfg(target_os = "linux")]
fn main() {
    linux::run();
}

#[cfg(not(target_os = "linux"))]
fn main() -> Result<(), &'static str> {
    Err("the benchmarks run on Linux only")
}

#[cfg(target_os = "linux")]
mod linux {
    use loopbell_benches::figures::{Millis, Spread, print_heading, verdict};
    use loopbell_benches::{options, texts};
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
    /// The word that the agent replaces.
    const MARK: &str = "_points_";
    const LONGEST_FRAME: Millis = 50.0;

    struct Case {
        file: String,
        what: String,
        step: Step,
        target: Millis,
        scrolls: bool,
    }

    fn replace_marks(file: &str) -> Step {
        call("edit", json!({"path": file, "oldString": MARK, "newString": texts::addition(1), "replaceAll": true}))
    }

    /// Writes their files. Only the first grows with `--size`, since the others are near the largest that is drawn.
    fn cases(project: &Project) -> Vec<Case> {
        let case = |name: &str, text: String, what: &str, target| {
            let file = format!("{name}.{}", texts::language());
            project.write(&file, text);
            Case { step: replace_marks(&file), file, what: what.to_owned(), target, scrolls: false }
        };
        let marked = |lines, hunks| texts::edited(&texts::source(lines), hunks, MARK);
        let (lines, hunks) = (20_000 * options::size(), 200 * options::size());
        let target = if options::size() == 1 { 150.0 } else { 1_000.0 };
        let long = case("long", marked(lines, hunks), &format!("{lines} lines, {hunks} hunks"), target);
        let mut cases = vec![Case { scrolls: true, ..long }];
        if options::size() == 1 {
            let emptied = case("emptied", texts::source(200_000), "200000 lines, all removed", 1_000.0);
            let line = texts::source(200_000).replace(['\r', '\n'], " ");
            let half = &line[..line.floor_char_boundary(2_500_000)];
            cases.extend([
                case("longer", marked(200_000, 200), "200000 lines, 200 hunks", 1_000.0),
                Case { step: write(&emptied.file, ""), scrolls: true, ..emptied },
                case("wide", format!("{half}{MARK}{half}\n"), "One 5 MB line", 1_000.0),
            ]);
        }
        cases
    }

    fn measure(window: &Window, script: &str, arguments: serde_json::Value) -> Vec<Millis> {
        serde_json::from_value(window.evaluate(script, arguments)).expect("times")
    }

    pub fn run() {
        let (runs, frames) = (options::runs(15, 3), 20 * options::runs(15, 3));
        let sandbox = Sandbox::create();
        let model = Model::scripted();
        Version::Two.set_up(&sandbox, &model);
        let (loopbell, desktop) = (Loopbell::install(&sandbox), Desktop::start(&sandbox));
        let project = Project::create(&sandbox, "sizes");
        project.write("opencode.json", json!({"permission": {"edit": "ask"}}).to_string());
        project.write(SMALL, format!("scale({MARK});\n"));
        let cases = cases(&project);
        loopbell.start_daemon();
        loopbell.ok(&["setup"]);
        loopbell.start_tray();
        let server = Server::start(&sandbox, Version::Two);
        let steps = cases.iter().map(|case| (case.file.as_str(), case.step.clone()));
        for (file, step) in [(SMALL, replace_marks(SMALL))].into_iter().chain(steps) {
            server.play(&project, file, &[step]);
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
        for Case { file, what, target, .. } in &cases {
            let open = |file: &str| measure(&window, OPEN, json!([file]));
            let pairs: Vec<_> = (0..=runs).map(|_| [open(file), open(SMALL)]).skip(1).collect();
            let spread = |side: usize, figure: usize| Spread::of(pairs.iter().map(|pair| pair[side][figure]));
            let (painted, armed, pause) = (spread(0, 0), spread(0, 1).median, spread(0, 2).median);
            let (figures, result) = (painted.beside("one line", spread(1, 0)), verdict(painted.median <= *target));
            println!("| {what}, painted | {figures} | {armed:.0} ms | {pause:.0} ms | {target} ms | {result} |");
        }
        for Case { file, what, .. } in cases.iter().filter(|case| case.scrolls) {
            measure(&window, OPEN, json!([file]));
            let [ours, plain] = [false, true].map(|plain| Spread::of(measure(&window, SCROLL, json!([frames, plain]))));
            let (figures, result) = (ours.beside("plain text", plain), verdict(ours.p99 <= LONGEST_FRAME));
            println!("| {what}, a frame of scrolling | {figures} | | | p99 {LONGEST_FRAME} ms | {result} |");
        }
    }
}
