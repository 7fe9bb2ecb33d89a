//! Recording an edit, the diff of a large one, and rolling back a turn.

fn main() {
    #[cfg(target_os = "linux")]
    linux::run(loopbell_benches::options::runs(20, 3));
}

#[cfg(target_os = "linux")]
mod linux {
    use std::time::Duration;

    use loopbell_benches::figures::{Spread, print_heading, time, time_process, verdict};
    use loopbell_benches::opencode::{Event, Opencode, body_of};
    use loopbell_benches::plugin::Plugin;
    use loopbell_benches::texts::{self, addition, edited};
    use loopbell_benches::{VERSIONS, options};
    use loopbell_tests::script::{say, together, write};
    use loopbell_tests::wait::wait_on;
    use loopbell_tests::{Loopbell, Model, Project, Sandbox, Version};
    use reqwest::Method;
    use serde_json::{Value, json};

    /// opencode 2 takes minutes over a step with many more calls.
    const STEP_FILES: usize = 100;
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

    fn record(loopbell: &Loopbell, project: &Project, plugin: &mut Plugin, runs: usize) {
        let (mut idle, lines) = (Plugin::to_nothing(project), 500 * options::size());
        let source = texts::source(lines);
        let times = Spread::of_pairs((0..runs).map(|run| {
            let text = edited(&source, 5, &addition(run));
            (time(|| plugin.write(project, "recorded.rs", &text)), time(|| idle.write(project, "other.rs", &text)))
        }));
        wait_on("each edit to be recorded", || loopbell.changes(&[]).len(), |recorded| *recorded == runs);
        let what = format!("A write of {lines} lines between both hooks");
        print_row(&what, "hooks that do nothing", times, "2 ms more", |ours, theirs| ours - theirs <= 2.0);
    }

    fn diff(sandbox: &Sandbox, loopbell: &Loopbell, project: &Project, plugin: &mut Plugin, runs: usize) {
        let (lines, hunks) = (20_000 * options::size(), 200 * options::size());
        let source = texts::source(lines);
        ["old.rs", "large.rs"].into_iter().for_each(|file| project.write(file, &source));
        plugin.write(project, "large.rs", &edited(&source, hunks, &addition(1)));
        let id = loopbell.change_of(project, "large.rs").id;
        assert_eq!(loopbell.ok(&["diff", &id]).matches("\n@@ ").count(), hunks);
        let (mut ours, mut git) = (loopbell.command(&["diff", &id]), sandbox.command("git"));
        git.args(["diff", "--no-index", "old.rs", "large.rs"]).current_dir(&project.directory);
        let times = Spread::of_pairs((0..runs).map(|_| (time_process(&mut ours, 0), time_process(&mut git, 1))));
        let what = format!("`loopbell diff` of {lines} lines with {hunks} hunks, as a whole process");
        print_row(&what, "`git diff --no-index`", times, "no slower", |ours, theirs| ours <= theirs);
    }

    fn roll_back_a_turn(version: Version, runs: usize) {
        let file = |number: usize| {
            let (extension, old) = texts::file(number);
            let new = edited(&old, 4, &addition(number));
            (format!("src/part_{}/file_{number}.{extension}", number / 10), [old, new])
        };
        let files: Vec<_> = (0..100 * options::size()).map(file).collect();
        // In the prompt, the files would fill the model's context.
        let step = |files: &[(String, [String; 2])]| together(files.iter().map(|(name, [_, new])| write(name, new)));
        let steps: Vec<_> = files.chunks(STEP_FILES).map(step).collect();
        let model = Model::deciding(move |asked| {
            let due = steps.get(asked.turns_since(|_| true)).filter(|_| !asked.tools.is_empty());
            asked.scripted().or(due.cloned()).unwrap_or_else(|| say("Done."))
        });
        let sandbox = Sandbox::create();
        version.set_up(&sandbox, &model);
        let (loopbell, project) = (Loopbell::install(&sandbox), Project::create(&sandbox, "shop"));
        project.write("opencode.json", json!({"compaction": {"auto": false}}).to_string());
        files.iter().for_each(|(name, [old, _])| project.write(name, old));
        project.commit();
        loopbell.start_daemon();
        loopbell.ok(&["setup"]);
        let opencode = Opencode::start(version, &sandbox, &project);
        let (mut events, session) = (opencode.subscribe(None), opencode.new_session());
        // opencode 2 loads its plugins with a project's first turn.
        opencode.prompt(&opencode.new_session(), &[say("Ready.")]);
        events.until(Event::ends_loop);
        loopbell.connects_to(&project);
        opencode.send_prompt(&session, "Change every file");
        events.until(Event::ends_loop);
        wait_on("each edit to be recorded", || loopbell.changes(&[]).len(), |recorded| *recorded == files.len());

        let all_hold = |side: usize| files.iter().for_each(|(name, texts)| assert!(project.text(name) == texts[side]));
        let sample = |back: &dyn Fn(), forth: &dyn Fn()| {
            Spread::of((0..runs).map(|_| {
                std::thread::sleep(REST);
                all_hold(1);
                let took = time(back);
                all_hold(0);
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
        let what = format!("`loopbell rollback --turn` of {} files, as a whole process", files.len());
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
