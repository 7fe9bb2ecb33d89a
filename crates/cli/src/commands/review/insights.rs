//! What `loopbell diff` says about an edit's structure.

use std::io::{IsTerminal, stdout};
use std::time::Duration;

use loopbell_api::{Caller, FileInsight, Reply, Request};
use loopbell_model::one_line;
use loopbell_settings::{Folders, text};

use crate::{daemon, output};

/// After a patch, notes that take longer than this are left out, as when the project is still being indexed.
const PATIENCE: Duration = Duration::from_secs(3);

/// Only for a person, who reads the patch meanwhile: a pipe would wait for the parsing, which can take 40 times as long.
pub async fn after_patch(folders: &Folders, id: String) {
    if !stdout().is_terminal() {
        return;
    }
    let asked = daemon::request(folders, Request::Insights { id: id.clone(), callers: true });
    match tokio::time::timeout(PATIENCE, asked).await {
        Ok(Ok(Reply::Insights { files })) => files.iter().flat_map(lines).for_each(|line| output::aside(&line)),
        Ok(_) => {}
        Err(_) => output::aside(&text!("insight-late", id = id)),
    }
}

pub fn lines(file: &FileInsight) -> Vec<String> {
    let (path, shown) = (output::path_line(&file.path), |text: &str| one_line(text, 300));
    let places = file.hunks.iter().map(|place| text!("insight-hunk", number = place.hunk, name = shown(&place.name)));
    let mut lines: Vec<_> = places.collect();
    lines.extend(file.error_line.map(|line| text!("insight-error", place = format!("{path}:{line}"))));
    for symbol in &file.symbols {
        let (name, count) = (shown(&symbol.name), symbol.count);
        lines.push(match &symbol.signature {
            Some(signature) => text!("insight-redeclared", name = name, count = count, signature = shown(signature)),
            None => text!("insight-removed", name = name, count = count),
        });
        lines.extend(symbol.callers.iter().map(|Caller { path, line, name, resolved }| {
            let place = format!("{}:{line} {}", output::path_line(path), shown(name.as_deref().unwrap_or_default()));
            let place = place.trim_end();
            format!("  {}", if *resolved { place.to_owned() } else { text!("insight-by-name", place = place) })
        }));
        let more = count - symbol.callers.len();
        lines.extend((more > 0).then(|| format!("  {}", text!("insight-more", count = more))));
    }
    lines.extend(file.needs_index.then(|| text!("insight-needs-index", path = path)));
    lines
}
