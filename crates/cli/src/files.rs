//! Finds a file of an ask or a change by its path, written in any way that a command shows it.

use std::path::{Path, PathBuf, absolute};

use loopbell_api::{Reply, Request};
use loopbell_model::{Code, Detail, FileDiff, Problem, split_label};
use loopbell_settings::{Folders, problem};

use crate::daemon;

#[derive(Default)]
pub struct Files {
    pub all: Vec<FileDiff>,
    /// The folder from which `diff` shows their paths.
    directory: PathBuf,
}

impl Files {
    pub async fn of(folders: &Folders, id: &str) -> Result<Self, Problem> {
        Ok(match daemon::request(folders, Request::Detail { id: id.to_owned() }).await? {
            Reply::Detail { detail: Detail::Edit { files }, directory } => Self { all: files, directory },
            _ => Self::default(),
        })
    }

    /// The file at this path, or else the only one whose path ends so.
    pub fn named(&self, given: &Path) -> Result<&FileDiff, Problem> {
        match (self.at(given), &self.all.iter().filter(|file| file.path.ends_with(given)).collect::<Vec<_>>()[..]) {
            (Some(file), _) | (None, &[file]) => Ok(file),
            _ => Err(problem!(Code::Usage, "cli-not-in-ask", path = given.display().to_string())),
        }
    }

    fn at(&self, given: &Path) -> Option<&FileDiff> {
        readings(given, &self.directory).iter().find_map(|path| self.all.iter().find(|file| file.path == *path))
    }
}

/// The whole paths of these files of a change, on its machine. The daemon refuses one that is not in it.
pub async fn whole_paths(folders: &Folders, change: &str, given: &[PathBuf]) -> Result<Vec<PathBuf>, Problem> {
    let is_whole = |path: &PathBuf| path.is_absolute() && split_label(change).is_none() || host_of(path).is_some();
    // Its diffs may be large.
    let files = if given.iter().all(is_whole) { Files::default() } else { Files::of(folders, change).await? };
    let whole = |path: &PathBuf| match files.at(path) {
        Some(file) => file.path.clone(),
        None => readings(path, &files.directory).into_iter().next().unwrap_or_else(|| path.clone()),
    };
    Ok(given.iter().map(whole).collect())
}

/// What a path may mean for a project in `directory`, the likeliest first.
fn readings(given: &Path, directory: &Path) -> Vec<PathBuf> {
    let sides = ["a", "b"].into_iter().filter_map(|side| given.strip_prefix(side).ok());
    let in_project = [given].into_iter().chain(sides).map(|inside| directory.join(inside));
    match host_of(directory) {
        _ if host_of(given).is_some() => vec![given.to_owned()],
        Some(host) if given.has_root() => vec![format!("{host}:{}", given.display()).into()],
        Some(_) => in_project.collect(),
        None => [absolute(given), dunce::canonicalize(given)].into_iter().flatten().chain(in_project).collect(),
    }
}

/// A file here may have a colon in its name, so only a whole path counts.
fn host_of(path: &Path) -> Option<&str> {
    let (host, there) = split_label(path.to_str()?)?;
    (there.is_empty() || there.starts_with('/')).then_some(host)
}
