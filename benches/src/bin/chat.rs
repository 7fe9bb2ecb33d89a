//! The chat window beside opencode's own web UI: the same sessions, in the same engine, one after the other.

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
    use std::time::{Duration, Instant};

    use loopbell_benches::apps::{App, Stage};
    use loopbell_benches::figures::{Millis, Spread, print_heading, verdict};
    use loopbell_benches::opencode::Opencode;
    use loopbell_benches::usage::pss_megabytes;
    use loopbell_benches::{VERSIONS, options, texts};
    use loopbell_tests::desktop::Window;
    use loopbell_tests::process::Signal;
    use loopbell_tests::script::count_to;
    use loopbell_tests::transcript::{import_saying, made_up, mark};
    use loopbell_tests::wait::wait_for;
    use loopbell_tests::{Model, Project, Version};
    use serde_json::{Value, json};

    /// Goes to a session, as a click on it does. Gives the time until a frame with its last message is painted, or
    /// null shortly before WebDriver would give up.
    const OPEN: &str = "return (async () => {
        const [place, last] = arguments;
        const start = performance.now();
        if (place.startsWith('/')) {
            history.pushState(null, '', place);
            dispatchEvent(new PopStateEvent('popstate'));
        } else __TAURI_INTERNALS__.invoke('show', { view: { type: 'chat', session: place } });
        for (let isThere = false; !isThere; ) {
            await new Promise(requestAnimationFrame);
            isThere = document.body.textContent.includes(last);
            if (performance.now() - start > arguments[2]) return null;
        }
        await new Promise((done) => setTimeout(done));
        return performance.now() - start;
    })()";

    /// From now on, notes each frame's time, and each key's time until the frame after it.
    const RECORD: &str = "
        const record = (window.record = { frames: [], keys: [] });
        [...document.querySelectorAll('textarea, [contenteditable=true]')].findLast((box) => box.offsetParent).focus();
        if (document.activeElement.getBoundingClientRect().top > innerHeight) throw Error('the layout is broken');
        addEventListener('keydown', ({ timeStamp }) => requestAnimationFrame(() =>
            setTimeout(() => record.keys.push(performance.now() - timeStamp))), true);
        let last = performance.now();
        requestAnimationFrame(function tick() {
            record.frames.push(performance.now() - last);
            last = performance.now();
            requestAnimationFrame(tick);
        });";
    const BASE64_URL: &str = "return btoa(arguments[0]).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')";
    /// WebKit leaves a height unresolved there, and the web UI would then draw every message in place of a screenful.
    const MEND_WEB_UI: &str = "document.head.appendChild(document.createElement('style')).textContent =
        'main [class~=\"@container\"].h-full { height: auto }'";
    const LAST_WORD: &str = r"return Number(document.body.textContent.match(/(?<=(?<![a-z])word)\d+/g)?.at(-1) ?? 0)";

    const WARM_UP: &str = "Short";
    const PAINTED: Millis = 200.0;
    const LONGEST_FRAME: Millis = 50.0;
    const OPEN_LIMIT: Millis = 20_000.0;
    /// How long after the answer's end a page may take to show all of it. In a long session, the web UI of opencode 1
    /// takes in only a few deltas a second.
    const CATCH_UP: Duration = Duration::from_secs(60);
    const KEY_GAP: usize = 100;

    #[derive(Clone, Copy)]
    struct Figures {
        painted: Spread,
        frames: Spread,
        longest_frame: Millis,
        keys: Spread,
        /// How much of the answer was shown in the end.
        words: usize,
        megabytes: f64,
    }

    struct Trial {
        opencode: Opencode,
        model: Model,
        project: Project,
        /// Where opencode and loopbell run.
        stage: Stage,
        /// Each one's id, and the start of its last message. The first only warms the window up. Those after the tabs
        /// take one side's streamed answer each, so that both sides open the same messages.
        sessions: Vec<(String, String)>,
        tabs: usize,
        words: usize,
    }

    impl Trial {
        fn prepare(version: Version, tabs: usize, messages: usize, words: usize) -> Self {
            let (stage, model) = (Stage::start(), Model::scripted());
            version.set_up(&stage.sandbox, &model);
            let project = Project::create(&stage.sandbox, "totals");
            stage.loopbell.ok(&["setup"]);
            let opencode = Opencode::start(version, &stage.sandbox, &project);
            let made = |title: &str, length: usize, first: usize| {
                let real = |place| format!("\n\n{}", texts::passage(first + place));
                let words = |place| if texts::are_real() { real(place) } else { made_up(place) };
                (import_saying(&stage.sandbox, version, &project, title, length, words), mark(title, length - 1))
            };
            let streamed = if has_web_ui() { 2 } else { 1 };
            let long = (0..tabs + streamed).map(|number| made(&format!("Long{number}"), messages, number * messages));
            let sessions = [made(WARM_UP, 4, 0)].into_iter().chain(long).collect();
            opencode.new_session();
            Self { opencode, model, project, stage, sessions, tabs, words }
        }

        fn of_loopbell(&self) -> Figures {
            let Stage { loopbell, desktop, .. } = &self.stage;
            let tray = loopbell.start_tray();
            loopbell.connects_to(&self.project);
            loopbell.ok(&["show", "chat"]);
            let figures = self.measure(&self.stage, &desktop.window("loopbell: chat"), 1, str::to_owned);
            tray.end(Signal::Term);
            figures
        }

        fn of_web_ui(&self) -> Figures {
            let (stage, opencode) = (Stage::start(), &self.opencode);
            let mut address = opencode.url.clone();
            if opencode.version == Version::Two {
                let pairing: Value = serde_json::from_str(&opencode.post("/api/pair", &json!({}))).expect("a code");
                address += &format!("/auth/connect/{}", pairing["code"].as_str().expect("a code"));
            }
            stage.sandbox.start("browser", stage.command(App::Empty).arg(address));
            let window = stage.desktop.window("empty");
            wait_for("the web UI", || !window.texts("button").is_empty());
            if opencode.version == Version::One {
                window.evaluate(MEND_WEB_UI, json!([]));
            }
            let (root, named) = opencode.pick(("", &self.project.directory), ("/server", &opencode.url));
            let named = window.evaluate(BASE64_URL, json!([named]));
            let named = named.as_str().expect("a text");
            self.measure(&stage, &window, 2, |session| format!("{root}/{named}/session/{session}"))
        }

        fn measure(&self, stage: &Stage, window: &Window, streamed: usize, place: impl Fn(&str) -> String) -> Figures {
            let memory = || {
                settle(stage);
                stage.processes().into_iter().map(pss_megabytes).sum::<f64>()
            };
            let open = |(session, last): &(String, String)| {
                settle(stage);
                window.evaluate(OPEN, json!([place(session), last, OPEN_LIMIT])).as_f64().unwrap_or_else(|| {
                    eprintln!("{} was not painted in time, and counts as {OPEN_LIMIT} ms.", place(session));
                    OPEN_LIMIT
                })
            };
            let empty = memory();
            open(&self.sessions[0]);
            let painted = Spread::of(self.sessions[1..=self.tabs].iter().map(open));
            let megabytes = memory() - empty;

            let (session, pause) = (&self.sessions[self.tabs + streamed], format!("stream {streamed}"));
            open(session);
            self.opencode.prompt(&session.0, &[count_to(self.words).paused_at(2, &pause)]);
            let shown = || serde_json::from_value::<usize>(window.evaluate(LAST_WORD, json!([]))).expect("a number");
            wait_for("the answer to begin", || shown() >= 2);
            window.raise();
            window.evaluate(RECORD, json!([]));
            self.model.release(&pause);
            // The typing lasts as long as the answer, which takes 2 ms a word.
            stage.desktop.xdotool(&[
                "type",
                "--delay",
                &(2 * KEY_GAP).to_string(),
                &"a".repeat(2 * self.words / KEY_GAP),
            ]);
            let ended = Instant::now();
            while shown() < self.words && ended.elapsed() < CATCH_UP {
                std::thread::sleep(Duration::from_millis(250));
            }
            let words = shown().min(self.words);
            let record = window.evaluate("return record", json!([]));
            let times = |name: &str| serde_json::from_value::<Vec<Millis>>(record[name].clone()).expect("times");
            let longest_frame = times("frames").into_iter().fold(f64::NAN, Millis::max);
            Figures {
                painted,
                frames: Spread::of(times("frames")),
                longest_frame,
                keys: Spread::of(times("keys")),
                words,
                megabytes,
            }
        }
    }

    /// Waits for the page to rest, but not for long: the web UI of opencode 2 never does.
    fn settle(stage: &Stage) {
        let _ = (0..10).any(|_| stage.cpu_over(Duration::from_millis(400)) < 20.0);
    }

    /// It takes minutes over each session at a larger size.
    fn has_web_ui() -> bool {
        options::size() == 1
    }

    pub fn run() {
        let (messages, words) = if options::is_quick() { (200, 1_000) } else { (2_000, 5_000) };
        let (tabs, messages) = (options::runs(5, 5), messages * options::size());
        println!("Sessions of {messages} messages, {tabs} opened once each. Then {words} deltas, at 500 a second.");
        println!("The web UI of opencode 1 runs with one CSS rule added, which mends a height.\n");
        print_heading("What | opencode | Median | p99 | Baseline | Its median | Its p99 | Ratio | Target | Result");
        for version in VERSIONS.into_iter().rev() {
            let trial = Trial::prepare(version, tabs, messages, words);
            let (ours, theirs) = (trial.of_loopbell(), has_web_ui().then(|| trial.of_web_ui()));
            let row = |what: &str, cells: String, target: &str, met: bool| {
                println!("| {what} | {} | {cells} | {target} | {} |", version.number(), verdict(met));
            };
            let spreads = |figure: fn(Figures) -> Spread| match theirs {
                Some(theirs) => figure(ours).beside("web UI", figure(theirs)),
                None => format!("{} | | | |", figure(ours).cells()),
            };
            let single = |figure: fn(Figures) -> f64, unit: &str| match (figure(ours), theirs.map(figure)) {
                (ours, Some(theirs)) => {
                    format!("{ours:.0} {unit} | | web UI | {theirs:.0} {unit} | | {:.2}x", ours / theirs)
                }
                (ours, None) => format!("{ours:.0} {unit} | | | | |"),
            };
            let is_half = |figure: fn(Figures) -> f64| theirs.is_none_or(|theirs| figure(ours) <= figure(theirs) / 2.0);
            let is_quick = ours.painted.median <= PAINTED && is_half(|side| side.painted.median);
            row("Last page painted", spreads(|side| side.painted), "200 ms, and 0.5x", is_quick);
            row("A frame while it streams", spreads(|side| side.frames), "p99 50 ms", ours.frames.p99 <= LONGEST_FRAME);
            let longest = single(|side| side.longest_frame, "ms");
            row("The longest frame", longest, "50 ms", ours.longest_frame <= LONGEST_FRAME);
            row("A key, painted meanwhile", spreads(|side| side.keys), "p99 50 ms", ours.keys.p99 <= LONGEST_FRAME);
            let shown = single(|side| side.words as f64, "deltas");
            row("Shown within a minute of the answer's end", shown, "All", ours.words == words);
            let memory = single(|side| side.megabytes, "MB");
            let result = if theirs.is_some() { verdict(is_half(|side| side.megabytes)) } else { "no baseline" };
            println!("| PSS with those tabs, above none | {} | {memory} | 0.5x | {result} |", version.number());
        }
    }
}
