//! The tag and the text of each message that opencode logs. The words are opencode's own, and are not translated.

use std::borrow::Cow;

use loopbell_model::{Level, PermLine, Tag};

use super::Colour;
use super::record::Record;

/// Fields that the entry's other columns show.
const SHOWN_ELSEWHERE: [&str; 7] = ["timestamp", "time", "level", "run", "role", "message", "msg"];

pub struct Shape<'a> {
    pub tag: Tag,
    pub level: Level,
    pub colour: Colour,
    form: Form,
    perm: Option<Perm<'a>>,
}

enum Form {
    /// Each `{name}` stands for that field, or `?`.
    Template(&'static str),
    /// The message, with those of these fields that the line has.
    Message(&'static [&'static str]),
    /// The message, with all fields.
    Fields,
    Raw,
}

enum Perm<'a> {
    Eval { permission: Cow<'a, str>, allowed: bool },
    Ask,
    Reply,
}

impl<'a> Shape<'a> {
    pub fn of(record: &Record<'a>) -> Self {
        let (tag, form) = if record.message.is_some() { classify(record) } else { (Tag::Raw, Form::Raw) };
        let mut shape = Self { tag, level: record.level(), colour: Colour::of(tag), form, perm: None };
        match record.message() {
            "evaluated" => {
                let permission = record.line.get("permission").unwrap_or_default();
                let allowed = record.line.get("action.action").is_none_or(|action| action == "allow");
                shape.colour = Colour::of_eval(&permission, allowed);
                shape.perm = Some(Perm::Eval { permission, allowed });
            }
            "asking" => shape.perm = Some(Perm::Ask),
            "replied" => (shape.perm, shape.colour) = (Some(Perm::Reply), Colour::Green),
            "rejected" => shape.perm = Some(Perm::Reply),
            "exiting loop" => shape.colour = Colour::Blue,
            "cancel" | "file did not exist in snapshot, deleting" => shape.colour = Colour::Yellow,
            // opencode logs the user's own stop as an error.
            "process" if tag == Tag::Loop => (shape.level, shape.colour) = (Level::Info, Colour::Yellow),
            _ => {}
        }
        if shape.level == Level::Error && tag != Tag::Raw {
            (shape.tag, shape.colour, shape.perm) = (Tag::Err, Colour::Red, None);
        }
        shape
    }

    pub fn perm(&self) -> Option<PermLine<'_>> {
        self.perm.as_ref().map(|perm| match perm {
            Perm::Eval { permission, allowed } => PermLine::Eval { permission, allowed: *allowed },
            Perm::Ask => PermLine::Ask,
            Perm::Reply => PermLine::Reply,
        })
    }

    pub fn write(&self, record: &Record, text: &mut String) {
        match self.form {
            Form::Template(template) => fill(template, record, text),
            Form::Message(names) => {
                write_message(record, names.iter().filter_map(|name| Some((*name, record.line.get(name)?))), text);
            }
            Form::Fields => {
                let fields = record.line.fields().filter(|(name, _)| !SHOWN_ELSEWHERE.contains(name));
                return write_message(record, fields.map(|(name, value)| (name, value.into())), text);
            }
            Form::Raw => return text.push_str(record.raw),
        }
        if (self.tag == Tag::Err || self.level != Level::Info)
            && let Some(error) = record.error()
        {
            text.extend([" err=", &error]);
        }
    }
}

fn fill(mut template: &str, record: &Record, text: &mut String) {
    while let Some(open) = template.bytes().position(|byte| byte == b'{') {
        let close = open + template[open..].bytes().position(|byte| byte == b'}').expect("a closing brace");
        let value = match &template[open + 1..close] {
            "session" => record.session.as_deref().map(Cow::Borrowed),
            "hash" => record.line.get("hash").map(|hash| hash[..hash.floor_char_boundary(12)].to_owned().into()),
            name => record.line.get(name),
        };
        text.extend([&template[..open], value.as_deref().unwrap_or("?")]);
        template = &template[close + 1..];
    }
    text.push_str(template);
}

fn write_message<'a>(record: &Record, fields: impl Iterator<Item = (&'a str, Cow<'a, str>)>, text: &mut String) {
    text.push_str(record.message());
    for (index, (name, value)) in fields.enumerate() {
        text.extend([if index == 0 { "  " } else { " " }, name, "=", &value]);
    }
}

