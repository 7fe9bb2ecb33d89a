//! Shows an ask or a change in the user's own diff tool, on private copies.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::Arc;
use std::time::Duration;
use std::{fs, io};

use loopbell_api::Reply;
use loopbell_core::Refusal;
use loopbell_model::*;
use loopbell_opencode::discover;
use loopbell_settings::{cannot_write, problem};
use tempfile::TempDir;
use tokio::process::Command;

use crate::engine::{Engine, Topic};
use crate::wording;

/// Each file opens a window or a tab.
const MOST_FILES: usize = 30;
/// A change is never settled, so its copies go after this long.
const CHANGE_SHOWN: Duration = Duration::from_secs(3_600);

pub struct Copies {
    pairs: Vec<[PathBuf; 2]>,
    _folder: TempDir,
}

impl Engine {
    pub async fn open_tool(self: &Arc<Self>, id: String) -> Result<Reply, Problem> {
        let path = discover::shell_folders().await.path.as_ref();
        let line = self.lock().settings.review.tool.clone();
        if let Some(review) = self.review_named(&id)? {
            let mut copies = review.copies.lock();
            let made = match copies.take() {
                Some(made) => made,
                None => self.copy(review.proposals().iter().map(sides).collect())?,
            };
            launch(&line, path, copies.insert(made))?;
        } else {
            let versions = self.journal.read(move |history| history.versions(&ChangeId(id))).await?;
            let both = |file: loopbell_review::FileWrite| {
                (file.path, [file.expected, file.bytes].map(Option::unwrap_or_default))
            };
            let copies = self.copy(versions.into_iter().map(both).collect())?;
            launch(&line, path, &copies)?;
            tokio::spawn(async move {
                tokio::time::sleep(CHANGE_SHOWN).await;
                drop(copies);
            });
        }
        self.set_problem(Topic::Tool, None);
        Ok(Reply::Done)
    }

    pub(super) fn remove_old_copies(&self) {
        let _ = fs::remove_dir_all(self.copies_folder());
    }

    fn copies_folder(&self) -> PathBuf {
        self.setup.folders.state.join("diffs")
    }

    fn copy(&self, files: Vec<(PathBuf, [Vec<u8>; 2])>) -> Result<Copies, Problem> {
        match files.len() {
            0 => Err(wording::refusal(Refusal::NotAnEdit)),
            count if count > MOST_FILES => {
                Err(problem!(Code::Refused, "tool-too-many", count = count, most = MOST_FILES))
            }
            _ => {
                let parent = self.copies_folder();
                tokio::task::block_in_place(|| write_copies(&parent, files))
                    .map_err(|error| cannot_write(&parent, &error))
            }
        }
    }
}

/// Where the result is not known, opencode's own diff stands in for it.
fn sides(file: &Proposal) -> (PathBuf, [Vec<u8>; 2]) {
    let before = file.before.clone().unwrap_or_default();
    match &file.after {
        Proposed::Bytes(after) => (file.path.clone(), [before, after.clone()]),
        Proposed::Deleted => (file.path.clone(), [before, Vec::new()]),
        Proposed::Unsure(diff) => (file.path.with_added_extension("diff"), [Vec::new(), diff.clone().into()]),
    }
}

/// The copies are read-only, since an edit to one would go nowhere. They keep the file's extension, for its colours.
fn write_copies(parent: &Path, files: Vec<(PathBuf, [Vec<u8>; 2])>) -> io::Result<Copies> {
    fs::create_dir_all(parent)?;
    let folder = TempDir::new_in(parent)?;
    let mut pairs = Vec::new();
    for (number, (path, sides)) in files.into_iter().enumerate() {
        let pair =
            ["before", "after"].map(|side| folder.path().join(number.to_string()).join(side).join(plain_name(&path)));
        for (copy, bytes) in pair.iter().zip(sides) {
            copy.parent().map_or(Ok(()), fs::create_dir_all)?;
            fs::write(copy, bytes)?;
            let mut permissions = copy.metadata()?.permissions();
            permissions.set_readonly(true);
            fs::set_permissions(copy, permissions)?;
        }
        pairs.push(pair);
    }
    Ok(Copies { pairs, _folder: folder })
}

/// A model chose the name, and the user's command may hand it to a shell.
fn plain_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.chars().map(|c| if c.is_alphanumeric() || ".-".contains(c) { c } else { '_' }).collect()
}

fn launch(line: &str, path: Option<&OsString>, copies: &Copies) -> Result<(), Problem> {
    let failed = |cause: String| problem!(Code::Failed, "tool-failed", command = line, cause = cause);
    // On Windows a backslash is part of a path.
    let words = shell_words::split(&if cfg!(windows) { line.replace('\\', "/") } else { line.to_owned() });
    let words = words.map_err(|error| failed(error.to_string()))?;
    let program = which::which_in(words.first().map_or("", String::as_str), path, ".");
    let program = program.map_err(|error| failed(error.to_string()))?;
    for pair in &copies.pairs {
        let mut tool = Command::new(&program);
        discover::detach(&mut tool).envs(path.map(|path| ("PATH", path)));
        tool.args(arguments(&words[1..], pair)).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        tool.spawn().map_err(|error| failed(error.to_string()))?;
    }
    Ok(())
}

/// A command that names neither copy gets both at its end.
fn arguments(words: &[String], pair: &[PathBuf; 2]) -> Vec<OsString> {
    let [before, after] = pair.each_ref().map(|path| path.to_string_lossy());
    let filled: Vec<_> =
        words.iter().map(|word| word.replace("{before}", &before).replace("{after}", &after)).collect();
    let appended = pair.iter().filter(|_| filled == words).map(OsString::from);
    filled.iter().map(OsString::from).chain(appended).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn copies_stay_apart_have_harmless_names_and_go_with_their_owner() {
        let parent = tempfile::tempdir().unwrap();
        let file = |folder: &str| (Path::new(folder).join("$(x) 'é'.rs"), [b"old".to_vec(), folder.into()]);
        let copies = write_copies(parent.path(), vec![file("a"), file("b")]).unwrap();
        let read = |path: &PathBuf| fs::read_to_string(path).unwrap();
        assert_eq!(copies.pairs.iter().flatten().map(read).collect::<Vec<_>>(), ["old", "a", "old", "b"]);
        assert!(copies.pairs[0][1].ends_with("after/__x___é_.rs"));
        drop(copies);
        assert_eq!(fs::read_dir(parent.path()).unwrap().count(), 0);
    }

    #[test]
    fn a_path_is_one_argument_wherever_it_goes() {
        let pair = ["/a b".into(), "/c".into()];
        assert_eq!(arguments(&["--right={after}".into(), "{before}".into()], &pair), ["--right=/c", "/a b"]);
        assert_eq!(arguments(&["-d".into()], &pair), ["-d", "/a b", "/c"]);
    }
}
