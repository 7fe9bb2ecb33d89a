//! The commands that show and settle asks.

mod insights;

use std::path::PathBuf;

use clap::{Args, Subcommand};
use loopbell_api::{Reply, Request};
use loopbell_model::*;
use loopbell_settings::{Folders, problem, text};

use crate::args::Place;
use crate::commands::session_at;
use crate::files::Files;
use crate::{daemon, output};

#[derive(Subcommand)]
pub enum Command {
    #[command(about = text!("help-diff"))]
    Diff {
        id: String,
        #[arg(long, help = text!("help-diff-tool"))]
        tool: bool,
        #[arg(long, conflicts_with = "tool", help = text!("help-diff-upcoming"))]
        upcoming: bool,
        #[arg(long, conflicts_with_all = ["tool", "upcoming"], help = text!("help-diff-insights"))]
        insights: bool,
    },
    #[command(about = text!("help-approve"))]
    Approve(Approve),
    #[command(about = text!("help-reject"))]
    Reject {
        ask: String,
        #[command(flatten)]
        remarks: Remarks,
        #[arg(long, help = text!("help-reject-stop"))]
        stop: bool,
        #[arg(long, conflicts_with = "stop", help = text!("help-reject-only"))]
        only: bool,
    },
    #[command(about = text!("help-answer"))]
    Answer {
        ask: String,
        #[arg(required = true, value_name = "VALUE", help = text!("help-answer-values"))]
        values: Vec<String>,
    },
    #[command(about = text!("help-try"))]
    Try {
        ask: String,
        #[arg(long, help = text!("help-try-off"))]
        off: bool,
    },
    #[command(about = text!("help-grants"))]
    Grants,
    #[command(about = text!("help-revoke"))]
    Revoke {
        #[arg(required_unless_present = "turn")]
        grant: Option<String>,
        #[arg(long, value_name = "S", conflicts_with = "grant", help = text!("help-revoke-turn"))]
        turn: Option<String>,
    },
}

#[derive(Args)]
#[command(group = clap::ArgGroup::new("whole").conflicts_with_all(["part", "message", "comment"]))]
#[command(group = clap::ArgGroup::new("part").multiple(true))]
pub struct Approve {
    ask: String,
    #[arg(long, group = "whole", help = text!("help-approve-always"))]
    always: bool,
    #[arg(long, group = "whole", help = text!("help-approve-turn"))]
    turn: bool,
    #[arg(long, group = "whole", value_delimiter = ',', value_name = "SEAL", help = text!("help-approve-with"))]
    with: Vec<String>,
    #[arg(long, group = "part", value_delimiter = ',', value_name = "1,3", help = text!("help-approve-hunks"))]
    hunks: Vec<usize>,
    #[arg(long, group = "part", value_name = "PATH", help = text!("help-approve-file"))]
    file: Vec<PathBuf>,
    #[arg(long, group = "part", num_args = 2, value_names = ["PATH", "YOURS"], help = text!("help-approve-edit"))]
    edit: Vec<PathBuf>,
    #[command(flatten)]
    remarks: Remarks,
}

#[derive(Args)]
pub struct Remarks {
    #[arg(short, long, value_name = "TEXT", allow_hyphen_values = true, help = text!("help-reject-message"))]
    message: Option<String>,
    #[arg(long, num_args = 2, value_names = ["PATH:LINE", "TEXT"], help = text!("help-reject-comment"))]
    comment: Vec<String>,
}

