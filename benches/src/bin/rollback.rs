//! Recording an edit, the diff of a large one, and rolling back a turn. `--quick` takes fewer samples.

fn main() {
    #[cfg(target_os = "linux")]
    linux::run(if std::env::args().any(|option| option == "--quick") { 3 } else { 20 });
}

#[cfg(target_os = "linux")]
mod linux {
    use std::time::Duration;

    use loopbell_benches::VERSIONS;
    use loopbell_benches::figures::{Spread, print_heading, time, time_process, verdict};
    use loopbell_benches::opencode::{Event, Opencode, body_of};
    use loopbell_benches::plugin::Plugin;
    use loopbell_tests::script::{say, together, write};
    use loopbell_tests::wait::wait_on;
    use loopbell_tests::{Loopbell, Model, Project, Sandbox, Version};
    use reqwest::Method;
    use serde_json::{Value, json};

    const TURN_FILES: usize = 100;
    /// Long enough for opencode to take in the news of the last rollback.
    const REST: Duration = Duration::from_millis(300);

    pub fn run(runs: usize) {
        print_heading("What | Runs | Median | p99 | Baseline | Its median | Its p99 | Ratio | Target");
        let sandbox = Sandbox::create();
        let (loopbell, project) = (Loopbell::install(&sandbox), Project::create(&sandbox, "notes"));
        loopbell.start_daemon();
        let mut plugin = Plugin::connect(&sandbox, &project, 1);
        loopbell.status_when("the session", |status| !status.sessions.is_empty());
        record(&loopbell, &project, &mut plugin, runs * 10);
        diff(&sandbox, &loopbell, &project, &mut plugin, runs * 5);
        VERSIONS.into_iter().for_each(|version| roll_back_a_turn(version, runs));
    }

    fn print_row(
        what: &str,
        baseline: &str,
        (ours, theirs): (Spread, Spread),
        target: &str,
        met: fn(f64, f64) -> bool,
    ) {
        let verdict = verdict(met(ours.median, theirs.median));
        println!("| {what} | {} | {} | {target}: {verdict} |", ours.count, ours.beside(baseline, theirs));
    }

    /// Distinct lines of code, of which every `every`th carries `mark`.
    fn source(lines: usize, every: usize, mark: &str) -> String {
        let line =
            |n| format!("    let value_{n} = compute({n}, &context){};\n", if n % every == 0 { mark } else { "" });
        (1..=lines).map(line).collect()
    }

    fn record(loopbell: &Loopbell, project: &Project, plugin: &mut Plugin, runs: usize) {
        let mut idle = Plugin::to_nothing(project);
        let times = Spread::of_pairs((0..runs).map(|run| {
            let text = source(500, 100, &format!(" + {run}"));
            (time(|| plugin.write(project, "recorded.rs", &text)), time(|| idle.write(project, "other.rs", &text)))
        }));
        wait_on("each edit to be recorded", || loopbell.changes(&[]).len(), |recorded| *recorded == runs);
        let what = "A write of 500 lines between both hooks";
        print_row(what, "hooks that do nothing", times, "2 ms more", |ours, theirs| ours - theirs <= 2.0);
    }

    fn diff(sandbox: &Sandbox, loopbell: &Loopbell, project: &Project, plugin: &mut Plugin, runs: usize) {
        ["old.rs", "large.rs"].into_iter().for_each(|file| project.write(file, source(20_000, 100, "")));
        plugin.write(project, "large.rs", &source(20_000, 100, " + 1"));
        let id = loopbell.change_of(project, "large.rs").id;
        assert_eq!(loopbell.ok(&["diff", &id]).matches("\n@@ ").count(), 200);
        let (mut ours, mut git) = (loopbell.command(&["diff", &id]), sandbox.command("git"));
        git.args(["diff", "--no-index", "old.rs", "large.rs"]).current_dir(&project.directory);
        let times = Spread::of_pairs((0..runs).map(|_| (time_process(&mut ours, 0), time_process(&mut git, 1))));
        let what = "`loopbell diff` of 20,000 lines with 200 hunks, as a whole process";
        print_row(what, "`git diff --no-index`", times, "no slower", |ours, theirs| ours <= theirs);
    }

    fn roll_back_a_turn(version: Version, runs: usize) {
        let (sandbox, model) = (Sandbox::create(), Model::scripted());
        version.set_up(&sandbox, &model);
        let (loopbell, project) = (Loopbell::install(&sandbox), Project::create(&sandbox, "shop"));
        let name = |file: usize| format!("src/part_{}/file_{file}.rs", file % 10);
        let text = |file: usize, mark: &str| format!("// {file}\n{}", source(40, 10, mark));
        let all_hold = |mark: &str| assert!((0..TURN_FILES).all(|file| project.text(&name(file)) == text(file, mark)));
        (0..TURN_FILES).for_each(|file| project.write(&name(file), text(file, "")));
        project.commit();
        loopbell.start_daemon();
        loopbell.ok(&["setup"]);
        let opencode = Opencode::start(version, &sandbox, &project);
        let (mut events, session) = (opencode.subscribe(None), opencode.new_session());
        // opencode 2 loads its plugins with a project's first turn.
        opencode.prompt(&opencode.new_session(), &[say("Ready.")]);
        events.until(Event::ends_loop);
        loopbell.connects_to(&project);
        let writes = together((0..TURN_FILES).map(|file| write(&name(file), &text(file, " + 1"))));
        opencode.prompt(&session, &[writes, say("Done.")]);
        events.until(Event::ends_loop);
        wait_on("each edit to be recorded", || loopbell.changes(&[]).len(), |recorded| *recorded == TURN_FILES);

        let sample = |back: &dyn Fn(), forth: &dyn Fn()| {
            Spread::of((0..runs).map(|_| {
                std::thread::sleep(REST);
                all_hold(" + 1");
                let took = time(back);
                all_hold("");
                forth();
                took
            }))
        };
        // opencode goes first, as it would take the news of a rollback for the prompt that makes its revert final.
        let path = format!("{}/{session}", opencode.sessions());
        let prompt = json!({"messageID": first_prompt(&opencode, &path)});
        let (revert, (method, unrevert)) =
            opencode.pick(("revert", (Method::POST, "unrevert")), ("revert/stage", (Method::DELETE, "revert")));
        let theirs = sample(&|| drop(opencode.post(&format!("{path}/{revert}"), &prompt)), &|| {
            body_of(opencode.request(method.clone(), &format!("{path}/{unrevert}")));
        });
        let run = |arguments: &[&str]| _ = time_process(&mut loopbell.command(arguments), 0);
        let ours = sample(&|| run(&["rollback", "--turn", &session]), &|| run(&["redo"]));
        let what = format!("`loopbell rollback --turn` of {TURN_FILES} files, as a whole process");
        let baseline = format!("the revert of opencode {}", version.number());
        print_row(&what, &baseline, (ours, theirs), "2x faster", |ours, theirs| ours * 2.0 <= theirs);
    }

    fn first_prompt(opencode: &Opencode, session: &str) -> Value {
        let listed = body_of(opencode.request(Method::GET, &format!("{session}/message")));
        let listed: Value = serde_json::from_str(&listed).expect("messages");
        let messages = opencode.pick(&listed, &listed["data"]).as_array().expect("a list").iter();
        let mut messages = messages.map(|message| opencode.pick(&message["info"], message));
        messages.find(|message| message[opencode.pick("role", "type")] == "user").expect("the prompt")["id"].clone()
    }
}
