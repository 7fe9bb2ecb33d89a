//! TypeScript and JavaScript: relative paths, the `paths` of a tsconfig, and the packages of a workspace.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use foldhash::HashMap;
use jsonc_parser::{JsonObject, JsonValue, ParseOptions, parse_to_value};

use super::Modules;
use crate::links::files::{FileId, Files, folder_of, folders_above, join, name_of};

const EXTENSIONS: [&str; 9] = [".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs", ".d.ts"];
const BUILT: [&str; 4] = ["dist/", "build/", "lib/", "out/"];
const MAX_EXTENDS: usize = 8;

/// Patterns with at most one `*`, each with the paths that it stands for.
type Aliases = Vec<(String, Vec<String>)>;

#[derive(Default)]
pub struct Known {
    packages: OnceCell<Vec<Package>>,
    /// By the folder that they hold for.
    configs: RefCell<HashMap<String, Rc<Aliases>>>,
}

struct Package {
    name: String,
    folder: String,
    /// Its `exports`, which start with a dot, and its `imports`, which start with `#`.
    entries: Aliases,
}

#[derive(Default)]
struct Config {
    base: Option<String>,
    /// With the folder of the file that gave them.
    paths: Option<(String, Aliases)>,
}

pub fn locate(modules: &Modules, from: &str, module: &str) -> Option<FileId> {
    let files = &modules.files;
    let module = module.split('?').next()?;
    if module.starts_with('.') {
        return source(files, &join(folder_of(from), module)?);
    }
    let aliases = aliases(modules, folder_of(from));
    expanded(&aliases, module).iter().find_map(|path| source(files, &join("", path)?)).or_else(|| {
        let (package, entry) = if module.starts_with('#') {
            let own = |folder| packages(modules).iter().find(|package| package.folder == folder);
            (folders_above(from).find_map(own)?, module.to_owned())
        } else {
            in_workspace(modules, module)?
        };
        let mut listed = expanded(&package.entries, &entry);
        listed.extend([format!("src/{entry}"), entry]);
        listed.iter().find_map(|path| {
            // An entry names what is built, and its source has the same path under `src`.
            let path = path.trim_start_matches("./");
            let unbuilt = BUILT.iter().find_map(|built| Some(format!("src/{}", path.strip_prefix(built)?)));
            unbuilt.as_deref().into_iter().chain([path]).find_map(|path| source(files, &join(&package.folder, path)?))
        })
    })
}

/// The file that a path means: `./cart.js` is `cart.ts` before it is built, and a folder is its index.
fn source(files: &Files, path: &str) -> Option<FileId> {
    let stem = [".d.ts", ".js", ".jsx", ".mjs", ".cjs"].iter().find_map(|end| path.strip_suffix(end)).unwrap_or(path);
    let with_extension = |stem: &str| EXTENSIONS.iter().find_map(|end| files.id(&format!("{stem}{end}")));
    let exact = files.id(path).filter(|_| name_of(path).contains('.'));
    exact.or_else(|| with_extension(stem)).or_else(|| with_extension(&join(path, "index")?))
}

/// What a module stands for, by the most specific pattern first.
fn expanded(aliases: &Aliases, module: &str) -> Vec<String> {
    let mut fitting: Vec<_> = aliases
        .iter()
        .filter_map(|(pattern, paths)| match pattern.split_once('*') {
            Some((start, end)) => Some((module.strip_prefix(start)?.strip_suffix(end)?, paths)),
            None => (pattern == module).then_some(("", paths)),
        })
        .collect();
    fitting.sort_by_key(|(star, _)| star.len());
    fitting.into_iter().flat_map(|(star, paths)| paths.iter().map(move |path| path.replace('*', star))).collect()
}

/// The package that a module is in, and its entry there: `.` or `./part`.
fn in_workspace<'a>(modules: &'a Modules, module: &str) -> Option<(&'a Package, String)> {
    packages(modules).iter().filter(|package| !package.name.is_empty()).find_map(|package| {
        let rest = module.strip_prefix(&package.name).filter(|rest| rest.is_empty() || rest.starts_with('/'))?;
        Some((package, format!(".{rest}")))
    })
}

