//! Which of a project's files a caller may read.

use std::path::PathBuf;

use loopbell_api::worker::ToolCall;
use wildmatch::WildMatch;

use crate::paths::{relative, slashed};

pub struct Reading {
    root: PathBuf,
    lists: Vec<List>,
}

struct List {
    base: Option<PathBuf>,
    rules: Vec<(WildMatch, bool)>,
}

impl Reading {
    pub fn of(call: &ToolCall) -> Self {
        let compile = if cfg!(windows) { WildMatch::new_case_insensitive } else { WildMatch::new };
        let lists = call.reading.iter().map(|list| List {
            base: list.base.clone(),
            rules: list.rules.iter().map(|rule| (compile(&rule.pattern.replace('\\', "/")), rule.allows)).collect(),
        });
        Self { root: call.root.clone(), lists: lists.collect() }
    }

    /// `path` starts at the project's folder.
    pub fn allows(&self, path: &str) -> bool {
        self.lists.iter().all(|List { base, rules }| {
            let whole = self.root.join(path);
            let spelled = slashed(&base.as_ref().map(|base| relative(base, &whole)).unwrap_or(whole));
            rules.iter().rfind(|(pattern, _)| pattern.matches(&spelled)).is_none_or(|(_, allows)| *allows)
        })
    }
}
