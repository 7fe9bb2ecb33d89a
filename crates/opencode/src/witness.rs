//! How loopbell learns that an edit was approved while it was down. It leaves an empty file named after the call,
//! beside the plugin's beacon, and the plugin fills that file once opencode has made the edit.

use std::path::{Path, PathBuf};
use std::{fs, io};

use loopbell_model::CallId;

/// `witnessEdit` in the plugin spells it the same way.
pub fn name(call: &CallId) -> String {
    call.0.chars().filter(char::is_ascii_alphanumeric).take(200).collect()
}

pub fn file(beacon_folder: &Path, name: &str) -> PathBuf {
    beacon_folder.join("trials").join(name)
}

pub fn prepare(file: &Path) -> io::Result<()> {
    file.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(file, "")
}

pub fn saw_it_written(file: &Path) -> bool {
    file.metadata().is_ok_and(|file| file.len() > 0)
}
