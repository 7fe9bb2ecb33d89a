//! The grammar of the code index's commands.

use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;

use clap::{Args, Subcommand};
use loopbell_settings::{real_folder, text};

use crate::args::folder;

#[derive(Subcommand)]
pub enum Command {
    #[command(about = text!("help-search"))]
    Search {
        #[arg(required = true)]
        query: Vec<String>,
        #[arg(long, help = text!("help-search-docs"))]
        docs: bool,
        #[command(flatten)]
        scope: Scope,
    },
    #[command(about = text!("help-symbol"))]
    Symbol {
        name: String,
        #[arg(long, help = text!("help-kind"))]
        kind: Option<String>,
        #[command(flatten)]
        scope: Scope,
    },
    #[command(about = text!("help-impact"))]
    Impact {
        name: String,
        #[arg(long, help = text!("help-impact-file"))]
        file: Option<String>,
        #[arg(long, value_name = "N", help = text!("help-impact-depth"))]
        depth: Option<NonZeroUsize>,
        #[command(flatten)]
        scope: Scope,
    },
    #[command(about = text!("help-tree"))]
    Tree {
        path: Option<String>,
        #[arg(long, value_name = "N", help = text!("help-tree-depth"))]
        depth: Option<NonZeroUsize>,
        #[command(flatten)]
        scope: Scope,
    },
    #[command(subcommand, about = text!("help-ast"))]
    Ast(Ast),
    #[command(about = text!("help-index"))]
    Index {
        #[command(subcommand)]
        command: Option<Upkeep>,
        // It may be gone, and is still to be switched off.
        #[arg(long, alias = "root", global = true, value_parser = any_folder, help = text!("help-index-root"))]
        dir: Option<PathBuf>,
    },
    #[command(about = text!("help-mcp"))]
    Mcp {
        #[arg(long, alias = "dir", value_name = "DIR", value_parser = folder, help = text!("help-index-root"))]
        root: Option<PathBuf>,
    },
    #[command(name = "index-bridge", hide = true)]
    Bridge,
}

#[derive(Args)]
pub struct Scope {
    #[arg(long, alias = "dir", value_name = "DIR", value_parser = folder, help = text!("help-index-root"))]
    pub root: Option<PathBuf>,
    #[arg(long, short = 'n', value_name = "N", help = text!("help-limit"))]
    pub limit: Option<NonZeroUsize>,
}

#[derive(Subcommand)]
pub enum Ast {
    #[command(about = text!("help-ast-outline"))]
    Outline {
        #[command(flatten)]
        file: AstFile,
        #[arg(long, alias = "kind", value_name = "KINDS", help = text!("help-ast-filter"))]
        filter: Vec<String>,
    },
    #[command(about = text!("help-ast-extract"))]
    Extract {
        #[command(flatten)]
        file: AstFile,
        #[arg(required_unless_present = "name_option")]
        name: Option<String>,
        // As the tool spells it.
        #[arg(long = "name", value_name = "NAME", hide = true, conflicts_with = "name")]
        name_option: Option<String>,
        #[arg(long, help = text!("help-kind"))]
        kind: Option<String>,
        #[arg(long, help = text!("help-ast-line"))]
        line: Option<NonZeroU32>,
        #[arg(long, help = text!("help-ast-signature"))]
        signature: bool,
    },
    #[command(about = text!("help-ast-deps"))]
    Deps {
        #[command(flatten)]
        file: AstFile,
    },
    #[command(about = text!("help-ast-scope"))]
    Scope {
        #[command(flatten)]
        file: AstFile,
        #[arg(required_unless_present = "line_option")]
        line: Option<NonZeroU32>,
        // As the tool spells it.
        #[arg(long = "line", value_name = "LINE", hide = true, conflicts_with = "line")]
        line_option: Option<NonZeroU32>,
    },
}

#[derive(Args)]
pub struct AstFile {
    pub file: String,
    #[arg(long, help = text!("help-ast-include-tests"))]
    pub include_tests: bool,
}

#[derive(Subcommand)]
pub enum Upkeep {
    #[command(about = text!("help-index-on"))]
    On,
    #[command(about = text!("help-index-off"))]
    Off,
    #[command(about = text!("help-index-status"))]
    Status {
        #[arg(long, help = text!("help-index-wait"))]
        wait: bool,
    },
    #[command(about = text!("help-index-list"))]
    List,
    #[command(about = text!("help-index-files"))]
    Files { filter: Option<String> },
    #[command(about = text!("help-index-rescan"))]
    Rescan,
    #[command(about = text!("help-index-summaries"))]
    Summaries,
    #[command(about = text!("help-index-backup"))]
    Backup {
        #[arg(long, value_name = "DIR", value_parser = any_folder, help = text!("help-index-backup-to"))]
        to: Option<PathBuf>,
    },
    #[command(about = text!("help-index-allow"))]
    Allow,
    #[command(about = text!("help-index-disallow"))]
    Disallow,
}

fn any_folder(given: &str) -> std::io::Result<PathBuf> {
    std::path::absolute(real_folder(given.as_ref()))
}
