//! What the scripted model does, in words that fit both versions of opencode.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

const MARKER: &str = " SCRIPT=";
/// The reasoning before a count.
pub const THOUGHT: &str = "I will count.";

/// One turn of the model.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Step {
    /// Says the text and makes the calls, all at once. With no calls, the loop ends.
    Reply(String, Vec<Call>),
    /// Refuses the request with this reason, in a way that opencode does not retry.
    Fail(String),
    /// Keeps the session working until the test calls `Model::release` with this name.
    Held(String, Box<Step>),
    /// Refuses the request with this reason, in a way that opencode retries, until `Model::release` is given it.
    Overloaded(String, Box<Step>),
    /// Streams this many words, 500 a second. After each number of words it waits for `Model::release` with that name.
    Count(usize, Vec<(usize, String)>),
}

/// A tool call, named as 2.x names it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Call(String, Value);

impl Call {
    /// The name and arguments for an opencode that offers `tools`.
    pub fn spelled_for(&self, tools: &[&str]) -> (String, Value) {
        let Self(name, mut arguments) = self.clone();
        if tools.contains(&"shell") {
            return (name, arguments);
        }
        let (name, renamed) = match name.as_str() {
            "shell" => ("bash", None),
            "patch" => ("apply_patch", None),
            "subagent" => ("task", Some(("agent", "subagent_type"))),
            "read" | "edit" | "write" => (name.as_str(), Some(("path", "filePath"))),
            other => (other, None),
        };
        if let (Some((new, old)), Some(fields)) = (renamed, arguments.as_object_mut())
            && let Some(value) = fields.remove(new)
        {
            fields.insert(old.to_owned(), value);
        }
        (name.to_owned(), arguments)
    }
}

impl Step {
    pub fn held(self, name: &str) -> Self {
        Self::Held(name.to_owned(), Box::new(self))
    }

    pub fn paused_at(mut self, words: usize, name: &str) -> Self {
        let Self::Count(_, pauses) = &mut self else { panic!("only a count can pause") };
        pauses.push((words, name.to_owned()));
        self
    }

    pub fn after_retries(self, reason: &str) -> Self {
        Self::Overloaded(reason.to_owned(), Box::new(self))
    }

    /// Lets the turn go on while this step's subagent or, on 2.x, its command runs.
    pub fn in_background(mut self) -> Self {
        let Self::Reply(_, calls) = &mut self else { panic!("only calls can run in the background") };
        calls.iter_mut().for_each(|Call(_, arguments)| arguments["background"] = true.into());
        self
    }
}

pub fn say(text: &str) -> Step {
    Step::Reply(text.to_owned(), Vec::new())
}

pub fn count_to(words: usize) -> Step {
    Step::Count(words, Vec::new())
}

/// One piece of a count, from 1. Together they are paragraphs of Markdown.
pub fn counted_word(number: usize) -> String {
    let gap = if number == 1 {
        ""
    } else if number % 60 == 1 {
        "\n\n"
    } else {
        " "
    };
    let around = ["`", "**"].get(number % 20).unwrap_or(&"");
    format!("{gap}{around}word{number}{around}")
}

/// What a count has said after this many words.
pub fn counted(words: usize) -> String {
    (1..=words).map(counted_word).collect()
}

pub fn fail(reason: &str) -> Step {
    Step::Fail(reason.to_owned())
}

pub fn call(tool: &str, arguments: Value) -> Step {
    Step::Reply(String::new(), vec![Call(tool.to_owned(), arguments)])
}

pub fn shell(command: &str) -> Step {
    call("shell", json!({"command": command}))
}

pub fn read(path: &str) -> Step {
    call("read", json!({"path": path}))
}

pub fn edit(path: &str, old: &str, new: &str) -> Step {
    call("edit", json!({"path": path, "oldString": old, "newString": new}))
}

pub fn write(path: &str, content: &str) -> Step {
    call("write", json!({"path": path, "content": content}))
}

/// Needs [`crate::opencode::PATCHING_MODEL`].
pub fn patch(body: &str) -> Step {
    call("patch", json!({"patchText": format!("*** Begin Patch\n{body}\n*** End Patch")}))
}

pub fn subagent(title: &str, steps: &[Step]) -> Step {
    call("subagent", json!({"agent": "general", "description": title, "prompt": prompt(title, steps)}))
}

/// A question for [`ask`], of which the user may choose `multiple` options or one.
pub fn question(text: &str, options: &[&str], multiple: bool) -> Value {
    let options: Vec<_> = options.iter().map(|label| json!({"label": label, "description": ""})).collect();
    json!({"question": text, "header": "Choice", "options": options, "multiple": multiple})
}

pub fn ask(questions: &[Value]) -> Step {
    call("question", json!({"questions": questions}))
}

/// A to-do list, of which `done` items are completed and the next is under way.
pub fn todos(items: &[&str], done: usize) -> Step {
    let item = |(place, content): (usize, &&str)| {
        let status = ["completed", "in_progress", "pending"][usize::from(place >= done) + usize::from(place > done)];
        json!({"content": content, "status": status, "priority": "medium"})
    };
    call("todowrite", json!({"todos": items.iter().enumerate().map(item).collect::<Vec<_>>()}))
}

/// Several steps as one turn of the model.
pub fn together(steps: impl IntoIterator<Item = Step>) -> Step {
    let (mut text, mut calls) = (String::new(), Vec::new());
    for step in steps {
        let Step::Reply(said, made) = step else { panic!("only replies can share a turn") };
        text += &said;
        calls.extend(made);
    }
    Step::Reply(text, calls)
}

/// A one-line prompt that plays `steps`. As a session's first prompt, it gives the session this title.
pub fn prompt(title: &str, steps: &[Step]) -> String {
    format!("{title}{MARKER}{}", json!(steps))
}

/// The title and the steps that a message carries.
pub fn parse(message: &str) -> Option<(&str, Vec<Step>)> {
    let (before, script) = message.split_once(MARKER)?;
    let steps = serde_json::Deserializer::from_str(script).into_iter().next()?.ok()?;
    Some((before.lines().next_back().unwrap_or_default(), steps))
}
