//! Decides where a call may reach, before the worker sees it.

use std::path::{Path, PathBuf};

use loopbell_api::worker::{ReadRule, ReadRules, ToolCall};
use loopbell_model::{Code, Problem};
use loopbell_settings::{Index, problem, real_folder};
use serde_json::{Map, Value};

use crate::paths::{project_of, resolve, shown, slashed};
use crate::tool::{FILE, PROJECT, Reach, Tool};

#[derive(Clone, Debug)]
pub enum Caller {
    User,
    /// An agent that works in this folder, and whose host asks the user before it reads.
    Supervised(PathBuf),
    /// An agent that works in this folder, with nobody to ask: an MCP client, or an agent's shell.
    Unsupervised(PathBuf),
}

pub struct Admitted {
    pub call: ToolCall,
    /// The file that the call reads, under each of its names; or else the project's folder; or nothing.
    pub reads: Vec<PathBuf>,
}

/// `directory` is where relative paths start. The argument `project` names another project than that folder's.
pub fn admit(
    tool: &Tool,
    mut arguments: Map<String, Value>,
    directory: &Path,
    caller: &Caller,
    settings: &Index,
) -> Result<Admitted, Problem> {
    // Models fill in what they mean to leave out.
    arguments.retain(|_, value| !value.is_null() && value != "");
    let directory = real_folder(directory);
    let home = match caller {
        Caller::User => None,
        Caller::Supervised(folder) | Caller::Unsupervised(folder) => {
            Some(project_of(&real_folder(folder), &settings.projects))
        }
    };
    let mut root = match arguments.remove(PROJECT) {
        Some(Value::String(named)) => named_project(&named, &directory, home.as_ref(), settings),
        _ => project_of(&directory, &settings.projects),
    };
    let mut reading = Vec::new();
    // To an agent, a folder of its own project is a part of that index, and no project of its own.
    if let Some(home) = home.as_ref().filter(|home| **home != root && **home == project_of(&root, &settings.projects)) {
        if !root.is_dir() {
            return Err(problem!(Code::Usage, "index-no-folder", path = shown(&root)));
        }
        let above = ReadRule { pattern: "../*".into(), allows: false };
        reading.push(ReadRules { base: Some(std::mem::replace(&mut root, home.clone())), rules: vec![above] });
    }
    let reads = match (tool.reach, arguments.get_mut(FILE)) {
        (Reach::File, Some(Value::String(given))) => {
            let mut names = vec![resolve(&directory, given)];
            let real = real_folder(&names[0]);
            if names[0].starts_with(&root) && !real.starts_with(&root) {
                return Err(problem!(Code::Refused, "index-link-leads-out", path = given.as_str()));
            }
            if let (Caller::Unsupervised(_), Some(home)) = (caller, &home) {
                check_unasked_file(&real, home, settings)?;
            }
            if !real.starts_with(&root) {
                root = project_of(real.parent().unwrap_or(&real), &settings.projects);
            }
            *given = shown(&real);
            names.push(real);
            names.dedup();
            names
        }
        (Reach::File, _) => Vec::new(),
        (reach, _) => {
            if let Some(home) = &home {
                check_project(&root, home, reach, settings)?;
            }
            vec![root.clone()]
        }
    };
    let (tool, arguments) = (tool.name.to_owned(), Value::Object(arguments));
    Ok(Admitted { call: ToolCall { tool, arguments, root, directory, home, reading }, reads })
}

/// By its folder, or by its name if it is the agent's own or on the allowlist.
fn named_project(named: &str, directory: &Path, home: Option<&PathBuf>, settings: &Index) -> PathBuf {
    let by_name =
        home.into_iter().chain(&settings.allowed).find(|root| root.file_name().is_some_and(|name| name == named));
    by_name.cloned().unwrap_or_else(|| real_folder(&resolve(directory, named)))
}

fn check_project(root: &Path, home: &Path, reach: Reach, settings: &Index) -> Result<(), Problem> {
    let listed = |list: &[PathBuf]| list.iter().any(|folder| folder == root);
    if root != home && !(listed(&settings.allowed) && reach != Reach::Upkeep) {
        return Err(problem!(Code::Refused, "index-not-allowed", path = shown(root), project = shown(home)));
    }
    // The status is how an agent learns that the index is off.
    if !(listed(&settings.projects) || (reach == Reach::Status && root == home)) {
        return Err(problem!(Code::Refused, "index-off", path = shown(root)));
    }
    Ok(())
}

fn check_unasked_file(file: &Path, home: &Path, settings: &Index) -> Result<(), Problem> {
    let mut roots = std::iter::once(home).chain(settings.allowed.iter().map(PathBuf::as_path));
    match roots.find_map(|root| file.strip_prefix(root).ok()) {
        None => Err(problem!(Code::Refused, "index-not-allowed", path = shown(file), project = shown(home))),
        Some(inside) if loopbell_index::is_secret(&slashed(inside)) => {
            Err(problem!(Code::Refused, "index-secret", path = shown(file)))
        }
        Some(_) => Ok(()),
    }
}
