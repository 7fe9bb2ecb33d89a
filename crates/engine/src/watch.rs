//! Tells when files change, whether or not they and their folders exist yet.

use std::path::{Path, PathBuf};
use std::time::Duration;

use loopbell_model::{Code, Problem};
use loopbell_settings::problem;
use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use tokio::sync::{mpsc, watch};
use tokio::task::JoinHandle;

pub struct FileWatch {
    changes: watch::Receiver<()>,
    task: JoinHandle<()>,
}

impl FileWatch {
    pub fn new(file: &Path) -> Result<Self, Problem> {
        Self::of_all(vec![file.to_owned()])
    }

    pub fn of_all(files: Vec<PathBuf>) -> Result<Self, Problem> {
        Self::start(files, None)
    }

    /// For a file that its writer keeps open. Windows reports such writes late or never.
    pub fn appended(file: &Path) -> Result<Self, Problem> {
        Self::start(vec![file.to_owned()], cfg!(windows).then_some(Duration::from_secs(1)))
    }

    pub fn changes(&self) -> watch::Receiver<()> {
        self.changes.clone()
    }

    fn start(files: Vec<PathBuf>, also_every: Option<Duration>) -> Result<Self, Problem> {
        let (sender, mut events) = mpsc::unbounded_channel();
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            if !event.as_ref().is_ok_and(|event| event.kind.is_access()) {
                let _ = sender.send(event.map(|event| event.paths).unwrap_or_default());
            }
        });
        let watcher = watcher.map_err(|error| {
            let path = files.first().map(|file| file.display().to_string()).unwrap_or_default();
            problem!(Code::Failed, "cannot-watch", path = path, cause = error.to_string())
        })?;
        let mut aim = Aim { watcher, files, names: Vec::new(), folders: Vec::new() };
        aim.adjust();
        let (changed, changes) = watch::channel(());
        let task = tokio::spawn(async move {
            loop {
                let paths = tokio::select! {
                    Some(paths) = events.recv() => paths,
                    () = tokio::time::sleep(also_every.unwrap_or_default()), if also_every.is_some() => Vec::new(),
                    else => return,
                };
                if paths.is_empty() || paths.iter().any(|path| aim.names.iter().any(|name| name.starts_with(path))) {
                    aim.adjust();
                    changed.send_replace(());
                }
            }
        });
        Ok(Self { changes, task })
    }
}

impl Drop for FileWatch {
    fn drop(&mut self) {
        self.task.abort();
    }
}

struct Aim {
    watcher: RecommendedWatcher,
    files: Vec<PathBuf>,
    /// The files, and what they link to.
    names: Vec<PathBuf>,
    folders: Vec<PathBuf>,
}

impl Aim {
    /// Watches the nearest folder that exists. It looks again after each move, as more may have appeared meanwhile.
    fn adjust(&mut self) {
        loop {
            self.names = self.files.iter().cloned().chain(self.files.iter().flat_map(dunce::canonicalize)).collect();
            let nearest = self.names.iter().filter_map(|name| name.ancestors().skip(1).find(|folder| folder.is_dir()));
            let mut folders: Vec<_> = nearest.map(Path::to_owned).collect();
            // kqueue reports a write only on the file itself.
            folders.extend(self.names.iter().filter(|name| cfg!(target_os = "macos") && name.is_file()).cloned());
            folders.sort();
            folders.dedup();
            for old in self.folders.iter().filter(|old| !folders.contains(old)) {
                let _ = self.watcher.unwatch(old);
            }
            // Watching again is harmless, and covers a folder that was removed and made anew.
            for folder in &folders {
                let _ = self.watcher.watch(folder, RecursiveMode::NonRecursive);
            }
            if std::mem::replace(&mut self.folders, folders) == self.folders {
                return;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn follows_a_file_whose_folders_come_and_go() {
        let root = tempfile::tempdir().unwrap();
        let file = root.path().join("a/b/file");
        let watch = FileWatch::new(&file).unwrap();
        let mut changes = watch.changes();
        for _ in 0..2 {
            std::fs::create_dir_all(file.parent().unwrap()).unwrap();
            for content in ["one", "two"] {
                tokio::time::sleep(Duration::from_millis(100)).await;
                changes.mark_unchanged();
                std::fs::write(&file, content).unwrap();
                tokio::time::timeout(Duration::from_secs(20), changes.changed()).await.unwrap().unwrap();
            }
            std::fs::remove_dir_all(root.path().join("a")).unwrap();
        }
    }
}
