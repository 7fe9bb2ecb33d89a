//! What a program did, for a bug report. It holds kinds, ids and counts: never text, a path or a password.

use std::fmt::{self, Debug, Display, Write as _};
use std::io::Write;
use std::sync::{Mutex, OnceLock};

use file_rotate::compression::Compression;
use file_rotate::suffix::AppendCount;
use file_rotate::{ContentLimit, FileRotate};

use crate::folders::{Folders, create_private};

/// A program keeps two files of about this size.
pub const FILE_LIMIT: usize = 512 << 10;
const LINE_LIMIT: usize = 300;

static LOG: OnceLock<Mutex<FileRotate<AppendCount>>> = OnceLock::new();

/// `note!("client {} left", Kind(&role))`: one line in the debug log, if the program has started one.
#[macro_export]
macro_rules! note {
    ($($line:tt)+) => { $crate::debug_log::write(format_args!($($line)+)) };
}

/// Call it while holding the program's instance lock. Without a place to write, the program runs with no log.
pub fn start(folders: &Folders, program: &str) {
    if create_private(&folders.debug_logs()).is_err() {
        return;
    }
    let mut options = std::fs::File::options();
    options.create(true).append(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let (path, limit) = (folders.debug_log(program), ContentLimit::BytesSurpassed(FILE_LIMIT));
    LOG.get_or_init(|| Mutex::new(FileRotate::new(path, AppendCount::new(1), limit, Compression::None, Some(options))));

    let (version, os, arch) = (env!("CARGO_PKG_VERSION"), std::env::consts::OS, std::env::consts::ARCH);
    note!("{program} {version} started on {os} {arch}, pid {}", std::process::id());
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        // Only the place, since a panic's message may quote what was being handled.
        // A panic in the log itself holds the lock already.
        if let (Some(place), Some(Ok(mut log))) = (panic.location(), LOG.get().map(Mutex::try_lock)) {
            let _ = log.write_all(line(format_args!("panic at {place}")).as_bytes());
        }
        report(panic);
    }));
}

pub fn write(what: fmt::Arguments) {
    let Some(log) = LOG.get() else { return };
    let line = line(what);
    if let Ok(mut log) = log.lock() {
        let _ = log.write_all(line.as_bytes());
    }
}

fn line(what: fmt::Arguments) -> String {
    format!("{:.3} {}\n", jiff::Timestamp::now(), loopbell_model::one_line(&what.to_string(), LINE_LIMIT))
}

/// Shows which variant of an enum a value is, as in `Setup.Store`, and nothing that it holds.
pub struct Kind<'a, T>(pub &'a T);

impl<T: Debug> Display for Kind<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut names = Names(String::new());
        let _ = write!(names, "{:?}", self.0);
        f.write_str(names.0.trim_end_matches('.'))
    }
}

/// Takes `Debug` output up to the first thing that is no type's name, and then stops the formatter.
struct Names(String);

impl fmt::Write for Names {
    fn write_str(&mut self, part: &str) -> fmt::Result {
        for c in part.chars() {
            let starts_name = self.0.is_empty() || self.0.ends_with('.');
            match c {
                '(' if !starts_name => self.0.push('.'),
                _ if c.is_ascii_uppercase() || c.is_ascii_alphanumeric() && !starts_name => self.0.push(c),
                _ => return Err(fmt::Error),
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use loopbell_model::{Setting, Target};

    use super::*;

    #[test]
    fn a_kind_shows_no_content() {
        assert_eq!(Kind(&Some(Setting::Text("Secret".into()))).to_string(), "Some.Text");
        assert_eq!(Kind(&Setting::Number(271_828)).to_string(), "Number");
        assert_eq!(Kind(&Target::Session { id: "Secret".into() }).to_string(), "Session");
        assert_eq!(Kind(&"Secret").to_string(), "");
    }
}
