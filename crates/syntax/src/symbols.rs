//! Nests the captured definitions, and says of each what it is, who may use it and whether it is a test.

mod naming;
mod signature;

use std::cmp::Reverse;
use std::ops::Range;

use crate::captures::{Captures, Mark};
use crate::parse::Parsed;
use crate::text::is_word;
use crate::{Kind, Symbol};
use naming::Named;

/// What lies open around a place in the file.
struct Frame {
    bytes: Range<usize>,
    /// The nearest symbol: this one, or one further out.
    symbol: Option<usize>,
    is_local: bool,
    /// Where the outermost of the wrappers right around this place starts and ends.
    wrapper: Option<Range<usize>>,
}

enum Item<'a> {
    Mark(Mark),
    Symbol(Named<'a>),
}

struct Nest<'a> {
    parsed: &'a Parsed<'a>,
    captures: &'a Captures<'a>,
    symbols: Vec<Symbol>,
    /// For each symbol, what its last `public:` or `private:` said.
    sections: Vec<Option<bool>>,
    frames: Vec<Frame>,
}

pub fn of(parsed: &Parsed, captures: &Captures) -> Vec<Symbol> {
    let marks = captures.marks.iter().map(|(mark, bytes)| (bytes.clone(), Item::Mark(*mark)));
    let named = naming::all(parsed, captures).into_iter().map(|named| (named.bytes.clone(), Item::Symbol(named)));
    let mut items: Vec<_> = marks.chain(named).collect();
    items.sort_by_key(|(bytes, _)| (bytes.start, Reverse(bytes.end)));
    let mut starts: Vec<_> =
        items.iter().filter(|item| matches!(item.1, Item::Symbol(_))).map(|it| it.0.start).collect();
    starts.dedup();

    let mut nest = Nest { parsed, captures, symbols: Vec::new(), sections: Vec::new(), frames: Vec::new() };
    for (bytes, item) in items {
        // The names of `int a, b;` share their text, and neither is inside the other.
        let is_twin = |frame: &Frame| frame.bytes == bytes && frame.wrapper.is_none();
        while nest.frames.pop_if(|frame| frame.bytes.end <= bytes.start || is_twin(frame)).is_some() {}
        match item {
            Item::Mark(mark) => nest.mark(mark, bytes),
            Item::Symbol(named) => nest.define(named, &starts),
        }
    }
    mark_suites(&mut nest.symbols);
    nest.symbols
}

