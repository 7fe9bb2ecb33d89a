//! inotify queues an event before the write that causes it returns, so an empty queue means that nothing changed.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use inotify::{EventMask, Inotify, WatchDescriptor, WatchMask};
use parking_lot::Mutex;

const WANTED: WatchMask = WatchMask::MODIFY
    .union(WatchMask::CLOSE_WRITE)
    .union(WatchMask::ATTRIB)
    .union(WatchMask::CREATE)
    .union(WatchMask::DELETE)
    .union(WatchMask::MOVE)
    .union(WatchMask::ONLYDIR);
/// Past this many paths, as after a switch of branches, one walk is cheaper.
const MOST_PATHS: usize = 1000;
/// A project takes at most this part of the user's watches. Editors and build tools need the rest.
const SHARE: usize = 8;
/// ext, XFS, Btrfs, tmpfs, overlay, ZFS, F2FS and bcachefs. A network's or a host's files change unreported.
const LOCAL: [u32; 8] =
    [0xEF53, 0x5846_5342, 0x9123_683E, 0x0102_1994, 0x794C_7630, 0x2FC1_2FC1, 0xF2F5_2010, 0xCA45_1A4E];

pub struct Changes(Mutex<Option<Watches>>);

struct Watches {
    inotify: Inotify,
    root: PathBuf,
    folders: HashMap<WatchDescriptor, PathBuf>,
    most: usize,
}

impl Changes {
    pub fn new(root: &Path) -> Self {
        let watches = || {
            rustix::fs::statfs(root).ok().filter(|disk| LOCAL.contains(&(disk.f_type as u32)))?;
            let allowed: usize =
                fs::read_to_string("/proc/sys/fs/inotify/max_user_watches").ok()?.trim().parse().ok()?;
            let (root, folders) = (root.to_owned(), HashMap::new());
            Some(Watches { inotify: Inotify::init().ok()?, root, folders, most: allowed / SHARE })
        };
        Self(Mutex::new(watches()))
    }

    /// Call it before listing the folder. Out of watches, it gives all of them back.
    pub fn watch(&self, folder: &Path) {
        let mut state = self.0.lock();
        let Some(watches) = state.as_mut() else { return };
        match watches.inotify.watches().add(folder, WANTED) {
            Ok(watch) if watches.folders.len() < watches.most => drop(watches.folders.insert(watch, folder.to_owned())),
            // Its parent's watch tells when that changes.
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::PermissionDenied) => {}
            _ => *state = None,
        }
    }

    /// `None` if any file may have changed.
    pub fn take(&self) -> Option<Vec<PathBuf>> {
        let mut state = self.0.lock();
        let Watches { inotify, root, folders, .. } = state.as_mut()?;
        let (mut paths, mut overflowed, mut buffer) = (BTreeSet::new(), false, [0; 16 << 10]);
        loop {
            let events = match inotify.read_events(&mut buffer) {
                Ok(events) => events,
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                Err(_) => return None,
            };
            for event in events {
                overflowed |= event.mask.contains(EventMask::Q_OVERFLOW);
                if event.mask.contains(EventMask::IGNORED) {
                    folders.remove(&event.wd);
                }
                paths.extend(folders.get(&event.wd).zip(event.name).map(|(folder, name)| folder.join(name)));
            }
        }
        // A folder that was put in the root's place has a watch of its own.
        let is_same_root = inotify.watches().add(&*root, WANTED).is_ok_and(|watch| folders.get(&watch) == Some(root));
        (is_same_root && !overflowed && paths.len() <= MOST_PATHS).then(|| paths.into_iter().collect())
    }
}
