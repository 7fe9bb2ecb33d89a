//! Which entries are wanted.

use std::path::Path;

use loopbell_model::{Exclude, LogFilter, PermLine, Tag};

use super::Entry;

#[derive(Clone)]
pub struct Selection {
    filter: LogFilter,
    exclude: Exclude,
    /// The filter's folder as given, and by its real path.
    folders: Vec<String>,
}

impl Selection {
    pub fn new(mut filter: LogFilter, exclude: Exclude) -> Self {
        filter.text = filter.text.to_lowercase();
        let real = filter.directory.iter().filter_map(|folder| dunce::canonicalize(folder).ok());
        let spell = |folder: &Path| folder.to_string_lossy().trim_end_matches(SEPARATORS).to_owned();
        let folders = filter.directory.clone().into_iter().chain(real).map(|folder| spell(&folder)).collect();
        Self { filter, exclude, folders }
    }

    pub(super) fn has_place(&self, directory: Option<&str>, session: Option<&str>) -> bool {
        let within = |directory| self.folders.iter().any(|folder| is_within(directory, folder));
        (self.folders.is_empty() || directory.is_some_and(within))
            && self.filter.session.as_ref().is_none_or(|wanted| session == Some(wanted.as_ref()))
    }

    pub(super) fn has_kind(&self, tag: Tag, perm: Option<PermLine>) -> bool {
        (self.filter.tags.is_empty() || self.filter.tags.contains(&tag)) && !self.exclude.hides(tag, perm)
    }

    pub(super) fn has_text(&self, entry: &Entry) -> bool {
        let wanted = &self.filter.text;
        wanted.is_empty() || [&entry.text, &entry.raw].iter().any(|text| text.to_lowercase().contains(wanted))
    }
}

/// A log may come from another OS.
pub const SEPARATORS: [char; 2] = ['/', '\\'];

pub fn is_within(path: &str, folder: &str) -> bool {
    path.strip_prefix(folder).is_some_and(|rest| rest.is_empty() || rest.starts_with(SEPARATORS))
}
