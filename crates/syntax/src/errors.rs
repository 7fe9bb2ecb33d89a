use crate::SyntaxError;
use crate::parse::{Parsed, walk};

const MAX_ERRORS: usize = 1000;

/// Where the parser gave up or had to guess, once for each line.
pub fn of(parsed: &Parsed) -> Vec<SyntaxError> {
    let mut errors: Vec<SyntaxError> = Vec::new();
    walk(parsed.tree.root_node(), |node, _| {
        if !node.has_error() && !node.is_error() || errors.len() == MAX_ERRORS {
            return false;
        }
        // A missing token that the grammar hides shows only in its parent.
        let is_cause = node.is_error() || !node.children(&mut node.walk()).any(|child| child.has_error());
        if is_cause {
            let lines = parsed.text.lines(parsed.text.range(node));
            if errors.last().is_none_or(|last| last.lines != lines) {
                errors.push(SyntaxError { lines, missing: node.is_missing().then(|| node.kind().to_owned()) });
            }
        }
        !is_cause
    });
    errors
}
