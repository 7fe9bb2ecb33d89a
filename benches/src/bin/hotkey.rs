//! From the hotkey to the first typed character in the box, beside an empty Tauri app. `--quick` takes fewer samples.

fn main() {
    #[cfg(target_os = "linux")]
    linux::run(loopbell_benches::options::runs(12, 3));
}

#[cfg(target_os = "linux")]
mod linux {
    use std::thread::sleep;
    use std::time::{Duration, Instant};

    use loopbell_benches::apps::{App, Stage};
    use loopbell_benches::figures::{Millis, Spread, now, print_heading, time, verdict};
    use loopbell_benches::texts;
    use loopbell_tests::wait::{limit, wait_some};
    use serde_json::json;
    use x11rb::connection::Connection;
    use x11rb::protocol::xproto::{ConnectionExt, KEY_PRESS_EVENT, KEY_RELEASE_EVENT, Keycode};
    use x11rb::protocol::xtest::ConnectionExt as _;
    use x11rb::rust_connection::RustConnection;
    use x11rb::{CURRENT_TIME, NONE};

    /// Xvfb's keycodes for Ctrl+Alt+Shift+Space, x, and Ctrl+A then Ctrl+X.
    const HOTKEY: &[Keycode] = &[37, 64, 50, 65];
    const X: &[Keycode] = &[53];
    const CUT: [&[Keycode]; 2] = [&[37, 38], &[37, 53]];
    const TYPING_INTERVAL: Duration = Duration::from_millis(8);
    /// How long a warm window is left undisturbed.
    const TYPING_SPAN: Duration = Duration::from_millis(500);
    const DISPLAY: &str = "a working display";
    const NOTE_INPUT: &str = "window.typedAt = null; \
        addEventListener('input', () => (window.typedAt = Date.now()), { once: true, capture: true })";

    pub fn run(starts: usize) {
        println!(
            "A character is typed straight after the hotkey. The empty app loses early keys, so there it is typed \
             every {} ms. A warm page notes when it arrives. A cold one, the first window of a process, cannot be \
             prepared: there the character is also cut, and the clock stops when the clipboard changes hands.\n",
            TYPING_INTERVAL.as_millis()
        );
        let (few_lines, mut megabyte) = (texts::source(3), texts::source(100_000));
        megabyte.truncate(megabyte.floor_char_boundary(1 << 20));
        let [empty] = warm(App::Empty, [&few_lines], starts * 3);
        let [line, huge, bare] = warm(App::Loopbell, [&few_lines, &megabyte, ""], starts * 3);
        let stage = Stage::start();
        let (cold, empty_cold) = (0..starts).map(|_| (cold(&stage, App::Loopbell), cold(&stage, App::Empty))).unzip();

        print_heading("What | Runs | Median | p99 | Baseline | Its median | Its p99 | Ratio | Target");
        print_row("Warm, with a selection", line, "An empty window shown again", empty, "Within 10 ms", |it| it + 10.);
        print_row("Cold, with a selection", cold, "An empty new window", empty_cold, "Within 20%", |it| it * 1.2);
        print_row("Warm, with 1 MB selected", huge, "Nothing selected", bare, "Within 10 ms", |it| it + 10.);
    }

    /// The times for each selection. A desktop's WebDriver serves one process, so each app gets its own.
    fn warm<const N: usize>(app: App, selections: [&str; N], presses: usize) -> [Vec<Millis>; N] {
        let stage = Stage::start();
        let (_running, x11) = (stage.run_driven(app), connect(&stage));
        press(&x11, HOTKEY);
        let window = stage.desktop.window(app.prompt_title());
        let mut times = [const { Vec::new() }; N];
        for (index, selection) in (0..presses).flat_map(|_| selections.iter().enumerate()) {
            stage.close(app.prompt_title(), "Escape");
            stage.desktop.select(selection);
            window.evaluate(NOTE_INPUT, json!([]));
            stage.comes_to_rest();
            let pressed_at = now();
            open_and_type(&x11, app, &[X], |elapsed| elapsed > TYPING_SPAN);
            let typed_at = wait_some("a character", || window.evaluate("return window.typedAt", json!([])).as_f64());
            times[index].push(typed_at - pressed_at);
            CUT.into_iter().for_each(|chord| press(&x11, chord));
        }
        times
    }

    fn cold(stage: &Stage, app: App) -> Millis {
        let (_running, x11) = (stage.run(app), connect(stage));
        stage.desktop.select(&texts::source(3));
        let clipboard = x11.intern_atom(false, b"CLIPBOARD").expect(DISPLAY).reply().expect(DISPLAY).atom;
        x11.set_selection_owner(NONE, clipboard, CURRENT_TIME).expect(DISPLAY);
        let was_cut = |_| x11.get_selection_owner(clipboard).expect(DISPLAY).reply().expect(DISPLAY).owner != NONE;
        let took = time(|| open_and_type(&x11, app, &[X, CUT[0], CUT[1]], was_cut));
        stage.close(app.prompt_title(), "Escape");
        took
    }

    fn print_row(
        what: &str,
        ours: Vec<Millis>,
        baseline: &str,
        theirs: Vec<Millis>,
        target: &str,
        most: fn(Millis) -> Millis,
    ) {
        let (ours, theirs) = (Spread::of(ours), Spread::of(theirs));
        let met = verdict(ours.median <= most(theirs.median));
        println!("| {what} | {} | {} | {target}: {met} |", ours.count, ours.beside(baseline, theirs));
    }

    fn connect(stage: &Stage) -> RustConnection {
        x11rb::connect(Some(&stage.desktop.display)).expect(DISPLAY).0
    }

    fn open_and_type(x11: &RustConnection, app: App, chords: &[&[Keycode]], is_over: impl Fn(Duration) -> bool) {
        let (since, mut next) = (Instant::now(), Duration::ZERO);
        press(x11, HOTKEY);
        while !is_over(since.elapsed()) {
            assert!(since.elapsed() < limit(), "no character reached the box");
            if since.elapsed() >= next {
                next = if app == App::Empty { since.elapsed() + TYPING_INTERVAL } else { Duration::MAX };
                chords.iter().for_each(|chord| press(x11, chord));
            }
            sleep(Duration::from_millis(1));
        }
    }

    fn press(x11: &RustConnection, chord: &[Keycode]) {
        let down = chord.iter().map(|key| (KEY_PRESS_EVENT, *key));
        for (event, key) in down.chain(chord.iter().rev().map(|key| (KEY_RELEASE_EVENT, *key))) {
            x11.xtest_fake_input(event, key, CURRENT_TIME, NONE, 0, 0, 0).expect(DISPLAY);
        }
        x11.flush().expect(DISPLAY);
    }
}