fn classify(record: &Record) -> (Tag, Form) {
    use Form::{Fields, Message, Template};
    match record.message() {
        "creating instance" | "fromDirectory" | "bootstrapping" | "location services booted" => {
            (Tag::Boot, Message(&["directory"]))
        }
        "init" => (Tag::Boot, Message(&["count"])),
        "cli starting" => (Tag::Boot, Message(&["version"])),
        "booting location services" => (Tag::Boot, Template("location services  workspace={workspaceID}")),
        "watcher backend" | "watcher subscribe" | "watcher started" | "watcher stopped" => {
            (Tag::Watch, Message(&["backend", "platform", "path"]))
        }
        "all LSPs are disabled" | "all formatters are disabled" | "loading" | "loading plugin" => {
            (Tag::Cfg, Message(&["path", "id"]))
        }
        "shell tool using shell" => (Tag::Cfg, Template("shell  {shell}")),
        "touching file" => (Tag::File, Template("touching  {file}")),
        "formatting" => (Tag::File, Template("formatting  {file}")),
        "resolved path" => (Tag::File, Template("resolved  {arg} -> {resolved}")),
        "loading tui config"
        | "applying tui config"
        | "project copy refresh started"
        | "project copy refresh done"
        | "removing gitignored files from snapshot"
        | "full sync"
        | "creating share"
        | "running migration" => (Tag::Sync, Message(&["projectID", "updated", "path"])),
        "tracking" => (Tag::Sync, Template("tracking  hash={hash} cwd={cwd}")),
        "file did not exist in snapshot, deleting" => (Tag::Sync, Template("delete missing  {file}")),
        "llm runtime selected" => {
            (Tag::Llm, Template("runtime {llm.runtime} provider={llm.provider} model={llm.model}"))
        }
        "stream" => (
            Tag::Llm,
            Template(
                "stream provider={providerID} model={modelID} sess={session} agent={agent} mode={mode} small={small}",
            ),
        ),
        "asking" if record.line.get("questions").is_some() => {
            (Tag::Perm, Template("asking  id={id} questions={questions}"))
        }
        "asking" => (Tag::Perm, Template("asking  id={id} perm={permission} patterns={patterns}")),
        "replied" => (Tag::Perm, Template("replied id={requestID} answers={answers}")),
        "rejected" => (Tag::Perm, Template("rejected id={requestID}")),
        "evaluated" => (
            Tag::Perm,
            Template("eval  perm={permission} pat={pattern} -> {action.action} ({action.permission}:{action.pattern})"),
        ),
        "loop" => (Tag::Loop, Template("loop  session={session} step={step}")),
        "exiting loop" => (Tag::Loop, Template("exit  session={session}")),
        "cancel" => (Tag::Loop, Template("cancelled by user  session={session}")),
        "process" => match record.error().as_deref() {
            Some("Aborted") => (Tag::Loop, Template("aborted  session={session} msg={messageID}")),
            Some(_) => (Tag::Err, Template("failed  session={session} msg={messageID}")),
            None => (Tag::Msg, Template("process  session={session} msg={messageID}")),
        },
        "created" => (Tag::Sess, Template("created  {slug} ({id}) title={title}")),
        "command" => (Tag::Cmd, Template("command={command} session={session} agent={agent}")),
        "event"
        | "event connected"
        | "event disconnected"
        | "global event connected"
        | "global event disconnected"
        | "disposing instance"
        | "disposing all instances"
        | "duplicate skill name" => (Tag::Evt, Message(&["event.type", "name"])),
        "cleanup" => (Tag::Clean, Message(&["prune"])),
        "reverting" | "unreverting" | "restore" | "upgraded" | "initialized" | "file" => (Tag::Misc, Fields),
        "stream error" => (Tag::Err, Template("stream error  provider={providerID} model={modelID}")),
        "cleanup failed"
        | "failed to load plugin"
        | "failed to sync share"
        | "failed to add snapshot files"
        | "failed to initialize fff"
        | "Failed to fetch models.dev"
        | "subtask execution failed" => (Tag::Err, Message(&["path", "stderr"])),
        "spawning process" => (Tag::Log, Message(&["command", "args"])),
        _ => (Tag::Log, Message(&["file", "sessionID"])),
    }
}
