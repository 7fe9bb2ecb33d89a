//! An entry that borrows from its line, so that a large log is read without copying it.

use std::borrow::Cow;

use loopbell_model::{AskKind, Level, LogEntry, Millis, Step, StepKind, Tag, visible};

pub struct Entry<'a> {
    pub at: Option<Millis>,
    pub tag: Tag,
    pub level: Level,
    pub colour: Colour,
    pub directory: Option<Cow<'a, str>>,
    pub session: Option<Cow<'a, str>>,
    /// A [`single_line`].
    pub text: Cow<'a, str>,
    /// As opencode wrote it; empty for a live step.
    pub raw: Cow<'a, str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    Dim,
    Red,
    Green,
    Yellow,
    Blue,
    Magenta,
    Cyan,
}

impl Colour {
    pub fn of(tag: Tag) -> Self {
        match tag {
            Tag::Boot => Self::Cyan,
            Tag::Watch => Self::Blue,
            Tag::File | Tag::Perm => Self::Yellow,
            Tag::Llm => Self::Magenta,
            Tag::Sess | Tag::Cmd => Self::Green,
            Tag::Err => Self::Red,
            _ => Self::Dim,
        }
    }

    pub(super) fn of_eval(permission: &str, allowed: bool) -> Self {
        if allowed && permission != "edit" { Self::Dim } else { Self::Yellow }
    }
}

impl Entry<'_> {
    pub(super) fn owned(&self) -> Entry<'static> {
        let own = |text: &Cow<str>| Cow::Owned(text.to_string());
        let (directory, session) = (self.directory.as_ref().map(own), self.session.as_ref().map(own));
        Entry { directory, session, text: own(&self.text), raw: own(&self.raw), ..*self }
    }

    /// Worded like the line that opencode 1 logs for it.
    pub(super) fn of_step(Step { at, session, directory, what, .. }: &Step) -> Entry<'static> {
        let tag = Tag::of_step(what);
        let (colour, text) = match what {
            StepKind::Started => (None, format!("loop  session={session}")),
            StepKind::Tool { permission, activity } => {
                (Some(Colour::of_eval(permission, true)), format!("eval  perm={permission} pat={}", activity.target))
            }
            StepKind::Edited { path } => (None, format!("touching  {}", path.display())),
            StepKind::Asked { kind, summary } => match kind {
                AskKind::Edit => (None, format!("asking  perm=edit patterns={summary}")),
                AskKind::Command => (None, format!("asking  perm=bash patterns={summary}")),
                AskKind::Question => (None, format!("asking  question={summary}")),
                AskKind::Other => (None, format!("asking  {summary}")),
            },
            StepKind::Answered { approved: true } => (Some(Colour::Green), format!("replied session={session}")),
            StepKind::Answered { approved: false } => (None, format!("rejected session={session}")),
            StepKind::Retrying { reason } => (None, format!("retry  session={session} err={reason}")),
            StepKind::Finished => (Some(Colour::Blue), format!("exit  session={session}")),
            StepKind::Failed { reason } => (None, format!("failed  session={session} err={reason}")),
            StepKind::Stopped => (Some(Colour::Yellow), format!("cancelled by user  session={session}")),
        };
        let level = match what {
            StepKind::Failed { .. } => Level::Error,
            StepKind::Retrying { .. } => Level::Warning,
            _ => Level::Info,
        };
        Entry {
            at: Some(*at),
            tag,
            level,
            colour: colour.unwrap_or(Colour::of(tag)),
            directory: directory.as_ref().map(|directory| directory.display().to_string().into()),
            session: Some(session.to_string().into()),
            text: single_line(&text).into_owned().into(),
            raw: "".into(),
        }
    }
}

impl From<&Entry<'_>> for LogEntry {
    fn from(entry: &Entry) -> Self {
        Self {
            at: entry.at,
            tag: entry.tag,
            level: entry.level,
            directory: entry.directory.as_deref().map(Into::into),
            session: entry.session.as_deref().map(Into::into),
            text: entry.text.to_string(),
            raw: entry.raw.to_string(),
        }
    }
}

/// [`visible`] text whose line feeds are spelled out too. Nothing is cut or folded.
pub fn single_line(text: &str) -> Cow<'_, str> {
    // With no early exit, this checks many bytes at once.
    let plain = text.bytes().fold(true, |plain, byte| plain & (b' '..=b'~').contains(&byte));
    if plain { text.into() } else { visible(text).replace('\n', "<U+000A>").into() }
}
