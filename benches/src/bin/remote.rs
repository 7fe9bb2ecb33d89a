//! What the way from another machine adds to an alert, through real OpenSSH.

fn main() {
    #[cfg(target_os = "linux")]
    linux::run(loopbell_benches::options::runs(40, 4));
}

#[cfg(target_os = "linux")]
mod linux {
    use std::collections::HashSet;
    use std::io::{BufRead, BufReader, Write};
    use std::process::Stdio;
    use std::sync::mpsc::{self, Receiver};
    use std::thread::sleep;
    use std::time::Duration;

    use loopbell_benches::figures::{Millis, Spread, now, print_heading, time};
    use loopbell_benches::{VERSIONS, texts};
    use loopbell_tests::machine::{Machine, NAME, labelled};
    use loopbell_tests::script::{self, say, shell};
    use loopbell_tests::wait::limit;
    use loopbell_tests::{Loopbell, Model, Sandbox, Version};
    use serde_json::Value;

    const DELAYS: [u64; 2] = [0, 25];
    /// What an alert may take on top of the trip.
    const SLACK: Millis = 5.0;
    /// After a quicker answer, loopbell expects the next ask to settle by itself.
    const REST: Duration = Duration::from_millis(500);

    pub fn run(turns: usize) {
        println!(
            "The same alert, from when the host's own daemon has published it until the daemon here has. The tray app \
             draws both alike. The baseline is half a line's round trip through `ssh` and `cat`, on the same relay.\n"
        );
        print_heading(
            "opencode | Delay each way | Alerts | Median | p99 | Baseline | Its median | Its p99 | Ratio | Target | Result",
        );
        VERSIONS.into_iter().for_each(|version| measure(version, turns));
    }

    fn measure(version: Version, turns: usize) {
        let (sandbox, model) = (Sandbox::create(), Model::scripted());
        let (loopbell, far) = (Loopbell::install(&sandbox), Machine::start(&sandbox, version, &model));
        let directory = labelled(&far.project("notes", &[]).directory);
        loopbell.start_daemon();
        loopbell.ok(&["host", "add", NAME]);
        loopbell.ok(&["host", "setup", NAME]);
        let (here, there) = (alerts(&loopbell), alerts(&far.loopbell));
        let next_alert = || {
            let [(id, here), (own_id, there)] =
                [&here, &there].map(|side| side.recv_timeout(limit()).expect("an alert"));
            assert_eq!(id, labelled(&own_id));
            sleep(REST);
            here - there
        };
        let mut trip = bare_trip(&sandbox);
        let mut turn = |number: usize| {
            let command = format!("echo {number:04}");
            loopbell.ok(&[
                "prompt",
                "--new",
                "--dir",
                &directory,
                &script::prompt("Tidy", &[shell(&texts::echo(&command, number)), say(&texts::message(number))]),
            ]);
            let ask = (next_alert(), trip());
            loopbell.ok(&["approve", &loopbell.ask_about(&command).id]);
            [ask, (next_alert(), trip())]
        };
        turn(0);
        for delay in DELAYS {
            far.relay.delay(Duration::from_millis(delay));
            let (ours, bare) = Spread::of_pairs((1..=turns).flat_map(&mut turn));
            let (figures, result) =
                (ours.beside("one bare trip", bare), ours.within(bare.median + SLACK, bare.p99 + SLACK));
            println!(
                "| {} | {delay} ms | {} | {figures} | within {SLACK} ms of it | {result} |",
                version.number(),
                ours.count
            );
        }
    }

    /// Each alert's id, with when a state first had it. It ends with the sandbox.
    fn alerts(loopbell: &Loopbell) -> Receiver<(String, Millis)> {
        let mut events =
            loopbell.command(&["events"]).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("loopbell");
        let (seen, alerts) = mpsc::channel();
        std::thread::spawn(move || {
            let mut known = HashSet::new();
            for line in BufReader::new(events.stdout.take().expect("a pipe")).lines().map_while(Result::ok) {
                let (at, update) = (now(), serde_json::from_str::<Value>(&line).expect("JSON"));
                for id in update["alerts"].as_array().into_iter().flatten().filter_map(|alert| alert["id"].as_str()) {
                    if known.insert(id.to_owned()) {
                        let _ = seen.send((id.to_owned(), at));
                    }
                }
            }
            events.wait()
        });
        alerts
    }

    fn bare_trip(sandbox: &Sandbox) -> impl FnMut() -> Millis {
        let mut ssh = sandbox.command("ssh");
        let mut ssh = ssh.args([NAME, "cat"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("ssh");
        let (mut input, mut output) =
            (ssh.stdin.take().expect("a pipe"), BufReader::new(ssh.stdout.take().expect("a pipe")));
        std::thread::spawn(move || ssh.wait());
        move || {
            let echo = || {
                input.write_all(b"#").expect("a link");
                output.skip_until(b'#').expect("a link");
            };
            time(echo) / 2.0
        }
    }
}
