//! Reads two of opencode's git trees. Nothing is written to its repository, or to the project's.

use std::path::{Component, Path, PathBuf};

use git2::{AttrCheckFlags, AttrValue, DiffDelta, DiffFile, DiffOptions, ErrorCode, FileMode, Repository, Tree};
use loopbell_model::Snapshots;

use crate::disk::{self, FRESH, Found, LINK, MAX_FILE};
use crate::lines;
use crate::text::Text;
use crate::writer::Rewrite;

const MAX_FILES: usize = 10_000;
const MAX_BYTES: usize = 128 << 20;
const MAX_NAMED: usize = 20;
/// With one of these attributes, git stores something other than the file's bytes, such as an LFS pointer.
const FILTERS: [&str; 3] = ["filter", "working-tree-encoding", "ident"];

pub enum Difference {
    /// Each with the outermost folder that came with it. A side whose bytes are not known is unreadable.
    Files(Vec<(Rewrite, Option<PathBuf>)>),
    /// The first few.
    TooMany(Vec<PathBuf>),
}

/// opencode starts its snapshots from the project's index, so a file that had not changed before is stored as the
/// project's own git would store it.
struct Habits {
    converts_endings: bool,
    tracks_modes: bool,
}

impl Habits {
    fn of(worktree: &Path) -> Self {
        let settings = Repository::open(worktree).and_then(|project| project.config()).ok();
        let flag = |name| settings.as_ref().map(|settings| settings.get_bool(name).map_err(|error| error.code()));
        Self {
            // Besides true, it can be "input", which is no boolean.
            converts_endings: !matches!(flag("core.autocrlf"), None | Some(Ok(false) | Err(ErrorCode::NotFound))),
            tracks_modes: cfg!(unix) && flag("core.filemode") != Some(Ok(false)),
        }
    }
}

pub fn compare(snapshots: &Snapshots) -> Result<Difference, git2::Error> {
    let worktree = disk::resolve(&snapshots.worktree);
    let mut repository = Repository::open_bare(&snapshots.git_dir)?;
    // In memory only, so that `.gitattributes` is found.
    repository.set_workdir(&worktree, false)?;
    let tree = |id: &str| repository.revparse_single(id)?.peel_to_tree();
    let (before, after) = (tree(&snapshots.before)?, tree(&snapshots.after)?);
    let diff =
        repository.diff_tree_to_tree(Some(&before), Some(&after), Some(DiffOptions::new().include_typechange(true)))?;
    let deltas = || diff.deltas().filter_map(|delta| Some((name(&delta)?, delta)));
    let too_many = || Ok(Difference::TooMany(deltas().take(MAX_NAMED).map(|it| worktree.join(it.0)).collect()));
    if diff.deltas().len() > MAX_FILES {
        return too_many();
    }
    let habits = Habits::of(&worktree);
    let (mut files, mut size) = (Vec::new(), 0);
    for (name, delta) in deltas() {
        let (old, new) = (side(&repository, &delta.old_file()), side(&repository, &delta.new_file()));
        let mut file = Rewrite { path: worktree.join(&name), old, new };
        as_on_disk(&mut file, &habits, |attribute| {
            let value = repository.get_attr(&name, attribute, AttrCheckFlags::NO_SYSTEM).unwrap_or_default();
            AttrValue::from_string(value)
        });
        size += [&file.old, &file.new].into_iter().filter_map(Found::bytes).map(<[u8]>::len).sum::<usize>();
        if size > MAX_BYTES {
            return too_many();
        }
        if file.old != file.new || file.old == Found::Unreadable {
            files.push((file, new_folder(&before, &name).map(|folder| worktree.join(folder))));
        }
    }
    Ok(Difference::Files(files))
}

/// With this system's separators. `None` for a name that would lead out of the worktree.
fn name(delta: &DiffDelta) -> Option<PathBuf> {
    let name = String::from_utf8_lossy(delta.new_file().path_bytes()?);
    let parts = Path::new(&*name).components();
    parts.clone().all(|part| matches!(part, Component::Normal(_))).then(|| parts.collect())
}

fn new_folder<'a>(before: &Tree, name: &'a Path) -> Option<&'a Path> {
    let folders = name.ancestors().skip(1).filter(|folder| !folder.as_os_str().is_empty());
    folders.take_while(|folder| before.get_path(folder).is_err()).last()
}

fn side(repository: &Repository, file: &DiffFile) -> Found {
    if file.id().is_zero() {
        return Found::Absent;
    }
    let mode = match file.mode() {
        FileMode::Blob | FileMode::BlobGroupWritable => FRESH,
        FileMode::BlobExecutable => 0o755,
        FileMode::Link => LINK,
        // A submodule is only a commit here.
        _ => return Found::Unreadable,
    };
    let has_name = file.path_bytes().is_some_and(|name| str::from_utf8(name).is_ok());
    let fits = repository.odb().and_then(|odb| odb.read_header(file.id())).is_ok_and(|it| it.0 as u64 <= MAX_FILE);
    let blob = (has_name && fits).then(|| repository.find_blob(file.id()).ok()).flatten();
    blob.map_or(Found::Unreadable, |blob| Found::File { bytes: blob.content().into(), mode })
}

/// Git keeps one bit of a mode, and may have filtered the bytes. The file as it is now tells the rest.
fn as_on_disk<'a>(file: &mut Rewrite, habits: &Habits, attribute: impl Fn(&str) -> AttrValue<'a>) {
    let now = disk::read(&file.path);
    let is_set = |name| matches!(attribute(name), AttrValue::True | AttrValue::String(_));
    let is_filtered = FILTERS.into_iter().any(is_set);
    let is_normalised = is_set("text") || is_set("eol") || habits.converts_endings;
    let is_crlf = match now.bytes() {
        Some(bytes) => is_normalised && Text::parse(bytes).usual_ending() == Some(b"\r\n"),
        None => attribute("eol") == AttrValue::String("crlf"),
    };
    for side in [&mut file.old, &mut file.new] {
        let Found::File { bytes, mode } = side else { continue };
        if *mode == LINK {
            continue;
        }
        *mode = match now.mode().filter(|mode| *mode != LINK) {
            Some(real) if !habits.tracks_modes || (real & 0o100 != 0) == (*mode != FRESH) => real,
            Some(real) if *mode == FRESH => real & !0o111,
            Some(real) => real | (real & 0o444) >> 2,
            None => *mode,
        };
        if is_filtered {
            *side = Found::Unreadable;
        } else if is_crlf && !bytes.contains(&b'\r') && !lines::is_binary(bytes) {
            *bytes = bytes.split(|byte| *byte == b'\n').collect::<Vec<_>>().join(&b"\r\n"[..]);
        }
    }
}
