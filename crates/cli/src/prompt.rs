//! `loopbell prompt`.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use loopbell_api::{
    ClientError, Excerpt, MAX_PROMPT, PromptDelivery, PromptReply, PromptRequest, Quote, Reply, Request, Role, Update,
    Updates,
};
use loopbell_model::*;
use loopbell_settings::{Folders, problem, text};
use serde_json::json;

use crate::args::Place;
use crate::daemon::{self, Daemon};
use crate::output;

#[derive(Subcommand)]
pub enum Command {
    #[command(about = text!("help-prompt"))]
    Prompt(Prompt),
    #[command(about = text!("help-abort"))]
    Abort(Place),
}

#[derive(Args)]
pub struct Prompt {
    #[command(flatten)]
    pub place: Place,
    #[arg(long, conflicts_with = "session", help = text!("help-prompt-new"))]
    pub new: bool,
    #[arg(long, help = text!("help-prompt-file"))]
    pub file: Option<PathBuf>,
    #[arg(long, requires = "file", value_name = "A-B", value_parser = line_range, help = text!("help-prompt-lines"))]
    pub lines: Option<RangeInclusive<usize>>,
    #[arg(long, help = text!("help-prompt-wait"))]
    pub wait: bool,
    #[arg(required = true, help = text!("help-prompt-text"))]
    pub text: Vec<String>,
}

fn line_range(given: &str) -> Result<RangeInclusive<usize>, String> {
    let (first, last) = given.split_once('-').unwrap_or((given, given));
    match (first.trim().parse(), last.trim().parse()) {
        (Ok(first), Ok(last)) if 1 <= first && first <= last => Ok(first..=last),
        _ => Err(text!("usage-line-range")),
    }
}

pub async fn run(folders: &Folders, command: Command, json: bool) -> Result<(), Problem> {
    match command {
        Command::Prompt(arguments) => send(folders, arguments, json).await,
        Command::Abort(place) => {
            let session = crate::commands::session_at(folders, place).await?;
            let reply = daemon::request(folders, Request::Prompt(PromptRequest::Abort { session })).await?;
            if json {
                output::json(&reply)
            } else {
                output::line(&text!("cli-aborted"))
            }
            Ok(())
        }
    }
}

async fn send(folders: &Folders, arguments: Prompt, json: bool) -> Result<(), Problem> {
    loopbell_engine::refuse_agent()?;
    let Prompt { place, new, file, lines, wait, text } = arguments;
    let text = if text == ["-"] { read_text(io::stdin(), "-".as_ref())? } else { text.join(" ") };
    let quote = file.map(|file| quote(&file, lines)).transpose()?;

    let (daemon, mut updates) = Daemon::connect(folders, if wait { Role::Watcher } else { Role::Command }).await?;
    let resolve =
        Request::Prompt(PromptRequest::Resolve { directory: place.dir, session: place.session.map(SessionId), new });
    let Reply::Prompt(PromptReply::Target { target }) = daemon.request(resolve).await? else {
        return Err(daemon::mismatch());
    };
    let sent_at = loopbell_engine::now();
    let prompt = loopbell_api::Prompt {
        id: String::new(),
        target,
        text,
        quote,
        images: Vec::new(),
        agent: None,
        model: None,
        delivery: PromptDelivery::Steer,
        drop_undo: false,
    };
    let Reply::Prompt(PromptReply::Sent { session }) =
        daemon.request(Request::Prompt(PromptRequest::Prompt(prompt.into()))).await?
    else {
        return Err(daemon::mismatch());
    };
    let (data, readable) = if wait {
        turn_end(&mut updates, &session, sent_at).await?;
        let Reply::Text { text } =
            daemon.request(Request::Prompt(PromptRequest::LastMessage { session: session.clone() })).await?
        else {
            return Err(daemon::mismatch());
        };
        (json!({ "session": session, "answer": text }), text)
    } else {
        (json!({ "session": session }), text!("cli-sent", session = session.as_ref()))
    };
    if json {
        let _ = output::json_line(&data);
    } else {
        output::line(&readable);
    }
    Ok(())
}

async fn turn_end(updates: &mut Updates, id: &SessionId, sent_at: Millis) -> Result<(), Problem> {
    let mut has_run = false;
    while let Some(update) = updates.recv().await {
        let Update::State(state) = update else { continue };
        let Some(session) = state.sessions.iter().find(|session| session.id == *id) else {
            if has_run { break } else { continue }
        };
        match session.state {
            SessionState::Working | SessionState::Waiting | SessionState::Retrying | SessionState::Stalled => {
                has_run = true
            }
            _ if session.since < sent_at => {}
            SessionState::Done => return Ok(()),
            SessionState::Failed => {
                return Err(problem!(
                    Code::Failed,
                    "cli-turn-failed",
                    reason = session.reason.clone().unwrap_or_default()
                ));
            }
            SessionState::Idle if has_run => break,
            SessionState::Idle => {}
        }
    }
    Err(if updates.is_closed() {
        daemon::worded(ClientError::Lost)
    } else {
        problem!(Code::Failed, "cli-turn-stopped")
    })
}

fn quote(path: &Path, lines: Option<RangeInclusive<usize>>) -> Result<Quote, Problem> {
    let real = dunce::canonicalize(path).map_err(|error| unreadable(path, &error))?;
    let mut file = BufReader::new(File::open(&real).map_err(|error| unreadable(path, &error))?);
    let Some((first, last)) = lines.map(RangeInclusive::into_inner) else {
        return Ok(Quote { text: read_text(file, path)?, origin: Some(Excerpt { path: real, lines: None }) });
    };
    for _ in 1..first {
        if file.skip_until(b'\n').map_err(|error| unreadable(path, &error))? == 0 {
            break;
        }
    }
    let (mut bytes, mut count) = (Vec::new(), 0);
    let mut file = file.take(MAX_PROMPT as u64 + 1);
    while count <= last - first && file.read_until(b'\n', &mut bytes).map_err(|error| unreadable(path, &error))? > 0 {
        count += 1;
    }
    if count == 0 {
        return Err(problem!(Code::Usage, "cli-no-such-line", path = path.display().to_string(), line = first));
    }
    let origin = Excerpt { path: real, lines: Some((first, first + count - 1)) };
    Ok(Quote { text: read_text(&bytes[..], path)?, origin: Some(origin) })
}

fn read_text(source: impl Read, name: &Path) -> Result<String, Problem> {
    let mut bytes = Vec::new();
    source.take(MAX_PROMPT as u64 + 1).read_to_end(&mut bytes).map_err(|error| unreadable(name, &error))?;
    if bytes.len() > MAX_PROMPT {
        return Err(problem!(Code::Refused, "prompt-too-long", mib = MAX_PROMPT >> 20));
    }
    let text = io::read_to_string(&bytes[..]).map_err(|error| unreadable(name, &error))?;
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}

fn unreadable(path: &Path, error: &io::Error) -> Problem {
    problem!(Code::Failed, "cli-unreadable", path = path.display().to_string(), cause = error.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quote_has_the_lines_that_exist_and_says_which() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a b.txt");
        std::fs::write(&path, "\u{feff}one\r\ntwo\r\nthree").unwrap();
        assert_eq!(quote(&path, Some(1..=1)).unwrap().text, "one\r\n");
        let tail = quote(&path, Some(2..=9)).unwrap();
        assert_eq!(tail.text, "two\r\nthree");
        assert!(tail.origin.unwrap().ends_with("a b.txt:2-3"));
        assert_eq!(quote(&path, Some(4..=4)).unwrap_err().code, Code::Usage);
    }
}
