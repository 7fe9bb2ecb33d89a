//! Builds the windows' page, so that a plain `cargo build` gives a program with it inside.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

fn main() {
    match build_page(Path::new("..")) {
        Ok(()) => tauri_build::build(),
        Err(message) => println!("cargo::error={message}"),
    }
}

fn build_page(root: &Path) -> Result<(), String> {
    let page = root.join("ui/dist/index.html");
    let mut sources = children(&root.join("ui"));
    sources.retain(|path| !path.ends_with("dist") && !path.ends_with("node_modules"));
    sources.extend(["crates/settings/locales", "package-lock.json"].map(|path| root.join(path)));
    for path in sources.iter().chain([&page]) {
        println!("cargo::rerun-if-changed={}", path.display());
    }
    let edited = sources.iter().filter_map(|path| last_change(path)).max().ok_or("The ui folder is missing.")?;
    if last_change(&page) >= Some(edited) {
        return Ok(());
    }
    if !root.join("node_modules").exists() {
        // With NODE_ENV=production, npm would leave out the bundler.
        npm(root, &["ci", "--include=dev", "--no-audit", "--no-fund"])?;
    }
    npm(root, &["run", "build"])?;
    // Dated like its sources, or cargo would take the new page for a change and build again.
    let dated = File::options().write(true).open(&page).and_then(|page| page.set_modified(edited));
    dated.map_err(|error| format!("The build left no usable ui/dist/index.html: {error}"))
}

fn children(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}

fn last_change(path: &Path) -> Option<SystemTime> {
    let own = fs::metadata(path).and_then(|metadata| metadata.modified()).ok();
    children(path).iter().filter_map(|child| last_change(child)).chain(own).max()
}

fn npm(root: &Path, arguments: &[&str]) -> Result<(), String> {
    // This script's stdout is read by cargo as instructions.
    match Command::new(NPM).args(arguments).current_dir(root).stdout(std::io::stderr()).status() {
        Ok(status) if status.success() => Ok(()),
        Ok(_) => Err(format!("`npm {}` failed. Run it in the repository's root to see why.", arguments.join(" "))),
        Err(error) => Err(format!(
            "npm builds loopbell's windows, and could not be run: {error}. Install Node.js 20.19 or later, with npm."
        )),
    }
}
