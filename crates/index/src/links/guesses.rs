//! Matching by name, for the uses that scopes and imports do not explain.

use loopbell_syntax::{Kind, Reference};

use super::files::{Family, FileId, folder_of};
use super::graph::{Graph, Node};
use super::names::Meaning;

/// Whether a use whose meaning is not known could be one of this symbol.
pub fn may_mean(graph: &Graph, file: FileId, reference: &Reference, meaning: &Meaning, node: Node) -> bool {
    let (theirs, family) = (graph.facts(node.file), graph.family(file));
    let Some(symbol) = node.symbol.map(|index| &theirs.symbols[index as usize]) else { return false };
    let is_member = symbol.owner.is_some() || theirs.parent(symbol).is_some_and(|parent| parent.kind != Kind::Module);
    let is_inner = theirs.parent(symbol).is_some_and(|parent| parent.kind.is_callable()) && symbol.kind != Kind::Method;
    let is_private = !symbol.exported && !is_member && file != node.file;
    let is_hidden = match family {
        Family::Go => !symbol.exported && folder_of(graph.path(file)) != folder_of(graph.path(node.file)),
        // A header's static functions, and all of a script that exports nothing, are for whoever loads it.
        Family::C => is_private && !graph.path(node.file).contains(".h"),
        Family::Script => is_private && theirs.symbols.iter().any(|other| other.exported),
        _ => false,
    };
    let fits = match (meaning, reference.qualifier) {
        (Meaning::Symbols(_) | Meaning::Foreign, _) => false,
        (Meaning::Lost, _) => true,
        // These languages have no name that is neither defined nor imported, but for Rust's macros.
        (_, None) if matches!(family, Family::Go | Family::Rust | Family::Python) => symbol.kind == Kind::Macro,
        (_, None) => !is_member || family.has_implicit_this(),
        (_, Some(_)) => is_member || matches!(family, Family::Other(_)) || theirs.parent(symbol).is_some(),
    };
    let is_alike = !is_member || symbol.kind.is_type() || symbol.kind.is_callable() || !reference.is_call;
    // `String::new` is not `Cart::new`, though `Sub.create` may be inherited.
    let ours = graph.facts(file);
    let is_of_another_type =
        reference.qualifier.and_then(|it| ours.name(it).rsplit(['.', ':']).next()).is_some_and(|named| {
            let is_type =
                named.starts_with(char::is_uppercase) && named.contains(char::is_lowercase) && named != "Self";
            let is_inherent = theirs.parent(symbol).is_some_and(|parent| parent.kind == Kind::Impl);
            let is_member_of = is_member && family != Family::Go && family != Family::Other("csharp");
            is_type
                && is_member_of
                && theirs.container(symbol) != Some(named)
                && (is_inherent || graph.defining(named).is_empty())
        });
    fits && !is_of_another_type && is_alike && !is_inner && !is_hidden && family == graph.family(node.file)
}
