//! A million events and over a thousand asks through one daemon, and what it does when idle. `--quick` sends fewer.

fn main() {
    #[cfg(target_os = "linux")]
    linux::run(if loopbell_benches::options::is_quick() { (20_000, 100) } else { (1_000_000, 1_000) });
}

#[cfg(target_os = "linux")]
mod linux {
    use std::thread::sleep;
    use std::time::Duration;

    use loopbell_benches::VERSIONS;
    use loopbell_benches::figures::{now, print_heading, verdict};
    use loopbell_benches::replay::comes_to_rest;
    use loopbell_benches::replay::recording::Recording;
    use loopbell_benches::replay::schedule::Line;
    use loopbell_benches::replay::server::{Server, Stream};
    use loopbell_benches::usage::pss_megabytes;
    use loopbell_tests::process::{Process, read_text};
    use loopbell_tests::sandbox::write_file;
    use loopbell_tests::{Loopbell, Project, Sandbox};

    const SESSIONS: usize = 200;
    const AT_ONCE: usize = 25;
    /// Longer than an idle worker thread lives.
    const REST: Duration = Duration::from_secs(12);
    const IDLE: Duration = Duration::from_secs(20);

    pub fn run((events, asks): (usize, usize)) {
        println!(
            "A turn of real opencode, repeated with fresh ids in {SESSIONS} sessions, {AT_ONCE} at a time, with \
             `loopbell events` attached. The warm-up is a fifth as long again. Wake-ups are the context switches of \
             all the daemon's threads in {} idle seconds at the end.\n",
            IDLE.as_secs()
        );
        print_heading(
            "opencode | Events | Asks | PSS warm, then after | Handles | Threads | Within 10% | Idle wake-ups",
        );
        VERSIONS.into_iter().for_each(|version| soak(&Recording::make(version), events, asks));
    }

    fn soak(recording: &Recording, events: usize, asks: usize) {
        let sandbox = Sandbox::create();
        let loopbell = Loopbell::install(&sandbox);
        let directories = ["shop", "notes"].map(|name| Project::create(&sandbox, name).directory);
        let server = Server::start(recording.version, recording.descriptions(SESSIONS, &directories));
        write_file(
            &sandbox.config("loopbell/settings.toml"),
            format!("[[opencode.servers]]\nurl = {:?}\n", server.url),
        );
        let daemon = loopbell.start_daemon();
        sandbox.start("watcher", sandbox.command("sh").args(["-c", "exec loopbell events >/dev/null"]));
        let mut player =
            Player { recording, directories: &directories, loopbell: &loopbell, stream: server.subscriber(), round: 0 };

        player.play(events / 5, SESSIONS);
        let warm = player.levels(daemon);
        let (events, asks) = player.play(events, asks);
        let after = player.levels(daemon);
        loopbell.configure("");
        sleep(REST);
        let before = context_switches(daemon);
        sleep(IDLE);
        let wakeups = context_switches(daemon).abs_diff(before);

        let flat = verdict(warm.iter().zip(after).all(|(warm, after)| after <= warm * 1.1));
        let [pss, handles, threads] = [0, 1, 2].map(|index| (warm[index], after[index]));
        println!(
            "| {} | {events} | {asks} | {:.1}, {:.1} MB | {}, {} | {}, {} | {flat} | {wakeups}: {} |",
            recording.version.number(),
            pss.0,
            pss.1,
            handles.0,
            handles.1,
            threads.0,
            threads.1,
            verdict(wakeups == 0)
        );
    }

    struct Player<'a> {
        recording: &'a Recording,
        directories: &'a [String],
        loopbell: &'a Loopbell,
        stream: Stream,
        round: usize,
    }

    impl Player<'_> {
        /// Plays whole turns until it has sent at least this many events and asks, and gives both counts.
        fn play(&mut self, least_events: usize, least_asks: usize) -> (usize, usize) {
            let Self { recording, directories, loopbell, stream, round } = self;
            let is_wanted = |kind: &str| stream.types.is_empty() || stream.types.iter().any(|wanted| wanted == kind);
            let turn: Vec<_> = recording.turn.iter().filter(|event| is_wanted(event.kind())).collect();
            let reply = turn.iter().position(|event| event.kind() == "permission.replied").expect("an answered ask");
            let (mut events, mut asks) = (0, 0);
            while events < least_events || asks < least_asks {
                let sessions = (0..AT_ONCE).map(|number| (*round * AT_ONCE + number) % SESSIONS);
                let copies: Vec<_> =
                    sessions.map(|session| recording.copy(session, *round, now(), directories)).collect();
                for (part, open_asks) in [(&turn[..reply], AT_ONCE), (&turn[reply..], 0)] {
                    let rendered = part.iter().flat_map(|event| copies.iter().map(|copy| copy.render(&event.json)));
                    stream.play(&rendered.map(|json| Line { at: 0.0, json, alert: None }).collect::<Vec<_>>());
                    loopbell.status_when("the asks to come or go", |status| status.asks.len() == open_asks);
                }
                (events, asks, *round) = (events + turn.len() * AT_ONCE, asks + AT_ONCE, *round + 1);
            }
            (events, asks)
        }

        /// Memory, handles and threads, once the daemon is at rest.
        fn levels(&mut self, daemon: Process) -> [f64; 3] {
            comes_to_rest(daemon);
            sleep(REST);
            // A silent stream would be taken for a broken one.
            self.stream.play(&[Line { at: 0.0, json: "{}".to_owned(), alert: None }]);
            [pss_megabytes(daemon), entries(daemon, "fd").count() as f64, entries(daemon, "task").count() as f64]
        }
    }

    fn entries(process: Process, folder: &str) -> impl Iterator<Item = std::path::PathBuf> {
        let entries = std::fs::read_dir(format!("/proc/{}/{folder}", process.0)).expect("a process that still runs");
        entries.flatten().map(|entry| entry.path())
    }

    fn context_switches(process: Process) -> u64 {
        let statuses: String = entries(process, "task").map(|thread| read_text(thread.join("status"))).collect();
        statuses.lines().filter_map(|line| line.split_once("ctxt_switches:")?.1.trim().parse::<u64>().ok()).sum()
    }
}
