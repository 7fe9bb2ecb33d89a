//! What the chat hands to the rest of the desktop: a link to the browser, and an export to the downloads folder.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use loopbell_desktop::programs;
use loopbell_model::{Code, Problem, one_line};
use loopbell_settings::{cannot_write, problem};
use tauri::Url;

const LONGEST_NAME: usize = 60;

/// Models write the links, and any other scheme could start a program.
fn web_address(link: &str) -> Result<Url, Problem> {
    let address = Url::parse(link).ok().filter(|address| matches!(address.scheme(), "http" | "https" | "mailto"));
    address.ok_or_else(|| problem!(Code::Refused, "chat-link-refused", link = one_line(link, 120)))
}

/// It needs a thread that may block.
pub fn open_link(link: &str) -> Result<(), Problem> {
    programs::open(web_address(link)?.as_str().as_ref())
        .map_err(|error| problem!(Code::Failed, "chat-link-failed", cause = error.to_string()))
}

/// Writes a new Markdown file that is named after `title`, and never replaces one.
pub fn save_export(folder: &Path, title: &str, text: &str) -> Result<PathBuf, Problem> {
    fs::create_dir_all(folder).map_err(|error| cannot_write(folder, &error))?;
    let words = title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    // The first word keeps it clear of the names that Windows reserves.
    let name: String =
        ["chat"].into_iter().chain(words).collect::<Vec<_>>().join("-").chars().take(LONGEST_NAME).collect();
    let mut path = folder.join(format!("{name}.md"));
    let mut copy = 1;
    loop {
        match File::create_new(&path).and_then(|mut file| file.write_all(text.as_bytes())) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => copy += 1,
            written => return written.map_err(|error| cannot_write(&path, &error)).map(|()| path),
        }
        path = folder.join(format!("{name}-{copy}.md"));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_web_and_mail_links_open() {
        assert_eq!(web_address(" HTTPS://example.com/a b").unwrap().as_str(), "https://example.com/a%20b");
        assert!(web_address("http://example.com").is_ok() && web_address("mailto:a@example.com").is_ok());
        for other in ["file:///a", "java\nscript:a", "data:text/html,a", "vscode://a", "//example.com", "-a", "a.exe"] {
            assert_eq!(web_address(other).unwrap_err().code, Code::Refused, "{other}");
        }
    }

    #[test]
    fn an_export_stays_in_its_folder_and_replaces_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let save = |text| save_export(folder.path(), "../Fix: 购物车?", text).unwrap();
        let (first, second) = (save("one"), save("two"));
        assert_eq!(
            [&first, &second],
            [&folder.path().join("chat-Fix-购物车.md"), &folder.path().join("chat-Fix-购物车-2.md")]
        );
        assert_eq!([first, second].map(|path| fs::read_to_string(path).unwrap()), ["one", "two"]);
    }
}
