//! What `add` and `edit` are given: flags for a server, and standard input for the rest.

use loopbell_model::{Code, ExtensionBody, ExtensionKind, Problem};
use loopbell_settings::{problem, text};

use crate::prompt::input::standard_input;

#[derive(Default, PartialEq, clap::Args)]
pub struct Body {
    #[arg(long, conflicts_with_all = ["program", "env"], help = text!("manage-help-url"))]
    url: Option<String>,
    #[arg(long, value_name = "NAME: VALUE", conflicts_with_all = ["program", "env"], help = text!("manage-help-header"))]
    header: Vec<String>,
    #[arg(long, value_name = "NAME=VALUE", help = text!("manage-help-env"))]
    env: Vec<String>,
    #[arg(long, value_name = "NAME", help = text!("manage-help-unset"))]
    unset: Vec<String>,
    #[arg(last = true, value_name = "COMMAND", help = text!("manage-help-command"))]
    program: Vec<String>,
}

impl Body {
    pub fn new_one(self, kind: ExtensionKind) -> Result<ExtensionBody, Problem> {
        let blank = ExtensionBody::Local { command: Vec::new(), environment: Vec::new() };
        self.text(kind)?.map_or_else(|| self.over(blank), Ok)
    }

    /// `None` for a server.
    pub fn text(&self, kind: ExtensionKind) -> Result<Option<ExtensionBody>, Problem> {
        match kind {
            ExtensionKind::Mcp => Ok(None),
            _ if *self == Self::default() => Ok(Some(ExtensionBody::Text { text: standard_input()? })),
            _ => Err(misplaced()),
        }
    }

    /// The server with what the flags name changed, and all else as it was.
    pub fn over(self, old: ExtensionBody) -> Result<ExtensionBody, Problem> {
        let (old_command, environment, old_url, headers) = match old {
            ExtensionBody::Remote { url, headers } => (Vec::new(), Vec::new(), Some(url), headers),
            ExtensionBody::Local { command, environment } => (command, environment, None, Vec::new()),
            ExtensionBody::Text { .. } => return Err(misplaced()),
        };
        match self.url.or(old_url).filter(|_| self.program.is_empty()) {
            Some(url) if self.env.is_empty() => {
                Ok(ExtensionBody::Remote { url, headers: merged(headers, &self.header, ':', &self.unset)? })
            }
            None if self.header.is_empty() => Ok(ExtensionBody::Local {
                command: if self.program.is_empty() { old_command } else { self.program },
                environment: merged(environment, &self.env, '=', &self.unset)?,
            }),
            _ => Err(misplaced()),
        }
    }
}

fn merged(
    mut pairs: Vec<(String, String)>,
    given: &[String],
    separator: char,
    unset: &[String],
) -> Result<Vec<(String, String)>, Problem> {
    let is_header = separator == ':';
    let is_same = |one: &str, other: &str| one == other || (is_header && one.eq_ignore_ascii_case(other));
    pairs.retain(|(name, _)| !unset.iter().any(|unwanted| is_same(name, unwanted)));
    for pair in given {
        // Read here and not with the flags, whose errors would quote the value.
        let (name, value) = pair.split_once(separator).ok_or_else(|| problem!(Code::Usage, "manage-bad-pair"))?;
        pairs.retain(|(old, _)| !is_same(old, name));
        pairs.push((name.to_owned(), if is_header { value.trim() } else { value }.to_owned()));
    }
    Ok(pairs)
}

fn misplaced() -> Problem {
    Problem { code: Code::Usage, message: text!("manage-flags-misplaced"), hint: Some(text!("manage-help-body")) }
}
