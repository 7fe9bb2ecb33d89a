//! Conversations, through the command line and the requests that the chat window makes.

mod history;
mod live;
mod turns;

use loopbell_tests::process::{Outcome, Process, Signal, read_text};
use loopbell_tests::sandbox::write_file;
use loopbell_tests::script::{self, Step};
use loopbell_tests::wait::wait_on;
use loopbell_tests::{Model, Project, Version};
use serde_json::{Value, json};

use crate::world::World;

on_both_versions!(with_conversations);

const CONTEXT_LIMIT: u64 = 500_000;
const IMAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../icons/app/32.png");

fn with_conversations(version: Version) {
    let world = World::new(version);
    version.unlock_features(&world.sandbox);
    let file = world.sandbox.config("opencode/opencode.json");
    let mut settings: Value = serde_json::from_str(&read_text(&file)).expect("opencode's settings");
    settings["provider"]["scripted"]["models"]["scripted"]["limit"] =
        json!({"context": CONTEXT_LIMIT, "output": 4_000});
    write_file(&file, settings.to_string());
    let skill = "---\nname: greet\ndescription: Says hello\n---\nGreet them warmly.\n";
    write_file(&world.sandbox.config("opencode/skills/greet/SKILL.md"), skill);
    world.loopbell.start_daemon();
    world.loopbell.ok(&["setup"]);
    world.tui(&world.notes);
    world.loopbell.connects_to(&world.notes);
    world.play(chapters![
        turns::a_terminals_turn_shows_its_command_edit_subagent_and_list_and_r14_r36_an_ask_changes_nothing_else,
        live::r35_streamed_text_is_only_appended_and_a_late_follower_misses_none,
        turns::commands_skills_agents_the_queue_and_compacting,
        history::going_back_spares_the_users_own_edit_and_the_original,
        history::going_back_to_a_prompt_sent_in_mid_turn_keeps_the_work_before_it,
        history::a_project_that_no_opencode_has_open_is_listed_read_and_tidied,
        history::a_long_one_is_paged_searched_exported_renamed_forked_and_deleted,
        live::a_server_of_its_own_streams_and_outlasts_a_restart_of_the_daemon,
        live::r34_the_send_key_is_a_setting,
    ]);
}

fn chat(world: &World, session: &str, arguments: &[&str]) -> Outcome {
    world.loopbell.run(&[&["chat"], arguments, &["--session", session]].concat())
}

#[track_caller]
fn chat_json(world: &World, session: &str, arguments: &[&str]) -> Value {
    chat(world, session, &[arguments, &["--json"]].concat()).json()
}

/// Sends a prompt, and gives the session.
#[track_caller]
fn send(world: &World, flags: &[&str], text: &str) -> String {
    words(&world.loopbell.run(&[&["prompt", "--json"], flags, &[text]].concat()).json::<Value>()["session"]).into()
}

/// Plays `steps` to their end in a new session.
#[track_caller]
fn play(world: &World, project: &Project, title: &str, steps: &[Step]) -> String {
    send(world, &["--dir", &project.directory, "--new", "--wait"], &script::prompt(title, steps))
}

fn words(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// A window's copy of a conversation, made from the news alone.
#[derive(Debug, Default)]
struct Copy {
    about: Value,
    messages: Vec<Value>,
    resets: usize,
    appends: usize,
    deleted: bool,
}

impl Copy {
    fn apply(&mut self, news: &Value) {
        let place = |id: &Value| self.messages.iter().position(|message| message["id"] == *id);
        match words(&news["type"]) {
            "about" => self.about = news["conversation"].clone(),
            "reset" => (self.messages, self.resets) = (list(&news["page"]["messages"]).into(), self.resets + 1),
            "message" => match place(&news["message"]["id"]) {
                Some(place) => self.messages[place] = news["message"].clone(),
                None => self.messages.push(news["message"].clone()),
            },
            "append" => {
                let place = place(&news["message"]).expect("a message that was told");
                let mut parts = self.messages[place]["parts"].as_array_mut().into_iter().flatten();
                let part = parts.find(|part| part["id"] == news["part"]).expect("a part that was told");
                part["text"] = [words(&part["text"]), words(&news["text"])].concat().into();
                self.appends += 1;
            }
            _ => self.deleted = true,
        }
    }

    /// The last part that has this value, or null.
    fn part(&self, key: &str, value: &str) -> &Value {
        let mut parts = self.messages.iter().flat_map(|message| list(&message["parts"]));
        parts.rfind(|part| part.pointer(key).is_some_and(|found| found == value)).unwrap_or(&Value::Null)
    }

    fn call(&self, kind: &str) -> &Value {
        self.part("/activity/kind", kind)
    }

    fn last_text(&self) -> &str {
        words(&self.part("/type", "text")["text"])
    }
}

/// `loopbell chat follow`.
struct Follower<'a> {
    world: &'a World,
    session: String,
    log: String,
    process: Process,
}

impl<'a> Follower<'a> {
    #[track_caller]
    fn start(world: &'a World, session: &str, log: &str) -> Self {
        let process = world.sandbox.start(log, &mut world.loopbell.command(&["chat", "follow", "--session", session]));
        let follower = Self { world, session: session.into(), log: log.into(), process };
        follower.until("the first page", |copy| copy.resets > 0);
        follower
    }

    #[track_caller]
    fn until(&self, what: &str, good: impl FnMut(&Copy) -> bool) -> Copy {
        wait_on(what, || self.copy(), good)
    }

    fn copy(&self) -> Copy {
        let mut copy = Copy::default();
        assert!(!self.world.sandbox.log(&self.log).contains(Model::KEY));
        self.world.sandbox.json_log(&self.log).iter().for_each(|news| copy.apply(news));
        copy
    }

    /// Waits for the turn to end with this text, and for the copy to equal what is read afresh.
    #[track_caller]
    fn ends_with(&self, text: &str) -> Copy {
        self.until(text, |copy| {
            let is_over = copy.last_text() == text && copy.messages.iter().all(|message| message["ended_at"].is_u64());
            is_over && copy.messages == list(&chat_json(self.world, &self.session, &["read"])["page"]["messages"])
        })
    }
}

impl Drop for Follower<'_> {
    fn drop(&mut self) {
        self.process.try_signal(Signal::Term);
    }
}