pub async fn run(folders: &Folders, command: Command, json: bool) -> Result<(), Problem> {
    let answering = |ask: String, answer| Request::Answer { ask: AskId(ask), answer };
    let (request, confirmation) = match command {
        Command::Diff { id, tool: true, .. } => (Request::OpenTool { id }, text!("cli-shown")),
        Command::Diff { id, upcoming: true, .. } => {
            (Request::Upcoming { ask: AskId(id) }, text!("cli-nothing-upcoming"))
        }
        Command::Diff { id, insights: true, .. } => (Request::Insights { id, callers: true }, text!("insight-none")),
        Command::Diff { id, .. } if json => (Request::Detail { id }, String::new()),
        Command::Diff { id, .. } => {
            if loopbell_opencode::is_ask_id(split_label(&id).map_or(&id, |(_, there)| there))
                && let Reply::Cautions { files } =
                    daemon::request(folders, Request::Cautions { ask: AskId(id.clone()) }).await?
            {
                files.iter().for_each(warn);
            }
            output::readable(&daemon::request(folders, Request::Patch { id: id.clone() }).await?, None);
            insights::after_patch(folders, id).await;
            return Ok(());
        }
        Command::Approve(approve) => {
            (answering(approve.ask.clone(), approval(folders, approve).await?), text!("cli-allowed"))
        }
        Command::Reject { ask, remarks, stop, only } => {
            let feedback = feedback(folders, &ask, remarks).await?;
            let answer = match (stop, only) {
                (true, _) => Answer::Stop { feedback },
                (_, true) => Answer::Part { hunks: Vec::new(), edited: Vec::new(), feedback },
                _ => Answer::Reject { feedback },
            };
            (answering(ask, answer), text!("cli-rejected"))
        }
        Command::Answer { ask, values } => {
            (answering(ask.clone(), choices(folders, &ask, values).await?), text!("cli-answered"))
        }
        Command::Try { ask, off } => (
            Request::Try { ask: AskId(ask), on: !off },
            if off { text!("cli-taken-back") } else { text!("cli-trying") },
        ),
        Command::Grants => (Request::Grants, text!("cli-no-grants")),
        Command::Revoke { grant: Some(grant), .. } => (Request::Revoke { grant }, text!("cli-revoked")),
        Command::Revoke { turn: session, .. } => (
            Request::Distrust { session: session_at(folders, Place { dir: None, session }).await? },
            text!("cli-revoked"),
        ),
    };
    match daemon::request(folders, request).await? {
        reply if json => output::json(&reply),
        Reply::Upcoming { edits } if !edits.is_empty() => edits.iter().for_each(print_upcoming),
        Reply::Insights { files } if files.iter().any(|file| !insights::lines(file).is_empty()) => {
            files.iter().flat_map(insights::lines).for_each(|line| output::line(&line))
        }
        Reply::Grants { grants, unlisted } if !grants.is_empty() || !unlisted.is_empty() => {
            print_grants(&grants, &unlisted)
        }
        reply => output::readable(&reply, Some(confirmation)),
    }
    Ok(())
}

async fn approval(folders: &Folders, approve: Approve) -> Result<Answer, Problem> {
    let Approve { ask, always, turn, with, mut hunks, file, edit, remarks } = approve;
    if hunks.is_empty() && file.is_empty() && edit.is_empty() {
        return match (always, turn) {
            // opencode drops the message of an approval.
            _ if remarks.message.is_some() || !remarks.comment.is_empty() => {
                Err(problem!(Code::Usage, "cli-remark-needs-part"))
            }
            (true, _) => Ok(Answer::Always),
            (_, true) => Ok(Answer::AllowTurn),
            _ if with.is_empty() => Ok(Answer::Allow),
            _ => Ok(Answer::AllowSeen { seals: with }),
        };
    }
    let files = if file.is_empty() && edit.is_empty() { Files::default() } else { Files::of(folders, &ask).await? };
    for path in &file {
        let named = files.named(path)?;
        let moves_with = |other: &&FileDiff| {
            other.path == named.path
                || [(other, &named), (&named, other)]
                    .iter()
                    .any(|(to, from)| to.moved_from.as_ref() == Some(&from.path))
        };
        hunks.extend(files.all.iter().filter(moves_with).flat_map(|file| &file.hunks).map(|hunk| hunk.number));
    }
    let edited = edit.as_chunks().0.iter().map(|[path, yours]| {
        let unreadable = |error: std::io::Error| {
            problem!(
                Code::Failed,
                "cli-version-unreadable",
                path = yours.display().to_string(),
                cause = error.to_string()
            )
        };
        Ok(EditedFile {
            path: files.named(path)?.path.clone(),
            text: std::fs::read_to_string(yours).map_err(unreadable)?,
        })
    });
    let edited = edited.collect::<Result<_, Problem>>()?;
    Ok(Answer::Part { hunks, edited, feedback: feedback(folders, &ask, remarks).await? })
}

