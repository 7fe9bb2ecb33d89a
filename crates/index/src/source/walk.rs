//! Lists the files that no ignore file names, and opens none of them.

use std::path::{Component, Path, PathBuf};

use ignore::gitignore::Gitignore;
use ignore::{DirEntry, WalkBuilder};

use super::{Stamp, below, file_name, is_among};
use crate::catalog::State;
use crate::{Failure, Index, Job, Result, Skip};

/// Nobody writes what is in these, and outside git there may be no ignore file to say so.
const TOOL_FOLDERS: &str = ".git .hg .svn .jj node_modules bower_components __pycache__ .venv .tox .gradle .terraform \
                            .next .nuxt .svelte-kit .yarn .dart_tool .idea";
/// Caches, such as Cargo's, and Python's environments go by any name, but hold one of these.
const TOOL_MARKS: [&str; 2] = ["CACHEDIR.TAG", "pyvenv.cfg"];

pub(crate) struct Seen {
    pub path: String,
    pub stamp: Stamp,
    /// What becomes of it, if the walk alone decides that.
    pub verdict: Option<State>,
}

/// The files and folders that an update looks at.
#[derive(Clone)]
pub(crate) struct Scope(Vec<String>);

impl Scope {
    /// Past this many paths, looking at everything is quicker.
    const MOST: usize = 64;

    pub fn everything() -> Scope {
        Scope(vec![String::new()])
    }

    pub fn of(root: &Path, paths: &[PathBuf]) -> Scope {
        if paths.len() > Scope::MOST {
            return Scope::everything();
        }
        // A link stands for itself, which may have replaced a file, and for what is written through it.
        let meant = paths.iter().map(|path| root.join(path)).flat_map(|path| [real(&path), in_real_folder(&path)]);
        let inside = meant.filter_map(|path| relative(root, &path));
        Scope(inside.map(|path| affected(&path).to_owned()).collect())
    }

    pub fn holds(&self, path: &str) -> bool {
        self.0.iter().any(|wanted| below(wanted, path).is_some())
    }

    fn passes_through(&self, path: &str) -> bool {
        self.holds(path) || self.0.iter().any(|wanted| below(path, wanted).is_some())
    }
}

/// The folder or file whose part of the index a change to this path can alter.
fn affected(path: &str) -> &str {
    if below(".git", path).is_some() {
        return "";
    }
    let name = file_name(path);
    let rules_its_folder = matches!(name, ".gitignore" | ".ignore") || TOOL_MARKS.contains(&name);
    if rules_its_folder { path[..path.len() - name.len()].trim_end_matches('/') } else { path }
}

/// The path with its links followed, as far as it still exists.
fn real(path: &Path) -> PathBuf {
    dunce::canonicalize(path).unwrap_or_else(|_| in_real_folder(path))
}

fn in_real_folder(path: &Path) -> PathBuf {
    path.parent().zip(path.file_name()).map_or_else(|| path.to_owned(), |(folder, name)| real(folder).join(name))
}

fn relative(root: &Path, path: &Path) -> Option<String> {
    let parts = path.strip_prefix(root).ok()?.components().map(|part| match part {
        Component::Normal(name) => Some(name.to_string_lossy()),
        _ => None,
    });
    Some(parts.collect::<Option<Vec<_>>>()?.join("/"))
}

pub(crate) fn walk(index: &Index, scope: &Scope, job: &Job) -> Result<Vec<Seen>> {
    let (root, home) = (index.root(), index.options.home.clone());
    let in_git = is_in_git(root, home.as_deref());
    let (top, own, wanted) = (root.to_owned(), index.folder().to_owned(), scope.clone());
    let is_whole = scope.holds("");
    // It holds `exclude`, which is an ignore file too.
    let git_info = root.join(".git/info");
    if is_whole && git_info.is_dir() {
        (job.entering)(&git_info);
    }
    let mut walker = WalkBuilder::new(root);
    walker.hidden(false).parents(in_git).require_git(in_git).current_dir(root).filter_entry(move |entry| {
        (is_whole || relative(&top, entry.path()).is_some_and(|path| wanted.passes_through(&path)))
            && !belongs_to_a_tool(entry, &own)
            && !home.as_deref().is_some_and(|home| is_private(entry, home))
    });
    let mut seen = Vec::new();
    for entry in walker.build() {
        job.check()?;
        match entry {
            Ok(entry) if entry.file_type().is_some_and(|kind| kind.is_dir()) => (job.entering)(entry.path()),
            Ok(entry) => seen.extend(look_at(root, &entry)),
            Err(error) => seen.extend(unreadable(root, &error)),
        }
    }
    seen.retain(|seen| scope.holds(&seen.path));
    Ok(seen)
}

/// A folder is on its own if the repository around it ignores it, or is one for a home's dotfiles.
fn is_in_git(root: &Path, home: Option<&Path>) -> bool {
    root.ancestors().find(|folder| folder.join(".git").exists()).is_some_and(|top| {
        let is_ignored =
            || Gitignore::new(top.join(".gitignore")).0.matched_path_or_any_parents(root, true).is_ignore();
        top == root || (Some(top) != home && !is_ignored())
    })
}

/// Shell histories, browsers' profiles, and other programs' settings and data.
fn is_private(entry: &DirEntry, home: &Path) -> bool {
    let name = entry.file_name().to_string_lossy();
    (name.starts_with('.') || is_among(&name, "AppData Library snap")) && entry.path().parent() == Some(home)
}

fn belongs_to_a_tool(entry: &DirEntry, own: &Path) -> bool {
    if !entry.file_type().is_some_and(|kind| kind.is_dir()) {
        return entry.file_name() == ".git";
    }
    is_among(&entry.file_name().to_string_lossy(), TOOL_FOLDERS)
        || entry.path() == own
        || TOOL_MARKS.iter().any(|mark| entry.path().join(mark).exists())
}

fn look_at(root: &Path, entry: &DirEntry) -> Option<Seen> {
    let kind = entry.file_type().filter(|kind| kind.is_file() || kind.is_symlink())?;
    let path = relative(root, entry.path())?;
    let skipped = |skip| (Stamp::default(), Some(State::Skipped(skip)));
    let (stamp, verdict) = match entry.metadata() {
        _ if kind.is_symlink() => skipped(Skip::Link),
        _ if entry.path().strip_prefix(root).ok()?.to_str().is_none() => skipped(Skip::OddName),
        Ok(metadata) => (Stamp::of(&metadata), None),
        Err(error) => return unreadable(root, &error),
    };
    Some(Seen { path, stamp, verdict })
}

fn unreadable(root: &Path, error: &ignore::Error) -> Option<Seen> {
    let cause = error.io_error().map(std::io::Error::kind).filter(|kind| *kind != std::io::ErrorKind::NotFound)?;
    match error {
        ignore::Error::WithDepth { err, .. } => unreadable(root, err),
        ignore::Error::WithPath { path, .. } => Some(Seen {
            path: relative(root, path)?,
            stamp: Stamp::default(),
            verdict: Some(State::Failed(Failure::Unreadable(cause.to_string()))),
        }),
        _ => None,
    }
}
