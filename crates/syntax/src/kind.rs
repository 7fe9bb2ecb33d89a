use std::fmt;

use serde::{Deserialize, Serialize};

/// What a symbol is, in the same words for every language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Module,
    Class,
    Struct,
    Interface,
    Trait,
    Enum,
    Type,
    Impl,
    Function,
    Method,
    Macro,
    Constant,
    Variable,
    Field,
    Variant,
    /// A test that is a call with a title, such as `it("adds", ...)`.
    Test,
    /// A key of JSON or YAML.
    Key,
    /// A block of Terraform.
    Block,
    Heading,
}

const NAMES: [(Kind, &str); 19] = [
    (Kind::Module, "module"),
    (Kind::Class, "class"),
    (Kind::Struct, "struct"),
    (Kind::Interface, "interface"),
    (Kind::Trait, "trait"),
    (Kind::Enum, "enum"),
    (Kind::Type, "type"),
    (Kind::Impl, "impl"),
    (Kind::Function, "function"),
    (Kind::Method, "method"),
    (Kind::Macro, "macro"),
    (Kind::Constant, "constant"),
    (Kind::Variable, "variable"),
    (Kind::Field, "field"),
    (Kind::Variant, "variant"),
    (Kind::Test, "test"),
    (Kind::Key, "key"),
    (Kind::Block, "block"),
    (Kind::Heading, "heading"),
];

impl Kind {
    pub fn all() -> impl Iterator<Item = Kind> {
        NAMES.iter().map(|(kind, _)| *kind)
    }

    pub fn name(self) -> &'static str {
        NAMES[self as usize].1
    }

    /// In any letter case, singular or plural.
    pub fn from_name(name: &str) -> Option<Kind> {
        let name = name.trim().to_lowercase();
        Kind::all().find(|kind| matches!(name.strip_prefix(kind.name()), Some("" | "s" | "es")))
    }

    /// Whether a function inside it is a method.
    pub fn is_type(self) -> bool {
        use Kind::*;
        matches!(self, Class | Struct | Interface | Trait | Enum | Type | Impl)
    }

    pub fn is_callable(self) -> bool {
        matches!(self, Kind::Function | Kind::Method | Kind::Macro | Kind::Test)
    }

    /// Whether code can refer to it by its name.
    pub fn is_code(self) -> bool {
        !matches!(self, Kind::Test | Kind::Key | Kind::Block | Kind::Heading)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}