async fn feedback(folders: &Folders, ask: &str, Remarks { message, comment }: Remarks) -> Result<Feedback, Problem> {
    let files = if comment.is_empty() { Files::default() } else { Files::of(folders, ask).await? };
    let comments = comment.as_chunks().0.iter().map(|[place, text]| {
        let parsed = place.rsplit_once(':').and_then(|(path, line)| Some((path, line.parse::<isize>().ok()?)));
        let (path, line) = parsed.ok_or_else(|| problem!(Code::Usage, "cli-comment-place", place = place.as_str()))?;
        let path = files.named(path.as_ref())?.path.clone();
        Ok(LineComment { path, line: line.unsigned_abs(), removed: line < 0, text: text.clone() })
    });
    Ok(Feedback { message: message.unwrap_or_default(), comments: comments.collect::<Result<_, Problem>>()? })
}

/// On standard error, so that the patch stays one.
fn warn(file: &Caution) {
    let path = output::path_line(&file.path);
    let inexact = file.is_inexact.then_some("cli-warn-inexact");
    let warnings = file.warnings.iter().map(|warning| match warning {
        Warning::OutsideProject => "cli-warn-outside",
        Warning::Secrets => "cli-warn-secrets",
        Warning::Ci => "cli-warn-ci",
        Warning::MostDeleted => "cli-warn-most-deleted",
        Warning::Corrupts => "cli-warn-corrupts",
        Warning::LineEndings => "cli-warn-line-endings",
        Warning::Overwrites => "cli-warn-overwrites",
    });
    warnings.chain(inexact).for_each(|key| output::aside(&text!(key, path = path.as_str())));
}

fn print_upcoming(UpcomingEdit { seal, files }: &UpcomingEdit) {
    let caution = |file: &FileDiff| Caution {
        path: file.path.clone(),
        warnings: file.warnings.clone(),
        is_inexact: matches!(file.content, DiffContent::Inexact { .. }),
    };
    files.iter().for_each(|file| warn(&caution(file)));
    let heading =
        seal.as_deref().map_or_else(|| text!("cli-upcoming-unsure"), |seal| text!("cli-upcoming", seal = seal));
    let patch = loopbell_engine::unified(files, &std::env::current_dir().unwrap_or_default());
    output::patch(&format!("# {heading}\n{patch}"));
}

fn print_grants(grants: &[Grant], unlisted: &[PathBuf]) {
    for Grant { id, directory, permission, pattern, .. } in grants {
        output::line(&format!("{id}  {permission}  {}  {}", one_line(pattern, 200), output::path_line(directory)));
    }
    unlisted.iter().for_each(|project| output::line(&text!("cli-grants-unlisted", path = output::path_line(project))));
}

/// One value for each question. A multiple choice takes all the values if it is alone, or else options joined by commas.
async fn choices(folders: &Folders, ask: &str, values: Vec<String>) -> Result<Answer, Problem> {
    let detail = daemon::request(folders, Request::Detail { id: ask.to_owned() }).await;
    let questions = if let Ok(Reply::Detail { detail: Detail::Question { questions }, .. }) = detail {
        questions
    } else {
        Vec::new()
    };
    if matches!(&questions[..], [only] if only.multiple) && values.len() > 1 {
        return Ok(Answer::Choices { answers: vec![values] });
    }
    let split = |(index, value): (usize, String)| {
        let options =
            questions.get(index).filter(|question| question.multiple).map_or(&[][..], |question| &question.options);
        let is_option =
            |part: &str| options.iter().any(|option| option.label.to_lowercase() == part.trim().to_lowercase());
        if !is_option(&value) && value.split(',').all(is_option) {
            value.split(',').map(String::from).collect()
        } else {
            vec![value]
        }
    };
    Ok(Answer::Choices { answers: values.into_iter().enumerate().map(split).collect() })
}
