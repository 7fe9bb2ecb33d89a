//! The project's files: which there are, whether they have changed, and what each is for.

mod keywords;
mod passwords;
mod role;
mod secrets;
mod skip;
mod stamp;
mod walk;

pub(crate) use keywords::guess_symbols;
pub use role::Role;
pub(crate) use role::only_declares;
pub use secrets::{is_secret, without_keys};
pub(crate) use skip::{skip_by_name, text_of};
pub(crate) use stamp::{Stamp, nanoseconds};
pub(crate) use walk::{Scope, Seen, walk};

/// The last part of a path.
pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

/// A name before and after its last dot.
pub(crate) fn stem_and_extension(name: &str) -> (&str, &str) {
    name.rsplit_once('.').unwrap_or((name, ""))
}

/// Whether a word is in a list that has a space between its words.
pub(crate) fn is_among(word: &str, list: &str) -> bool {
    list.as_bytes().split(|&byte| byte == b' ').any(|listed| listed == word.as_bytes())
}

/// What follows a folder in a path that is in it. The project itself is the empty folder.
pub(crate) fn below<'a>(folder: &str, path: &'a str) -> Option<&'a str> {
    match path.strip_prefix(folder)? {
        rest if folder.is_empty() || rest.is_empty() => Some(rest),
        rest => rest.strip_prefix('/'),
    }
}
