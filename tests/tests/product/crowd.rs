//! Many sessions and many turns on one server.

use std::collections::HashSet;
use std::thread::sleep;
use std::time::Duration;

use loopbell_tests::Project;
use loopbell_tests::desktop::Notification;
use loopbell_tests::process::{Process, read_text};
use loopbell_tests::script::{read, say, shell, together};
use loopbell_tests::wait::{linger, wait_on};

use crate::world::World;

const PROJECTS: [&str; 5] = ["amber", "birch", "cedar", "dune", "elm"];
const SESSIONS: usize = 10;
const PAIRS: usize = 10;
const ASKS: usize = SESSIONS * PAIRS * 2;

/// How many asks of a project were announced: alone, or as the new ones in its line of a summary.
fn announced(sent: &[Notification], project: &str) -> usize {
    let in_summary = |line: &str| {
        let requests = line.strip_prefix(&format!("{project}: "))?.split(", ").find(|part| part.contains("request"))?;
        requests.split_once('(')?.1.strip_suffix(" new)")?.parse::<usize>().ok()
    };
    let (alone, others): (Vec<_>, Vec<_>) = sent.iter().partition(|one| one.summary == format!("{project} needs you"));
    assert!(alone.iter().all(|one| one.mentions(&format!("touch {project}-"))), "{alone:#?}");
    alone.len() + others.iter().flat_map(|one| one.body.lines()).filter_map(in_summary).sum::<usize>()
}

pub fn two_hundred_asks_in_ten_sessions_are_each_announced_once_under_their_project(world: &World) {
    let (notifications, loopbell) = (&world.desktop().notifications, &world.loopbell);
    world.configure("[alerts]\nremind_after_secs = 0");
    let projects = PROJECTS.map(|name| Project::create(&world.sandbox, name));
    let start = |(number, project): (usize, &Project)| {
        let touch = |pair, side| shell(&format!("touch {}-{number}-{pair}{side}", project.name));
        let mut steps: Vec<_> = (0..PAIRS).map(|pair| together([touch(pair, 'a'), touch(pair, 'b')])).collect();
        steps[0] = steps[0].clone().held("the crowd");
        steps.push(say("All touched.").held("the last word"));
        world.server().play(project, &format!("Worker {number}"), &steps)
    };
    let sessions: Vec<_> = projects.iter().cycle().take(SESSIONS).enumerate().map(start).collect();
    sessions.iter().for_each(|session| loopbell.session_becomes(session, "working"));
    world.model.release("the crowd");

    // An ask is allowed only once it has been announced, so none can pass for one that settled by itself.
    let mut allowed = [0; PROJECTS.len()];
    let mut ids = HashSet::new();
    while ids.len() < ASKS {
        let look = || {
            let (sent, asks) = (notifications.ever_sent(), loopbell.status().asks);
            let of = |(project, allowed): (&Project, usize)| {
                let open = asks.iter().filter(|ask| ask.directory.as_ref() == Some(&project.directory));
                let (open, announced) = (open.cloned().collect::<Vec<_>>(), announced(&sent, &project.name));
                assert!(announced <= allowed + open.len(), "one rang twice in {}: {sent:#?}", project.name);
                assert!(open.iter().all(|ask| ask.summary.contains(&project.name)), "{open:#?}");
                if announced == allowed + open.len() { open } else { Vec::new() }
            };
            projects.iter().zip(allowed).map(of).collect::<Vec<_>>()
        };
        let ready = wait_on("the open asks to be announced", look, |ready| ready.iter().any(|asks| !asks.is_empty()));
        for (count, asks) in allowed.iter_mut().zip(ready) {
            for ask in asks {
                loopbell.ok(&["approve", &ask.id]);
                assert!(ids.insert(ask.id));
                *count += 1;
            }
        }
    }

    wait_on("the screen to clear", || notifications.on_screen(), Vec::is_empty);
    world.model.release("the last word");
    sessions.iter().for_each(|session| loopbell.session_becomes(session, "done"));
    linger();
    let (sent, share) = (notifications.ever_sent(), ASKS / PROJECTS.len());
    assert_eq!(PROJECTS.map(|project| announced(&sent, project)), [share; PROJECTS.len()]);
    assert_eq!(projects.map(|project| std::fs::read_dir(project.directory).unwrap().count()), [share; PROJECTS.len()]);
    assert!(notifications.on_screen().iter().all(|one| !one.mentions("request") && !one.mentions("needs you")));
}

#[derive(Debug)]
struct Footprint {
    kibibytes: u64,
    threads: u64,
    handles: usize,
    /// Of CPU time, a hundred to the second.
    ticks: u64,
}

impl Footprint {
    fn of(Process(pid): Process) -> Self {
        let (status, stat) = (read_text(format!("/proc/{pid}/status")), read_text(format!("/proc/{pid}/stat")));
        let field = |name| status.split_whitespace().skip_while(|word| *word != name).nth(1).unwrap().parse().unwrap();
        let times = stat.rsplit_once(") ").unwrap().1.split(' ').skip(11).take(2);
        Self {
            kibibytes: field("RssAnon:"),
            threads: field("Threads:"),
            handles: std::fs::read_dir(format!("/proc/{pid}/fd")).unwrap().count(),
            ticks: times.map(|ticks| ticks.parse::<u64>().unwrap()).sum(),
        }
    }
}

pub fn r33_the_daemon_stays_flat_over_many_turns_and_then_rests(world: &World) {
    const TURNS: u64 = 40;
    const ANSWER_KIB: u64 = 200;
    let (daemon, notes) = (world.daemon(), &world.notes);
    notes.write("again.txt", "x");
    let steps = [read("again.txt"), say(&"and more".repeat(ANSWER_KIB as usize * 128))];
    let play = |turns| {
        for _ in 0..turns / 5 {
            let sessions = [(); 5].map(|()| world.server().play(notes, "Once more", &steps));
            sessions.iter().for_each(|session| world.loopbell.session_becomes(session, "done"));
        }
    };
    play(15);
    let warm = Footprint::of(daemon);
    play(TURNS);

    // Keeping every answer would take twice the memory that is allowed here.
    let is_flat = |now: &Footprint| {
        now.threads <= warm.threads + 2
            && now.handles <= warm.handles + 2
            && now.kibibytes <= warm.kibibytes + TURNS * ANSWER_KIB / 2
    };
    wait_on(&format!("the daemon to be no larger than {warm:?}"), || Footprint::of(daemon), is_flat);
    let ticks_in_four_seconds = || {
        let before = Footprint::of(daemon).ticks;
        sleep(Duration::from_secs(4));
        Footprint::of(daemon).ticks - before
    };
    wait_on("the daemon to use 1% of a core or less", ticks_in_four_seconds, |ticks| *ticks <= 4);
}