impl Nest<'_> {
    fn mark(&mut self, mark: Mark, bytes: Range<usize>) {
        let outer = self.frames.last();
        let (symbol, is_local) = outer.map_or((None, false), |outer| (outer.symbol, outer.is_local));
        match mark {
            Mark::Wrapper => {
                let wrapper = outer.and_then(|outer| outer.wrapper.clone()).or(Some(bytes.clone()));
                self.frames.push(Frame { bytes, symbol, is_local, wrapper });
            }
            Mark::Local => {
                let is_body = |around: &Symbol| around.kind == Kind::Module && around.bytes.end <= bytes.end;
                let is_local = is_local || !symbol.is_some_and(|index| is_body(&self.symbols[index]));
                self.frames.push(Frame { bytes, symbol, is_local, wrapper: None });
            }
            Mark::Visible(is_visible) => {
                if let Some(index) = symbol.filter(|_| !is_local) {
                    self.sections[index] = Some(is_visible);
                }
            }
        }
    }

    fn define(&mut self, named: Named, starts: &[usize]) {
        let outer = self.frames.last();
        let (parent, is_local) = outer.map_or((None, false), |outer| (outer.symbol, outer.is_local));
        let around = parent.map(|index| &self.symbols[index]);
        let Some(kind) = kind_within(&named, around, is_local) else { return };

        // `export const a = 1, b = 2` lends its keywords to both, but its lines to neither.
        let wrapper = outer.and_then(|outer| outer.wrapper.clone()).unwrap_or(named.bytes.clone());
        let before = |at: usize| starts.partition_point(|start| *start < at);
        let is_alone = before(wrapper.start) == before(named.bytes.start)
            && before(named.bytes.end) == before(wrapper.end)
            && !self.parsed.text.all[named.bytes.end..wrapper.end.max(named.bytes.end)].ends_with(')');
        let own = if is_alone { wrapper.clone() } else { named.bytes.clone() };
        let text = &self.parsed.text;
        let start = signature::with_attributes(text, &self.captures.attributes, own.start);
        let floor = self.symbols.last().map_or(0, |last| last.bytes.start);
        let bytes = text.trimmed(start.max(floor).min(named.name_at)..own.end);

        let head = bytes.start..named.name_at + named.name.len();
        let testing = &self.captures.testing[self.captures.testing.partition_point(|at| *at < head.start)..];
        let is_test = kind == Kind::Test
            || testing.first().is_some_and(|at| head.contains(at))
            || around.is_some_and(|around| around.is_test);
        let keywords = wrapper.start.min(bytes.start)..named.name_at;
        let symbol = Symbol {
            signature: signature::of(text, &self.captures.attributes, &named, own.start),
            exported: !is_local && kind != Kind::Test && self.is_exported(&named, keywords, parent),
            line: text.line(named.name_at),
            lines: text.lines(bytes.clone()),
            bytes,
            kind,
            parent: parent.map(|index| index as u32),
            is_test,
            is_declaration: named.is_declaration,
            owner: named.owner.map(str::to_owned),
            name: named.name,
        };
        let (index, is_local) = (Some(self.symbols.len()), kind.is_callable());
        self.frames.push(Frame { bytes: named.bytes, symbol: index, is_local, wrapper: None });
        self.symbols.push(symbol);
        self.sections.push(None);
    }

    fn is_exported(&self, named: &Named, keywords: Range<usize>, parent: Option<usize>) -> bool {
        const REACH: usize = 600;
        let (rule, text) = (&self.parsed.language.exports, self.parsed.text.all);
        let head = &text[keywords.start..text.floor_char_boundary(keywords.end.min(keywords.start + REACH))];
        let code = head.lines().filter(|line| !line.trim_start().starts_with(['/', '*']));
        let keyword = code.flat_map(|line| line.split(|character| !is_word(character))).find_map(|word| {
            (rule.public.contains(&word) || rule.private.contains(&word)).then(|| rule.public.contains(&word))
        });
        let said = parent.and_then(|index| self.sections[index]).or(keyword);
        let listed = &self.captures.exports;
        match parent.map(|index| &self.symbols[index]) {
            Some(outer) if outer.kind == Kind::Impl => said.unwrap_or(false),
            Some(outer) if outer.kind != Kind::Module => {
                // Where members need a keyword, those of an interface and the variants of an enum do not.
                let is_open = named.kind == Kind::Variant || matches!(outer.kind, Kind::Interface | Kind::Trait);
                let needs_keyword = !(rule.member)("Name");
                outer.exported && said.unwrap_or_else(|| (rule.member)(&named.name) || is_open && needs_keyword)
            }
            None if !listed.is_empty() => {
                said.unwrap_or(listed.binary_search(&named.owner.unwrap_or(&named.name)).is_ok())
            }
            _ => said.unwrap_or_else(|| (rule.top)(&named.name)),
        }
    }
}

/// What a definition is in its place, if it is a symbol there at all.
fn kind_within(named: &Named, around: Option<&Symbol>, is_local: bool) -> Option<Kind> {
    let is_member = !is_local && around.is_some_and(|around| around.kind.is_type());
    match named.kind {
        _ if is_local && named.is_declaration && named.kind != Kind::Impl => None,
        Kind::Variable | Kind::Constant | Kind::Field | Kind::Key if is_local => None,
        Kind::Field if around.is_none_or(|around| matches!(around.kind, Kind::Variable | Kind::Constant)) => None,
        Kind::Variable if is_member => Some(Kind::Field),
        Kind::Function if is_member || named.owner.is_some() => Some(Kind::Method),
        kind => Some(kind),
    }
}

/// A class such as `CartTest` that holds a test is a suite, with all that is in it.
fn mark_suites(symbols: &mut [Symbol]) {
    for index in 0..symbols.len() {
        if let (true, Some(parent)) = (symbols[index].is_test, symbols[index].parent) {
            let suite = &mut symbols[parent as usize];
            suite.is_test |= suite.kind == Kind::Class && suite.name.contains("Test");
        }
    }
    for index in 0..symbols.len() {
        symbols[index].is_test |= symbols[index].parent.is_some_and(|parent| symbols[parent as usize].is_test);
    }
}
