//! What the agent is told of a review.

use std::path::Path;

use loopbell_model::*;
use loopbell_review::FileWrite;
use loopbell_settings::{problem, text};

/// A longer diff would crowd the model's context, so it is sent to read the files instead.
const LONGEST_DIFF: usize = 12_000;
const LONGEST_QUOTE: usize = 200;

pub fn names(files: &[Proposal]) -> String {
    files.iter().map(|file| file.path.display().to_string()).collect::<Vec<_>>().join(", ")
}

/// `None` if the user has said nothing.
pub fn feedback(Feedback { message, comments }: &Feedback, proposals: &[Proposal]) -> Result<Option<String>, Problem> {
    let comments = comments.iter().filter(|comment| !comment.text.trim().is_empty());
    let comments = comments.map(|comment| on_line(comment, proposals)).collect::<Result<Vec<_>, _>>()?;
    let parts = [message.trim().to_owned()].into_iter().chain(comments).filter(|part| !part.is_empty());
    Ok(parts.reduce(|all, part| format!("{all}\n\n{part}")))
}

/// The line is quoted, since the model has never seen the numbers of the lines that it proposed.
fn on_line(LineComment { path, line, removed, text }: &LineComment, proposals: &[Proposal]) -> Result<String, Problem> {
    let shown = path.display().to_string();
    let missing = || problem!(Code::Usage, "comment-misplaced", path = shown.as_str(), line = line.to_string());
    let file = proposals.iter().find(|file| file.path == *path).ok_or_else(missing)?;
    let bytes = match &file.after {
        Proposed::Unsure(_) => return Ok(format!("{shown}:{line}\n{}", text.trim())),
        Proposed::Bytes(after) if !removed => after.as_slice(),
        _ => file.before.as_deref().unwrap_or_default(),
    };
    let quoted =
        line.checked_sub(1).and_then(|index| bytes.split(|byte| *byte == b'\n').nth(index)).ok_or_else(missing)?;
    let quoted = one_line(String::from_utf8_lossy(quoted).trim_start_matches('\u{feff}'), LONGEST_QUOTE);
    let key = if *removed { "agent-comment-removed" } else { "agent-comment" };
    Ok(format!("{}\n> {quoted}\n{}", text!(key, path = shown, line = line.to_string()), text.trim()))
}

pub fn applied(proposals: &[Proposal], writes: &[FileWrite], project: &Path, said: Option<String>) -> String {
    let as_proposal = |write: &FileWrite| Proposal {
        path: write.path.clone(),
        moved_from: None,
        adds: false,
        before: write.expected.clone(),
        after: write.bytes.clone().map_or(Proposed::Deleted, Proposed::Bytes),
    };
    let applied: Vec<_> = writes.iter().map(as_proposal).collect();
    let diff = loopbell_review::unified(&loopbell_review::preview(&applied, project), project);
    let outcome = match diff.len() {
        _ if applied.is_empty() => text!("agent-skipped"),
        _ if loopbell_review::intact(proposals).is_ok_and(|whole| whole == writes) => {
            text!("agent-applied", files = names(&applied))
        }
        ..=LONGEST_DIFF => format!("{}\n\n{diff}", text!("agent-partly-applied", files = names(&applied))),
        _ => text!("agent-partly-applied", files = names(&applied)),
    };
    said.into_iter().fold(outcome, |outcome, said| format!("{outcome}\n\n{}\n{said}", text!("agent-user-adds")))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn comment(line: usize, removed: bool) -> Result<Option<String>, Problem> {
        let (before, after) = (Some(b"keep\r\nold\r\n".to_vec()), Proposed::Bytes(b"keep\r\n  new\r\n".to_vec()));
        let file = Proposal { path: "/a".into(), moved_from: None, adds: false, before, after };
        let comments = vec![LineComment { path: "/a".into(), line, removed, text: " Why? ".into() }];
        feedback(&Feedback { message: "No.".into(), comments }, &[file])
    }

    #[test]
    fn a_comment_quotes_its_own_side_of_the_line_and_one_on_no_line_is_refused() {
        assert_eq!(comment(2, false).unwrap().unwrap(), "No.\n\nOn /a, line 2 as you proposed it:\n> new\nWhy?");
        assert!(comment(2, true).unwrap().unwrap().ends_with("would remove:\n> old\nWhy?"));
        assert_eq!([0, 9].map(|line| comment(line, false).unwrap_err().code), [Code::Usage; 2]);
        assert_eq!(feedback(&Feedback { message: " ".into(), comments: Vec::new() }, &[]), Ok(None));
    }
}
