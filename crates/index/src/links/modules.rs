//! Which files an import means. Each language has its own rules for that.

mod go;
mod jvm;
mod python;
mod rust;
mod script;

use loopbell_syntax::Import;

use super::files::{Family, FileId, Files, folder_of};

pub type Read<'a> = Box<dyn Fn(&str) -> Option<String> + 'a>;

pub struct Modules<'a> {
    pub files: Files,
    read: Read<'a>,
    go: go::Known,
    jvm: jvm::Known,
    rust: rust::Known,
    script: script::Known,
}

/// The files of a module, and the names that are still to be looked up in them.
pub struct Target {
    pub files: Vec<FileId>,
    pub names: Vec<String>,
}

impl Target {
    fn new(files: impl IntoIterator<Item = FileId>, names: &[&str]) -> Option<Self> {
        let (files, names) = (Vec::from_iter(files), names.iter().map(|name| name.to_string()).collect());
        (!files.is_empty()).then_some(Self { files, names })
    }
}

impl<'a> Modules<'a> {
    pub fn new(paths: Vec<String>, read: Read<'a>) -> Self {
        let (go, jvm, rust, script) = Default::default();
        Self { files: Files::new(paths), read, go, jvm, rust, script }
    }

    /// Where an import leads, followed by these further names.
    pub fn locate(&self, from: &str, family: Family, import: &Import, further: &[&str]) -> Option<Target> {
        let taken = import.name.as_deref().filter(|name| *name != "*");
        let names: Vec<_> = taken.into_iter().chain(further.iter().copied()).collect();
        let module = import.module.as_str();
        match family {
            Family::Script => Target::new(script::locate(self, from, module), &names),
            Family::Go => Target::new(go::locate(self, from, module), &names),
            Family::Python => python::locate(&self.files, from, module, &names),
            Family::Rust => {
                rust::locate(self, from, import.depth, &module.split("::").chain(names).collect::<Vec<_>>())
            }
            Family::Jvm => jvm::locate(self, &module.split('.').chain(names).collect::<Vec<_>>()),
            Family::C | Family::Other(_) => Target::new(self.by_path(from, family, import), &names),
        }
    }

    /// A path that needs no import: `crate::cart::total`, or `shop.cart.Cart` in Java.
    pub fn locate_in_full(&self, from: &str, family: Family, depth: u8, path: &[&str]) -> Option<Target> {
        match family {
            Family::Rust if path.len() > 1 => rust::locate(self, from, depth, path),
            Family::Jvm if path.len() > 2 => jvm::locate(self, path),
            _ => None,
        }
    }

    /// Whether an import that leads to no file may still be the project's, by an alias or a search path.
    pub fn may_be_local(&self, family: Family, import: &Import) -> bool {
        let module = import.module.as_str();
        let last = module.rsplit(['/', '.', '\\', ':']).next().unwrap_or_default();
        import.is_relative
            || match family {
                Family::Script => {
                    ["@/", "~", "#", "$"].iter().any(|alias| module.starts_with(alias))
                        || module.contains('/') && self.files.has_word(module.split('/').next().unwrap_or_default())
                }
                Family::Other("csharp" | "php") => {
                    !["System", "Microsoft"].iter().any(|vendor| module.starts_with(vendor))
                        && self.files.has_word(import.name.as_deref().unwrap_or(last))
                        && (self.files.has_word(last) || !module.contains('\\'))
                }
                Family::Rust => import.module.starts_with(char::is_uppercase),
                _ => false,
            }
    }

    /// `#include`, `require` and `source` name a file: beside this one, or on a search path that is not known.
    fn by_path(&self, from: &str, family: Family, import: &Import) -> Option<FileId> {
        let extension = if family == Family::Other("ruby") && !import.module.ends_with(".rb") { ".rb" } else { "" };
        let path = format!("{}{extension}", import.module);
        let beside = import.is_relative.then(|| self.files.at(folder_of(from), &path)).flatten();
        let is_searched = |file: &FileId| {
            let start = &self.files.path(*file)[..self.files.path(*file).len() - path.len()];
            import.is_relative || ["include/", "lib/"].iter().any(|folder| start.ends_with(folder))
        };
        beside.or_else(|| self.files.nearest(from, self.files.ending(&path).filter(is_searched)))
    }

    fn read(&self, file: FileId) -> Option<String> {
        Some((self.read)(self.files.path(file))?.trim_start_matches('\u{feff}').to_owned())
    }
}
