//! An XDG autostart entry. auto-launch would ignore `XDG_CONFIG_HOME`, which the desktop does not.

use std::path::Path;
use std::{fs, io};

pub fn set(name: &str, program: &str, config: &Path, on: bool) -> io::Result<()> {
    let folder = config.join("autostart");
    let entry = folder.join(format!("{name}.desktop"));
    if !on {
        return if entry.exists() { fs::remove_file(entry) } else { Ok(()) };
    }
    fs::create_dir_all(folder)?;
    // With `TryExec`, the desktop skips an entry that an uninstall has left behind.
    let (command, file) = (escaped(&quoted(program)), escaped(program));
    fs::write(
        entry,
        format!("[Desktop Entry]\nType=Application\nName={name}\nIcon={name}\nExec={command}\nTryExec={file}\n"),
    )
}

fn quoted(word: &str) -> String {
    let word = ["\\", "\"", "`", "$"].iter().fold(word.to_owned(), |word, it| word.replace(it, &format!("\\{it}")));
    format!("\"{}\"", word.replace('%', "%%"))
}

/// The file's own escapes, which are undone before those of the command.
fn escaped(value: &str) -> String {
    value.replace('\\', "\\\\").replace('\n', "\\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_entry_is_in_the_given_folder_and_an_odd_path_stays_one_word() {
        let config = tempfile::tempdir().unwrap();
        let entry = config.path().join("autostart/bell.desktop");
        set("bell", r#"/my apps/100%/$a"b\c"#, config.path(), true).unwrap();
        let written = fs::read_to_string(&entry).unwrap();
        assert!(written.lines().any(|line| line == r#"Exec="/my apps/100%%/\\$a\\"b\\\\c""#), "{written}");
        for _ in 0..2 {
            set("bell", "", config.path(), false).unwrap();
            assert!(!entry.exists());
        }
    }
}
