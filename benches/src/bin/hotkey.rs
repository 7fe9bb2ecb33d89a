//! From the hotkey to the first typed character in the box, beside an empty Tauri app. `--quick` takes fewer samples.

fn main() {
    #[cfg(target_os = "linux")]
    linux::run(if std::env::args().any(|option| option == "--quick") { 3 } else { 12 });
}

#[cfg(target_os = "linux")]
mod linux {
    use std::error::Error;
    use std::thread::sleep;
    use std::time::{Duration, Instant};

    use loopbell_benches::apps::{App, Stage};
    use loopbell_benches::figures::{Millis, Spread, millis, print_heading, verdict};
    use loopbell_tests::wait::limit;
    use x11rb::connection::Connection;
    use x11rb::protocol::xproto::{ConnectionExt, KEY_PRESS_EVENT, KEY_RELEASE_EVENT, Keycode};
    use x11rb::protocol::xtest::ConnectionExt as _;
    use x11rb::rust_connection::RustConnection;
    use x11rb::{CURRENT_TIME, NONE};

    /// Xvfb's keycodes for Ctrl+Alt+Shift+Space, and for x, Ctrl+A and Ctrl+X.
    const HOTKEY: &[Keycode] = &[37, 64, 50, 65];
    const TYPE_AND_CUT: [&[Keycode]; 3] = [&[53], &[37, 38], &[37, 53]];
    const TYPING_INTERVAL: Duration = Duration::from_millis(8);
    const LINE: &str = "let total = prices.iter().sum::<u64>();\n";
    /// Warm presses for each start of an app.
    const PRESSES: usize = 3;

    pub fn run(starts: usize) {
        println!(
            "Straight after the hotkey, a character is typed and cut. The empty app loses early keys, so there this is \
             repeated every {} ms. The clock stops when the clipboard changes hands, which shows that the character \
             was in the box. Cold is the first window of a process.\n",
            TYPING_INTERVAL.as_millis()
        );
        let stage = Stage::start();
        let display = stage
            .sandbox
            .command("true")
            .get_envs()
            .find(|(name, _)| *name == "DISPLAY")
            .and_then(|(_, value)| Some(value?.to_str()?.to_owned()));
        let (x11, _) = x11rb::connect(display.as_deref()).expect("the headless display");
        let sample = |app: App, selection: &str| {
            stage.desktop.select(selection);
            let took = first_character(&x11, app == App::Empty).expect("a working display");
            stage.close(app.prompt_title(), "Escape");
            stage.comes_to_rest();
            took
        };

        let megabyte = LINE.repeat((1 << 20) / LINE.len());
        let [mut cold, mut empty_cold, mut warm, mut empty_warm, mut huge, mut bare] = [const { Vec::new() }; 6];
        for _ in 0..starts {
            let running = stage.run(App::Empty);
            empty_cold.push(sample(App::Empty, LINE));
            empty_warm.extend((0..PRESSES).map(|_| sample(App::Empty, LINE)));
            drop(running);
            let _running = stage.run(App::Loopbell);
            cold.push(sample(App::Loopbell, LINE));
            for _ in 0..PRESSES {
                warm.push(sample(App::Loopbell, LINE));
                huge.push(sample(App::Loopbell, &megabyte));
                bare.push(sample(App::Loopbell, ""));
            }
        }
        print_heading("What | Runs | Median | p99 | Baseline | Its median | Its p99 | Ratio | Target");
        print_row("Warm, with a selection", warm, "An empty window shown again", empty_warm, "Within 10 ms", |it| {
            it + 10.
        });
        print_row("Cold, with a selection", cold, "An empty new window", empty_cold, "Within 20%", |it| it * 1.2);
        print_row("Warm, with 1 MB selected", huge, "Nothing selected", bare, "Within 10 ms", |it| it + 10.);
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

    fn first_character(x11: &RustConnection, repeats: bool) -> Result<Millis, Box<dyn Error>> {
        let clipboard = x11.intern_atom(false, b"CLIPBOARD")?.reply()?.atom;
        x11.set_selection_owner(NONE, clipboard, CURRENT_TIME)?.check()?;
        let since = Instant::now();
        press(x11, HOTKEY)?;
        let mut rounds = 0;
        while x11.get_selection_owner(clipboard)?.reply()?.owner == NONE {
            assert!(since.elapsed() < limit(), "no character reached the box");
            if rounds == 0 || repeats && since.elapsed() >= TYPING_INTERVAL * rounds {
                rounds = since.elapsed().div_duration_f64(TYPING_INTERVAL) as u32 + 1;
                TYPE_AND_CUT.into_iter().try_for_each(|chord| press(x11, chord))?;
            }
            sleep(Duration::from_micros(500));
        }
        Ok(millis(since.elapsed()))
    }

    fn press(x11: &RustConnection, chord: &[Keycode]) -> Result<(), Box<dyn Error>> {
        let down = chord.iter().map(|key| (KEY_PRESS_EVENT, *key));
        for (event, key) in down.chain(chord.iter().rev().map(|key| (KEY_RELEASE_EVENT, *key))) {
            x11.xtest_fake_input(event, key, CURRENT_TIME, NONE, 0, 0, 0)?;
        }
        Ok(x11.flush()?)
    }
}
