//! `loopbell prompt`.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use loopbell_api::{Prompt, PromptDelivery, PromptReply, PromptRequest, Reply};
use loopbell_model::*;
use loopbell_remote::border::folder_name;
use loopbell_settings::{Folders, problem, text};
use serde_json::json;

use super::{Printed, Prompter, input};
use crate::args::{Place, file_anywhere};
use crate::{daemon, output};

#[derive(clap::Args)]
#[group(skip)]
#[command(group = clap::ArgGroup::new("where").args(["session", "new", "quick", "worktree"]))]
pub struct Args {
    #[command(flatten)]
    place: Place,
    #[arg(long, help = text!("help-prompt-new"))]
    new: bool,
    #[arg(long, help = text!("help-prompt-quick"))]
    quick: bool,
    #[arg(long, help = text!("help-prompt-worktree"))]
    worktree: bool,
    #[arg(long, value_name = "F", help = text!("help-prompt-file"))]
    file: Option<PathBuf>,
    #[arg(long, requires = "file", value_name = "A-B", value_parser = line_range, help = text!("help-prompt-lines"))]
    lines: Option<RangeInclusive<usize>>,
    #[arg(long, help = text!("help-prompt-selection"))]
    selection: bool,
    #[arg(long, value_name = "F", help = text!("help-prompt-image"))]
    image: Vec<PathBuf>,
    #[arg(long, help = text!("help-prompt-agent"))]
    agent: Option<String>,
    #[arg(long, value_name = "PROVIDER/MODEL[:VARIANT]", value_parser = super::model, help = text!("help-prompt-model"))]
    model: Option<ModelChoice>,
    #[arg(long, help = text!("help-prompt-queue"))]
    queue: bool,
    #[arg(long, conflicts_with_all = ["queue", "new", "worktree", "image"], help = text!("help-prompt-reject"))]
    reject: bool,
    #[arg(long, help = text!("help-prompt-drop-undo"))]
    drop_undo: bool,
    #[arg(long, help = text!("help-prompt-id"))]
    id: Option<String>,
    #[arg(long, value_name = "PATH", help = text!("help-prompt-opencode"))]
    opencode: Option<PathBuf>,
    #[arg(long, help = text!("help-prompt-wait"))]
    wait: bool,
    #[arg(required_unless_present_any = ["file", "selection", "image"], help = text!("help-prompt-text"))]
    text: Vec<String>,
}

fn line_range(given: &str) -> Result<RangeInclusive<usize>, String> {
    let (first, last) = given.split_once('-').unwrap_or((given, given));
    match (first.trim().parse(), last.trim().parse()) {
        (Ok(first), Ok(last)) if 1 <= first && first <= last => Ok(first..=last),
        _ => Err(text!("usage-line-range")),
    }
}

pub(super) async fn run(folders: &Folders, arguments: Args) -> Result<Printed, Problem> {
    let Args { mut place, new, quick, worktree, file, lines, selection, image, agent, model, .. } = arguments;
    let text = match (arguments.text == ["-"], selection) {
        (true, true) => return Err(problem!(Code::Usage, "cli-stdin-twice")),
        (true, false) => input::standard_input()?,
        (false, _) => arguments.text.join(" "),
    };
    let quote = if selection {
        Some(input::selection(input::standard_input()?, file, lines)?)
    } else {
        file.map(|file| input::quote(&file, lines)).transpose()?
    };
    let images = image.iter().map(|path| input::image(path)).collect::<Result<_, _>>()?;

    let prompter = Prompter::starting(folders).await?;
    if let Some(path) = arguments.opencode {
        // A bare name is looked for on the PATH.
        let path =
            if path.components().count() > 1 { file_anywhere(&path.to_string_lossy()).unwrap_or(path) } else { path };
        prompter.ask(PromptRequest::ChooseOpencode { path }).await?;
    }
    if (new || quick || worktree) && place.dir.is_none() {
        place.dir = prompter.working_project().await?;
    }
    let target = match (quick, worktree) {
        (true, _) => Target::QuickSession { directory: prompter.project_at(place).await? },
        (_, true) => Target::NewWorktree { directory: prompter.project_at(place).await? },
        _ => prompter.resolve(place, new).await?,
    };
    let delivery = match (arguments.reject, arguments.queue) {
        (true, _) => PromptDelivery::Reject { ask: ask_of(&prompter, &target).await? },
        (_, true) => PromptDelivery::Queue,
        _ => PromptDelivery::Steer,
    };
    let (is_quick, rejects) = (matches!(target, Target::QuickSession { .. }), arguments.reject);

    let id = arguments.id.unwrap_or_else(loopbell_opencode::managed::random_hex);
    let (pastes, drop_undo) = (Vec::new(), arguments.drop_undo);
    let prompt = Prompt { id: id.clone(), target, text, quote, pastes, images, agent, model, delivery, drop_undo };
    let sent =
        prompter.ask(PromptRequest::Prompt(prompt.into())).await.map_err(|problem| super::with_retry(problem, &id));
    let Reply::Prompt(PromptReply::Sent { session }) = sent? else { return Err(daemon::mismatch()) };

    if !rejects && open_ask(&prompter, &session).await.is_ok_and(|ask| ask.is_some()) {
        eprintln!("{}", text!("cli-behind-ask"));
    }
    if arguments.wait {
        let answer = prompter.text(PromptRequest::AwaitAnswer { id }).await?;
        return Ok((json!({ "session": session, "answer": answer }), answer));
    }
    // The active session can be in another project than the user thinks.
    let project = prompter
        .state()
        .await
        .ok()
        .and_then(|state| state.sessions.iter().find(|one| one.id == session)?.directory.clone());
    let (name, key) = (session.as_ref(), if is_quick { "cli-sent-quick" } else { "cli-sent" });
    let project = project.as_deref().map(|project| format!("{}: ", output::path_line(folder_name(project).as_ref())));
    let readable = project.unwrap_or_default() + &text!(key, session = name);
    Ok((json!({ "session": session }), readable))
}

async fn open_ask(prompter: &Prompter, session: &SessionId) -> Result<Option<AskId>, Problem> {
    Ok(prompter.state().await?.asks.iter().find(|ask| ask.session.as_ref() == Some(session)).map(|ask| ask.id.clone()))
}

async fn ask_of(prompter: &Prompter, target: &Target) -> Result<AskId, Problem> {
    let ask = open_ask(prompter, &prompter.session_of(target.clone()).await?).await?;
    ask.ok_or_else(|| problem!(Code::Settled, "cli-no-ask-there"))
}
