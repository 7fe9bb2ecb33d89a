//! Parsing, within a time that grows with the file.

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use tree_sitter::{Node, ParseOptions, ParseState, Parser, Tree};

use crate::macros::without_macros;
use crate::text::Text;
use crate::{Error, Language, Stop};

/// Ordinary code takes 0.2 s for a megabyte. The rest is for a busy machine.
const TIME: Duration = Duration::from_secs(5);
const TIME_PER_BYTE: Duration = Duration::from_micros(4);

pub struct Budget<'a> {
    deadline: Instant,
    stop: Stop<'a>,
}

impl<'a> Budget<'a> {
    pub fn new(text: &str, stop: Stop<'a>) -> Self {
        Self { deadline: Instant::now() + TIME + TIME_PER_BYTE.mul_f64(text.len() as f64), stop }
    }

    pub fn check(&self) -> Result<(), Error> {
        if (self.stop)() {
            Err(Error::Cancelled)
        } else if Instant::now() > self.deadline {
            Err(Error::TooSlow)
        } else {
            Ok(())
        }
    }

    /// A callback for tree-sitter, which leaves in `outcome` why it stopped the work.
    pub fn watch(&self, outcome: &mut Result<(), Error>) -> ControlFlow<()> {
        *outcome = outcome.and_then(|()| self.check());
        if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}

pub struct Parsed<'a> {
    pub language: &'static Language,
    pub text: Text<'a>,
    pub tree: Tree,
}

impl<'a> Parsed<'a> {
    pub fn new(language: &'static Language, text: &'a str, budget: &Budget) -> Result<Self, Error> {
        budget.check()?;
        if language.max_indents.is_some_and(|limit| is_indented_beyond(text, limit)) {
            return Err(Error::TooDeep);
        }
        let blanked = language.has_preprocessor.then(|| without_macros(text));
        let mut tree = parse(language, blanked.as_deref().unwrap_or(text.as_bytes()), budget)?;
        if language.has_trailing_commas && tree.root_node().has_error() {
            tree = parse(language, &without_trailing_commas(text, &tree), budget)?;
        }
        Ok(Self { language, text: Text::new(text), tree })
    }
}

fn parse(language: &Language, bytes: &[u8], budget: &Budget) -> Result<Tree, Error> {
    thread_local!(static PARSER: RefCell<Parser> = RefCell::default());
    let mut outcome = Ok(());
    let mut watch = |_: &ParseState| budget.watch(&mut outcome);
    let tree = PARSER.with_borrow_mut(|parser| {
        // This also forgets a parse that was stopped.
        parser.set_language(&(language.grammar)()).expect("the grammars suit this tree-sitter");
        // Several grammars need the last line to be ended.
        let last: &[u8] = if bytes.ends_with(b"\n") { b"" } else { b"\n" };
        let mut read = |at: usize, _| if at == bytes.len() { last } else { bytes.get(at..).unwrap_or_default() };
        parser.parse_with_options(&mut read, None, Some(ParseOptions::new().progress_callback(&mut watch)))
    });
    outcome?;
    tree.ok_or(Error::TooSlow)
}

fn without_trailing_commas(text: &str, tree: &Tree) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    let mut comma = None;
    walk(tree.root_node(), |node, _| {
        match (node.kind(), comma) {
            _ if node.child_count() > 0 || node.is_missing() => {}
            ("comment", _) => {}
            (",", _) => comma = Some(node.start_byte()),
            ("}" | "]", Some(at)) => bytes[at] = b' ',
            _ => comma = None,
        }
        true
    });
    bytes
}

fn is_indented_beyond(text: &str, limit: usize) -> bool {
    let mut open: Vec<usize> = Vec::new();
    text.split(['\n', '\r']).filter(|line| !line.trim().is_empty() && !line.trim_start().starts_with('#')).any(|line| {
        let indent = line.len() - line.trim_start().len();
        open.truncate(open.partition_point(|outer| *outer < indent));
        open.push(indent);
        open.len() + line.split_whitespace().take_while(|word| matches!(*word, "-" | "?" | ":")).count() > limit
    })
}

/// Visits nodes in order with their depth, and those inside each for which `visit` says so. It needs no stack.
pub fn walk<'tree>(root: Node<'tree>, mut visit: impl FnMut(Node<'tree>, usize) -> bool) {
    let (mut cursor, mut depth) = (root.walk(), 0);
    loop {
        if visit(cursor.node(), depth) && cursor.goto_first_child() {
            depth += 1;
            continue;
        }
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                return;
            }
            depth -= 1;
        }
    }
}