fn packages<'a>(modules: &'a Modules) -> &'a [Package] {
    let package = |file| {
        let text = modules.read(file)?;
        let mut manifest = object(&text)?;
        let mut entries = Aliases::new();
        for value in ["exports", "imports"].into_iter().filter_map(|key| manifest.take(key)) {
            match value {
                JsonValue::Object(map) => entries.extend(map.into_iter().map(|(key, value)| {
                    (if key.starts_with(['.', '#']) { key.into_owned() } else { ".".into() }, strings(value))
                })),
                other => entries.push((".".into(), strings(other))),
            }
        }
        entries.sort();
        let mains = ["source", "module", "main", "types"].into_iter().filter_map(|key| manifest.take(key));
        entries.push((".".into(), mains.flat_map(strings).collect()));
        let name = manifest.take_string("name").unwrap_or_default().into_owned();
        Some(Package { name, folder: folder_of(modules.files.path(file)).to_owned(), entries })
    };
    modules.script.packages.get_or_init(|| modules.files.ending("package.json").filter_map(package).collect())
}

/// From the nearest folder that has a tsconfig. Those beside it count too, since it may only refer to them.
fn aliases(modules: &Modules, folder: &str) -> Rc<Aliases> {
    if let Some(known) = modules.script.configs.borrow().get(folder) {
        return Rc::clone(known);
    }
    let files = &modules.files;
    let has_config =
        ["tsconfig.json", "jsconfig.json", "tsconfig.base.json"].iter().any(|it| files.at(folder, it).is_some());
    let found = if has_config || folder.is_empty() {
        let is_config = |file: &FileId| {
            let name = name_of(files.path(*file));
            (name.starts_with("tsconfig") || name.starts_with("jsconfig")) && name.ends_with(".json")
        };
        let mut configs: Vec<_> = files.directly_in(folder).filter(is_config).collect();
        configs.sort_by_key(|file| files.path(*file).len());
        Rc::new(configs.into_iter().flat_map(|file| config(modules, file, &mut { MAX_EXTENDS }).aliases()).collect())
    } else {
        aliases(modules, folder_of(folder))
    };
    modules.script.configs.borrow_mut().insert(folder.to_owned(), Rc::clone(&found));
    found
}

fn config(modules: &Modules, file: FileId, reads_left: &mut usize) -> Config {
    let (mut config, folder) = (Config::default(), folder_of(modules.files.path(file)));
    let text = modules.read(file).filter(|_| *reads_left > 0).unwrap_or_default();
    let Some(mut json) = object(&text) else { return config };
    *reads_left -= 1;
    for extended in json.take("extends").into_iter().flat_map(strings) {
        let (start, path) =
            in_workspace(modules, &extended).map_or((folder, extended), |(it, path)| (&it.folder, path));
        let found =
            ["", ".json", "/tsconfig.json"].iter().find_map(|end| modules.files.at(start, &format!("{path}{end}")));
        let Config { base, paths } = found.map(|file| self::config(modules, file, reads_left)).unwrap_or_default();
        config = Config { base: base.or(config.base), paths: paths.or(config.paths) };
    }
    if let Some(mut options) = json.take_object("compilerOptions") {
        config.base = options.take_string("baseUrl").and_then(|base| join(folder, &base)).or(config.base);
        if let Some(paths) = options.take_object("paths") {
            let paths = paths.into_iter().map(|(pattern, paths)| (pattern.into_owned(), strings(paths)));
            config.paths = Some((folder.to_owned(), paths.collect()));
        }
    }
    config
}

impl Config {
    fn aliases(self) -> Aliases {
        let (own_folder, mut aliases) = self.paths.unwrap_or_default();
        let start = self.base.as_ref().unwrap_or(&own_folder);
        aliases.iter_mut().flat_map(|(_, paths)| paths).for_each(|path| *path = format!("{start}/{path}"));
        aliases.extend(self.base.map(|base| ("*".into(), vec![format!("{base}/*")])));
        aliases
    }
}

fn object(text: &str) -> Option<JsonObject<'_>> {
    if let Ok(Some(JsonValue::Object(object))) = parse_to_value(text, &ParseOptions::default()) {
        Some(object)
    } else {
        None
    }
}

/// Every text in a value, under whatever conditions.
fn strings(value: JsonValue) -> Vec<String> {
    match value {
        JsonValue::String(text) => vec![text.into_owned()],
        JsonValue::Array(values) => values.into_iter().flat_map(strings).collect(),
        JsonValue::Object(conditions) => {
            let mut all: Vec<_> = conditions.into_iter().flat_map(|(_, value)| strings(value)).collect();
            all.sort();
            all
        }
        _ => Vec::new(),
    }
}
