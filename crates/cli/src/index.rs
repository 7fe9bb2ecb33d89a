//! The commands of the code index: its tools, its upkeep, and the programs that serve agents.

mod args;
mod bridge;
mod mcp;
mod upkeep;

use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressStyle};
use loopbell_api::worker::{ToolCall, WorkerRequest};
use loopbell_api::{AGENT_MARKER, IndexProgress};
use loopbell_engine::ask_worker;
use loopbell_model::{Code, Problem};
use loopbell_settings::{Folders, Index, problem, text};
use loopbell_tools::{Caller, Tool, admit};
use serde_json::{Value, json};

pub use self::args::Command;
use self::args::{Ast, AstFile};
use crate::output;

pub async fn run(folders: &Folders, command: Command, json: bool) -> Result<(), Problem> {
    let (tool, mut arguments, scope) = match command {
        Command::Bridge => return bridge::serve(folders).await,
        Command::Mcp { root } => return mcp::serve(Shell::new(folders, json)?, root).await,
        Command::Index { command, dir } => return upkeep::run(&Shell::new(folders, json)?, command, dir).await,
        Command::Ast(ast) => return Shell::new(folders, json)?.print("ast", ast_arguments(ast)).await,
        Command::Search { query, docs, scope } => {
            (if docs { "search_docs" } else { "semantic_search" }, json!({"query": query.join(" ")}), scope)
        }
        Command::Symbol { name, kind, scope } => ("find_symbol", json!({"name": name, "kind": kind}), scope),
        Command::Impact { name, file, depth, scope } => {
            ("analyze_impact", json!({"name": name, "filePath": file, "depth": depth}), scope)
        }
        Command::Tree { path, depth, scope } => ("repo_structure", json!({"path": path, "depth": depth}), scope),
    };
    let shell = Shell::new(folders, json)?;
    shell.refuse_home(scope.root.as_deref())?;
    arguments["project"] = json!(scope.root.map(|root| root.to_string_lossy().into_owned()));
    arguments["limit"] = json!(scope.limit);
    shell.print(tool, arguments.clone()).await?;
    if arguments.get("query").is_some() && (shell.settings.embeddings || shell.settings.rerank) {
        upkeep::mention_unready_models(&shell, &arguments["project"]).await?;
    }
    Ok(())
}

fn ast_arguments(ast: Ast) -> Value {
    let (operation, AstFile { file, include_tests }, mut arguments) = match ast {
        Ast::Outline { file, filter } => ("outline", file, json!({"filter": filter.join(",")})),
        Ast::Extract { file, name, name_option, kind, line, signature } => {
            ("extract", file, json!({"name": name.or(name_option), "kind": kind, "line": line, "signature": signature}))
        }
        Ast::Deps { file } => ("deps", file, json!({})),
        Ast::Scope { file, line, line_option } => ("scope", file, json!({"line": line.or(line_option)})),
    };
    (arguments["operation"], arguments["filePath"]) = (operation.into(), file.into());
    arguments["includeTests"] = include_tests.into();
    arguments
}

/// Where a command was typed, and by whom.
struct Shell {
    folders: Folders,
    settings: Index,
    directory: PathBuf,
    caller: Caller,
    json: bool,
}

impl Shell {
    fn new(folders: &Folders, json: bool) -> Result<Self, Problem> {
        let directory = dunce::canonicalize(".").map_err(|_| problem!(Code::Usage, "index-no-folder", path = "."))?;
        let caller = if loopbell_engine::refuse_agent().is_ok() {
            Caller::User
        } else {
            // The bridge names the session's folder, so that `cd` leads to no other project.
            let session = std::env::var_os(format!("{AGENT_MARKER}_DIR")).map(PathBuf::from);
            Caller::Unsupervised(session.unwrap_or_else(|| directory.clone()))
        };
        Ok(Self { folders: folders.clone(), settings: settings(folders), directory, caller, json })
    }

    fn admit(&self, tool: &Tool, arguments: Value) -> Result<ToolCall, Problem> {
        let arguments = serde_json::from_value(arguments).unwrap_or_default();
        Ok(admit(tool, arguments, &self.directory, &self.caller, &self.settings)?.call)
    }

    async fn print(&self, tool: &str, arguments: Value) -> Result<(), Problem> {
        let tool = Tool::named(tool)?;
        let (call, mut bar) = (self.admit(tool, arguments)?, Bar::default());
        let on_beat = |progress| bar.show(text!("index-state-indexing"), progress);
        let found = ask_worker(&self.folders, &WorkerRequest::Tool(call.clone()), on_beat).await;
        drop(bar);
        self.show(tool, found?, &call)
    }

    fn show(&self, tool: &Tool, mut found: Value, call: &ToolCall) -> Result<(), Problem> {
        if self.json {
            found.as_object_mut().map(|fields| fields.remove("type"));
            let _ = output::json_line(&found);
        } else {
            output::line(&tool.text(found, call)?);
        }
        Ok(())
    }

    /// A new terminal opens there, and a command typed too early would index all that the user has.
    fn refuse_home(&self, given: Option<&Path>) -> Result<(), Problem> {
        let project = self.project(None);
        let is_meant = given.is_some() || self.settings.projects.contains(&project);
        if !is_meant && matches!(self.caller, Caller::User) && loopbell_tools::holds_home(&project) {
            return Err(problem!(Code::Usage, "index-whole-home", path = output::path_line(&project)));
        }
        Ok(())
    }

    fn project(&self, given: Option<&Path>) -> PathBuf {
        given.map_or_else(|| loopbell_tools::project_of(&self.directory, &self.settings.projects), Path::to_owned)
    }
}

fn settings(folders: &Folders) -> Index {
    folders.settings().in_force().0.index
}

/// The tool's answer, for a model.
async fn brief(folders: &Folders, tool: &Tool, call: ToolCall) -> Result<String, Problem> {
    tool.brief(ask_worker(folders, &WorkerRequest::Tool(call.clone()), drop).await?, &call)
}

/// A progress bar on standard error, if that is a terminal.
#[derive(Default)]
struct Bar(Option<ProgressBar>);

impl Bar {
    fn show(&mut self, label: String, progress: Option<IndexProgress>) {
        let Some(IndexProgress { done, total }) = progress.filter(|progress| progress.total > 0) else { return };
        let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%").expect("a valid template");
        let bar = self.0.get_or_insert_with(|| ProgressBar::new(total).with_style(style));
        bar.set_message(loopbell_model::one_line(&label, 60));
        bar.set_length(total);
        bar.set_position(done);
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.0.iter().for_each(ProgressBar::finish_and_clear);
    }
}
