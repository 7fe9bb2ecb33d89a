//! From an ask, and from a loop's end, to the notification server, with real opencode and the default settings.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use loopbell_tests::script::{say, shell};
use loopbell_tests::wait::linger;
use loopbell_tests::{Desktop, Loopbell, Model, Project, Sandbox, Version};

use crate::figures::{Millis, Spread, print_heading, sleep_until};
use crate::notifier::{Deliveries, Notifier};
use crate::opencode::{Event, Events, LOOP_ENDED, Opencode};
use crate::plugin::Plugin;
use crate::{RUNTIME, VERSIONS, options, texts};

const ASK_TARGET: Millis = 100.0;
const END_TARGET: Millis = 10.0;
/// After an answer within 400 ms, loopbell expects the next ask to settle by itself, and waits longer.
const ANSWER_AFTER: Millis = 500.0;
/// A fourth notification within 2 s would fold into a summary.
const THREE_TAKE: Millis = 2_200.0;
/// Lets one opencode's notification out before the other takes the CPU.
const REST: Millis = 100.0;
const WARM_UP_TURNS: usize = 2;
/// Short sessions keep opencode quick.
const TURNS_PER_SESSION: usize = 16;

pub fn run(turns: usize) {
    let mut rigs = VERSIONS.map(Rig::start);
    // Each has its own desktop and they take turns, so one works while the other has to wait.
    for _ in 0..WARM_UP_TURNS + turns {
        rigs.iter_mut().for_each(Rig::play_turn);
    }
    // The log is this late.
    linger();
    println!(
        "From the event's arrival at a bare client of opencode's stream to the `Notify` call on the bus. \
         1.x tells its plugins before its stream, so the bridge has a head start, and its times can be negative.\n"
    );
    print_heading(
        "What | opencode | Delivered | Median | p99 | Baseline | Its median | Its p99 | Ratio | Target | Result",
    );
    rigs.iter().for_each(Rig::print_asks);
    rigs.iter().for_each(Rig::print_ends);
}

struct Turn {
    command: String,
    answer: String,
    ask: String,
    asked_at: Millis,
    ended_at: Millis,
}

struct Rig {
    opencode: Opencode,
    events: Events,
    session: String,
    turns: Vec<Turn>,
    /// When each notification fell due.
    due: Vec<Millis>,
    sandbox: Sandbox,
    _running: (Desktop, Model, Plugin),
}

impl Rig {
    fn start(version: Version) -> Self {
        let (sandbox, model) = (Sandbox::create(), Model::scripted());
        version.set_up(&sandbox, &model);
        let (loopbell, desktop) = (Loopbell::install(&sandbox), Desktop::start(&sandbox));
        let project = Project::create(&sandbox, "notes");
        if version == Version::One {
            loopbell.ok(&["setup"]);
        }
        loopbell.start_tray();
        let opencode = Opencode::start(version, &sandbox, &project);
        let events = opencode.subscribe(Some(Notifier::connect(&sandbox)));
        let session = opencode.new_session();
        if version == Version::One {
            loopbell.connects_to(&project);
            announce_logged_asks(&sandbox);
        }
        loopbell.answers();
        let others = Plugin::connect(&sandbox, &Project::create(&sandbox, "others"), 10 * options::size());
        let _running = (desktop, model, others);
        Self { opencode, events, session, turns: Vec::new(), due: Vec::new(), sandbox, _running }
    }

    fn play_turn(&mut self) {
        let number = self.turns.len() + 1;
        if number.is_multiple_of(TURNS_PER_SESSION) {
            self.session = self.opencode.new_session();
        }
        let (command, answer) = (format!("echo {number:04}"), format!("Answer {number:04}"));
        self.keep_from_folding();
        let said = format!("{answer}\n\n{}\n\n{answer}", texts::message(number));
        self.opencode.prompt(&self.session, &[shell(&texts::echo(&command, number)), say(&said)]);
        let (ask, asked_at) = self.events.next_ask();
        self.due.push(asked_at);
        sleep_until(asked_at + ANSWER_AFTER);
        self.keep_from_folding();
        self.opencode.approve(&self.session, &ask);
        let ended_at = self.events.until(Event::ends_loop).at;
        self.due.push(ended_at);
        self.turns.push(Turn { command, answer, ask, asked_at, ended_at });
        sleep_until(ended_at + REST);
    }

    fn keep_from_folding(&self) {
        self.due.iter().nth_back(2).into_iter().for_each(|third_last| sleep_until(third_last + THREE_TAKE));
    }

    /// `cause` gives what a turn's notification says, and when it fell due.
    fn delays(&self, cause: impl Fn(&Turn) -> (String, Millis)) -> Spread {
        let deliveries = Deliveries::read(&self.sandbox);
        let causes = self.turns[WARM_UP_TURNS..].iter().map(cause);
        Spread::of(causes.filter_map(|(text, due)| Some(deliveries.first_mention(&text)? - due)))
    }

    fn print_asks(&self) {
        let ours = self.delays(|turn| (turn.command.clone(), turn.asked_at));
        let figures = match self.opencode.version {
            Version::One => ours.beside("tailing the log", self.delays(|turn| (turn.ask.clone(), turn.asked_at))),
            Version::Two => format!("{} | none: it logs no asks | | |", ours.cells()),
        };
        let outcome = ours.within(ASK_TARGET, ASK_TARGET);
        self.print_row("Ask to notification", ours, &format!("{figures} | {ASK_TARGET} ms"), outcome);
    }

    fn print_ends(&self) {
        let ours = self.delays(|turn| (turn.answer.clone(), turn.ended_at));
        let bare = self.delays(|turn| (format!("{LOOP_ENDED} at {}.", turn.ended_at), turn.ended_at));
        let figures = format!("{} | within {END_TARGET} ms of it", ours.beside("a bare client", bare));
        let outcome = ours.within(bare.median + END_TARGET, bare.p99 + END_TARGET);
        self.print_row("Loop end to notification", ours, &figures, outcome);
    }

    fn print_row(&self, what: &str, ours: Spread, figures: &str, outcome: String) {
        let (version, all) = (self.opencode.version, self.turns.len() - WARM_UP_TURNS);
        let source = if version == Version::One { "bridge" } else { "service" };
        let outcome = if ours.count == all { &outcome } else { "**missed**: some were not delivered" };
        println!("| {what} | {}, {source} | {} of {all} | {figures} | {outcome} |", version.number(), ours.count);
    }
}

/// Notifies of each ask that `tail` finds in opencode's log. It ends with the sandbox.
fn announce_logged_asks(sandbox: &Sandbox) {
    let log = sandbox.home().join(".local/share/opencode/log/opencode.log");
    let mut tail = sandbox.command("tail");
    let mut tail = tail.args(["--follow", "--lines=0"]).arg(log).stdout(Stdio::piped()).spawn().expect("tail");
    let notifier = Notifier::connect(sandbox);
    std::thread::spawn(move || {
        for line in BufReader::new(tail.stdout.take().expect("a pipe")).lines().map_while(Result::ok) {
            if let Some((_, ask)) = line.split_once("message=asking ") {
                RUNTIME.block_on(notifier.show(ask));
            }
        }
        tail.wait()
    });
}
