//! One turn of real opencode, and copies of it for other sessions.

use std::collections::{BTreeSet, HashMap};

use loopbell_tests::script::{edit, read, say, shell, together};
use loopbell_tests::{Model, Project, Sandbox, Version};
use serde_json::Value;

use crate::figures::Millis;
use crate::opencode::{Event, Opencode};

/// Starts the answer. Each copy has its own in its place, by which its alert is known.
const ANSWER_ID: &str = "answer_0";
/// What opencode and the model number anew in each turn.
const ID_PREFIXES: [&str; 7] = ["answer_", "call_", "evt_", "msg_", "per_", "prt_", "sh_"];
const SENTENCE: &str = "The notes now name each step in the order that it runs. ";

pub struct Recording {
    pub version: Version,
    directory: String,
    session: String,
    description: String,
    pub created: Event,
    pub turn: Vec<Event>,
    /// In order, since opencode's ids sort by time.
    ids: Vec<String>,
}

impl Recording {
    pub fn make(version: Version) -> Self {
        let (sandbox, model) = (Sandbox::create(), Model::scripted());
        version.set_up(&sandbox, &model);
        let project = Project::create(&sandbox, "notes");
        project.write("notes.md", format!("# Draft 0\n{}", format!("{SENTENCE}\n").repeat(20)));
        project.commit();
        let opencode = Opencode::start(version, &sandbox, &project);
        let mut events = opencode.subscribe(None);
        let session = opencode.new_session();
        let [first, second] = [0, 1].map(|draft| {
            let change = edit("notes.md", &format!("Draft {draft}"), &format!("Draft {}", draft + 1));
            let calls = [read("notes.md"), change, shell("wc -l notes.md")].map(|call| together([say(SENTENCE), call]));
            let answer = say(&format!("{ANSWER_ID} {}", SENTENCE.repeat(10)));
            opencode.prompt(&session, &[&calls[..], &[answer]].concat());
            opencode.approve(&session, &events.next_ask().0);
            events.until(Event::ends_loop);
            events.take()
        });
        // The first turn is full of start-up, so the second is kept.
        let created = first.into_iter().find(|event| event.kind() == "session.created").expect("the session's start");
        let turn: Vec<_> =
            second.into_iter().filter(|event| event.kind() != "server.heartbeat").flat_map(by_word).collect();
        let words = turn.iter().flat_map(|event| words(&event.json));
        let ids: BTreeSet<_> = words.filter(|word| ID_PREFIXES.iter().any(|prefix| word.starts_with(prefix))).collect();
        let (ids, description) = (ids.into_iter().map(str::to_owned).collect(), opencode.describe(&session));
        Self { version, directory: project.directory, session, description, created, turn, ids }
    }

    /// What the API says of each session, by its id.
    pub fn descriptions(&self, sessions: usize, directories: &[String]) -> HashMap<String, String> {
        let describe =
            |session| (session_id(session), self.copy(session, 0, 0.0, directories).render(&self.description));
        (0..sessions).map(describe).collect()
    }

    /// The session's turn of this number, played at that time.
    pub fn copy<'a>(&'a self, session: usize, turn: usize, at: Millis, directories: &'a [String]) -> Copy<'a> {
        let fresh = |(rank, id): (usize, &'a String)| {
            let (prefix, _) = id.split_once('_').unwrap_or_default();
            // As opencode makes them: 48 bits of time and count. loopbell reads an ask's age from them.
            let time = ((at as u64) << 12 | rank as u64) & ((1 << 48) - 1);
            (id.as_str(), format!("{prefix}_{time:012x}{session:07}{turn:07}"))
        };
        let ids = self.ids.iter().enumerate().map(fresh).chain([(self.session.as_str(), session_id(session))]);
        Copy { ids: ids.collect(), directories: (&self.directory, &directories[session % directories.len()]) }
    }
}

pub struct Copy<'a> {
    ids: HashMap<&'a str, String>,
    /// The recorded one, and the one in its place.
    directories: (&'a str, &'a str),
}

impl Copy<'_> {
    pub fn render(&self, json: &str) -> String {
        let renamed: String = words(json).map(|word| self.ids.get(word).map_or(word, String::as_str)).collect();
        renamed.replace(self.directories.0, self.directories.1)
    }

    /// The id by which the alert for this event is known, if it calls for one.
    pub fn alert_for(&self, event: &Event) -> Option<String> {
        event.ask().or(event.ends_loop().then_some(ANSWER_ID)).map(|id| self.ids[id].clone())
    }
}

pub fn is_streamed(event: &Event) -> bool {
    event.kind().ends_with(".delta")
}

fn session_id(number: usize) -> String {
    format!("ses_{number:026}")
}

/// The runs of characters that ids are made of, and the runs between them.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let in_id = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let runs = text.as_bytes().chunk_by(move |left, right| in_id(left) == in_id(right));
    runs.map(|run| str::from_utf8(run).expect("a cut beside an ASCII character"))
}

/// The scripted model says a whole text at once, where a real one streams it.
fn by_word(event: Event) -> Vec<Event> {
    let Some(text) = event.data()["delta"].as_str().filter(|_| is_streamed(&event)) else { return vec![event] };
    let whole = Value::from(text).to_string();
    let piece = |word| Event::parse(event.at, &event.json.replace(&whole, &Value::from(word).to_string()));
    text.split_inclusive(' ').map(piece).collect()
}
