//! The list of what to hide, which the log and the progress overlay share.

use crate::{PermLine, Step, Tag};

/// The permissions that opencode itself defines. Any other needs `PERM:` in front, so that a slip is caught.
const PERMISSIONS: [&str; 21] = [
    "bash",
    "codesearch",
    "doom_loop",
    "edit",
    "execute",
    "external_directory",
    "glob",
    "grep",
    "list",
    "lsp",
    "plan_enter",
    "plan_exit",
    "question",
    "read",
    "skill",
    "task",
    "todoread",
    "todowrite",
    "webfetch",
    "websearch",
    "write",
];
/// opencode 2's names, with opencode 1's. Either hides both.
const SYNONYMS: [(&str, &str); 2] = [("shell", "bash"), ("subagent", "task")];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Exclude {
    tags: Vec<Tag>,
    evals: bool,
    asks: bool,
    replies: bool,
    permissions: Vec<String>,
}

/// An item that is no tag, no kind of PERM line and no permission.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownItem(pub String);

impl Exclude {
    /// Each item may itself be a list with commas.
    pub fn parse<'a>(items: impl IntoIterator<Item = &'a str>) -> Result<Self, UnknownItem> {
        let mut exclude = Self::default();
        for item in list_items(items) {
            exclude.add(item).ok_or_else(|| UnknownItem(item.to_owned()))?;
        }
        Ok(exclude)
    }

    fn add(&mut self, item: &str) -> Option<()> {
        if let Some(tag) = Tag::named(item) {
            self.tags.push(tag);
            return Some(());
        }
        let item = item.to_ascii_lowercase();
        let explicit = item.strip_prefix("perm:").map(str::trim);
        match usual_name(explicit.unwrap_or(&item)) {
            "" => return None,
            "eval" | "evaluated" => self.evals = true,
            "ask" | "asking" => self.asks = true,
            "reply" | "replied" => self.replies = true,
            name if explicit.is_some() || PERMISSIONS.contains(&name) => self.permissions.push(name.to_owned()),
            _ => return None,
        }
        Some(())
    }

    /// The permissions in the list that opencode does not define: a plugin's or an MCP server's, or a slip.
    pub fn custom_permissions(&self) -> impl Iterator<Item = &str> {
        self.permissions.iter().map(String::as_str).filter(|name| !PERMISSIONS.contains(name))
    }

    pub fn hides(&self, tag: Tag, perm: Option<PermLine>) -> bool {
        self.tags.contains(&tag)
            || match perm {
                Some(PermLine::Eval { permission, allowed }) => {
                    let named = |name: &String| name.eq_ignore_ascii_case(usual_name(permission));
                    self.evals || allowed && self.permissions.iter().any(named)
                }
                Some(PermLine::Ask) => self.asks,
                Some(PermLine::Reply) => self.replies,
                None => false,
            }
    }

    pub fn hides_step(&self, step: &Step) -> bool {
        self.hides(Tag::of_step(&step.what), PermLine::of_step(&step.what))
    }
}

/// The items of lists with commas, trimmed, without the empty ones.
pub fn list_items<'a>(lists: impl IntoIterator<Item = &'a str>) -> impl Iterator<Item = &'a str> {
    lists.into_iter().flat_map(|list| list.split(',')).map(str::trim).filter(|item| !item.is_empty())
}

fn usual_name(permission: &str) -> &str {
    SYNONYMS.iter().find(|(other, _)| *other == permission).map_or(permission, |(_, usual)| usual)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Activity, ActivityKind, AskKind, StepKind};

    fn step(what: StepKind) -> Step {
        Step { at: 0, session: "ses_1".into(), directory: None, what, logged: false }
    }

    fn tool(permission: &str) -> Step {
        let activity = Activity { kind: ActivityKind::Other, target: String::new() };
        step(StepKind::Tool { permission: permission.to_owned(), activity })
    }

    #[test]
    fn a_prefix_belongs_to_its_own_item_alone() {
        let exclude = Exclude::parse([" loop , PERM:Bash,read,", "file"]).unwrap();
        let hidden =
            [step(StepKind::Started), step(StepKind::Edited { path: "a".into() }), tool("read"), tool("shell")];
        assert!(hidden.iter().all(|step| exclude.hides_step(step)));
        let asked = step(StepKind::Asked { kind: AskKind::Command, summary: "ls".to_owned() });
        assert!(!exclude.hides_step(&asked) && !exclude.hides_step(&tool("edit")));
        assert!(Exclude::parse(["perm:asking"]).unwrap().hides_step(&asked));
    }

    #[test]
    fn a_permission_hides_only_what_was_allowed() {
        let asked = Some(PermLine::Eval { permission: "bash", allowed: false });
        assert!(!Exclude::parse(["bash"]).unwrap().hides(Tag::Perm, asked));
        assert!(Exclude::parse(["eval"]).unwrap().hides(Tag::Perm, asked));
    }

    #[test]
    fn an_unknown_word_needs_its_prefix() {
        assert_eq!(Exclude::parse(["MSG,SNYC"]), Err(UnknownItem("SNYC".to_owned())));
        assert_eq!(Exclude::parse(["PERM:"]), Err(UnknownItem("PERM:".to_owned())));
        let exclude = Exclude::parse(["PERM:docs_search,bash"]).unwrap();
        assert!(exclude.hides_step(&tool("docs_search")));
        assert_eq!(exclude.custom_permissions().collect::<Vec<_>>(), ["docs_search"]);
    }
}
