//! Files that are dropped on the chat. They are read here, since WebKitGTK gives a page neither them nor their paths.

use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use loopbell_api::MAX_IMAGES;
use serde::Serialize;

/// `Dropped` in ui/src/ipc/host.ts.
#[derive(Clone, Serialize)]
pub struct Dropped {
    name: String,
    /// `None` for a folder, and for a file that cannot be read or is more than a prompt could take.
    base64: Option<String>,
}

/// It needs a thread that may block.
pub fn read(paths: &[PathBuf]) -> Vec<Dropped> {
    let mut room = MAX_IMAGES;
    let one = |path: &PathBuf| {
        let bytes = contents(path, room);
        room = room.saturating_sub(bytes.as_ref().map_or(0, Vec::len));
        let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
        Dropped { name, base64: bytes.map(|bytes| BASE64_STANDARD.encode(bytes)) }
    };
    paths.iter().map(one).collect()
}

fn contents(path: &Path, room: usize) -> Option<Vec<u8>> {
    path.metadata().ok().filter(|found| found.is_file() && found.len() <= room as u64)?;
    std::fs::read(path).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_file_that_fits_is_read() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
        let file = folder.join("Cargo.toml");
        let dropped = read(&[file.clone(), folder.into(), folder.join("missing")]);
        let found: Vec<_> = dropped.iter().map(|one| (one.name.as_str(), one.base64.is_some())).collect();
        assert_eq!(found, [("Cargo.toml", true), ("src-tauri", false), ("missing", false)]);
        assert_eq!(contents(&file, 10), None);
    }
}
