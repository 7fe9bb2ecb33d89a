//! Where a prompt goes, and who answers it.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Names, SessionId};

/// The kinds of image that models read.
pub const IMAGE_TYPES: [&str; 4] = ["image/png", "image/jpeg", "image/gif", "image/webp"];
const PDF: &str = "application/pdf";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Target {
    Session {
        id: SessionId,
    },
    /// The project's remembered quick session, which is made on first use.
    QuickSession {
        directory: PathBuf,
    },
    NewSession {
        directory: PathBuf,
    },
    /// A new session, in a fresh worktree of this project's repository.
    NewWorktree {
        directory: PathBuf,
    },
}

/// Written as `provider/model` or `provider/model:variant`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct ModelChoice {
    pub provider: String,
    pub model: String,
    pub variant: Option<String>,
}

/// An agent or a slash command.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct Named {
    pub name: String,
    pub description: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct ModelEntry {
    pub provider: String,
    pub model: String,
    pub name: String,
    pub variants: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, Names)]
pub struct Image {
    pub mime: String,
    pub base64: String,
    /// That of the file that it was read from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub name: Option<String>,
}

impl Image {
    /// A PDF goes to a model as a picture does.
    pub fn can_be(mime: &str) -> bool {
        mime == PDF || IMAGE_TYPES.contains(&mime)
    }
}

impl std::str::FromStr for ModelChoice {
    type Err = ();

    /// A model's own name may hold a colon too, which only the list of models can tell from a variant.
    fn from_str(written: &str) -> Result<Self, ()> {
        let (provider, rest) = written.trim().split_once('/').ok_or(())?;
        let (model, variant) = rest.rsplit_once(':').map_or((rest, None), |(model, variant)| (model, Some(variant)));
        if provider.is_empty() || model.is_empty() || variant == Some("") {
            return Err(());
        }
        Ok(Self { provider: provider.to_owned(), model: model.to_owned(), variant: variant.map(str::to_owned) })
    }
}

impl std::fmt::Display for ModelChoice {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}/{}", self.provider, self.model)?;
        self.variant.iter().try_for_each(|variant| write!(f, ":{variant}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_model_is_read_as_it_is_written() {
        for written in ["a/b", "a/b:high", "router/maker/model:free:low"] {
            assert_eq!(written.parse::<ModelChoice>().unwrap().to_string(), written);
        }
        assert!(["", "a", "a/", "/b", "a/b:", "a/:c"].iter().all(|wrong| wrong.parse::<ModelChoice>().is_err()));
    }
}
