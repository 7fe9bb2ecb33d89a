//! Finds the name in each captured definition.

use std::ops::Range;

use foldhash::HashSet;
use tree_sitter::Node;

use crate::Kind;
use crate::captures::{Captures, Definition, Naming};
use crate::parse::Parsed;
use crate::references::Spelled;
use crate::text::{is_word, one_line, unquoted};

const MAX_NAME: usize = 200;

pub struct Named<'a> {
    pub node: Node<'a>,
    pub bytes: Range<usize>,
    pub kind: Kind,
    pub name: String,
    pub name_at: usize,
    pub owner: Option<&'a str>,
    pub is_declaration: bool,
}

/// One for each name, in order. What an import binds is no symbol.
pub fn all<'a>(parsed: &'a Parsed, captures: &Captures<'a>) -> Vec<Named<'a>> {
    let aliases: HashSet<_> = captures.imports.iter().filter_map(|clause| Some(clause.alias?.start_byte())).collect();
    let mut definitions: Vec<_> = captures.definitions.iter().collect();
    definitions.sort_by_key(|definition| (definition.name.1.start_byte(), definition.pattern));
    definitions.dedup_by_key(|definition| definition.name.1.start_byte());
    // A pattern that names a definition by its arguments replaces the one that would name it by its macro.
    let tests: HashSet<_> =
        definitions.iter().filter(|it| it.kind == Some(Kind::Test)).map(|it| it.node.id()).collect();
    definitions.retain(|it| it.kind == Some(Kind::Test) || !tests.contains(&it.node.id()));

    let (mut all, mut sections): (Vec<Named>, Vec<(&str, usize)>) = (Vec::new(), Vec::new());
    for definition in definitions.into_iter().filter(|it| !aliases.contains(&it.name.1.start_byte())) {
        let Some(mut named) = named(parsed, definition) else { continue };
        if let Some(level) = definition.level {
            while let Some((_, ended)) = sections.pop_if(|(open, _)| *open >= level) {
                all[ended].bytes.end = named.bytes.start;
            }
            sections.push((level, all.len()));
            named.bytes.end = parsed.text.all.len();
            named.name.truncate(named.name.strip_suffix('#').map_or(named.name.len(), |_| closed_at(&named.name)));
        }
        all.push(named);
    }
    all
}

/// Where the closing marks of `Install ##` begin; `C#` has none.
fn closed_at(heading: &str) -> usize {
    heading.trim_end_matches('#').strip_suffix(' ').map_or(heading.len(), str::len)
}

fn named<'a>(parsed: &'a Parsed, definition: &Definition<'a>) -> Option<Named<'a>> {
    let text = &parsed.text;
    let (naming, mut node) = definition.name;
    let (mut owner, mut is_function) = (definition.owner, false);
    if naming == Naming::Declarator {
        (node, owner, is_function) = declared(node);
    }
    let mut owner = owner.and_then(|owner| text.of(owner).split(|c| !is_word(c) && c != '-').find(|it| !it.is_empty()));
    let (mut name, mut name_at) = (text.of(node), text.range(node).start);
    if naming == Naming::Path
        && let Some(path) = Spelled::ending(text.all, text.range(node), parsed.language.joints)
    {
        (name, name_at) = (path.name, path.at);
        let qualifier = path.qualifier.unwrap_or_default().trim_end_matches(".prototype");
        let last = qualifier.rsplit(|character| !is_word(character)).next();
        owner = last.filter(|it| !matches!(*it, "" | "this" | "exports") && definition.kind != Some(Kind::Impl));
    }
    if definition.kind == Some(Kind::Field) {
        name = name.trim_start_matches(':');
    }
    let name = one_line(unquoted(name.trim()), MAX_NAME);
    let is_in_capitals = name.len() > 1 && name.contains(char::is_uppercase) && !name.contains(char::is_lowercase);
    let is_prototype = is_function && matches!(definition.kind, Some(Kind::Variable | Kind::Field));
    let kind = match definition.kind {
        _ if is_prototype => Kind::Function,
        Some(kind) => kind,
        None if is_in_capitals => Kind::Constant,
        None => Kind::Variable,
    };
    let (bytes, is_declaration) = (text.range(definition.node), definition.is_declaration || is_prototype);
    let is_nameless = name.is_empty() || name == "_" && matches!(kind, Kind::Variable | Kind::Constant | Kind::Field);
    (!is_nameless).then_some(Named { node: definition.node, bytes, kind, name, name_at, owner, is_declaration })
}

/// The name in a C declarator, the class before it, and whether it is a function's: `*f()` is, and `(*f)()` is not.
fn declared(mut node: Node) -> (Node, Option<Node>, bool) {
    let (mut owner, mut is_function) = (None, false);
    loop {
        let kind = node.kind();
        let inner = match kind {
            "qualified_identifier" | "template_function" | "template_method" => node.child_by_field_name("name"),
            "attributed_declarator" => node.named_child(0),
            _ if kind.ends_with("_declarator") => {
                let last = || node.named_child((node.named_child_count() as u32).checked_sub(1)?);
                node.child_by_field_name("declarator").or_else(last)
            }
            _ => None,
        };
        let Some(inner) = inner else { return (node, owner, is_function) };
        owner = node.child_by_field_name("scope").or(owner);
        if matches!(kind, "function_declarator" | "pointer_declarator" | "array_declarator") {
            is_function = kind == "function_declarator";
        }
        node = inner;
    }
}
