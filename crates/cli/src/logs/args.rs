//! The flags of `loopbell logs`, and what they come to.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use loopbell_model::{Code, Exclude, Problem, Tag, UnknownItem, list_items, split_label};
use loopbell_opencode::Places;
use loopbell_settings::{problem, text};

#[derive(clap::Args)]
#[command(args_override_self = true, after_help = text!("logs-help-after", tags = tag_names()))]
pub struct Args {
    #[arg(value_name = "FILE", help = text!("logs-help-file"))]
    words: Vec<PathBuf>,
    #[arg(short = 'n', long, value_name = "N", allow_negative_numbers = true, help = text!("logs-help-lines"))]
    lines: Option<usize>,
    #[arg(long, help = text!("logs-help-no-follow"))]
    no_follow: bool,
    #[arg(long, aliases = ["directory", "filter-dir", "filter-directory"], help = text!("logs-help-dir"))]
    dir: Option<PathBuf>,
    #[arg(long, help = text!("logs-help-all"))]
    all: bool,
    #[arg(long, value_name = "LIST", help = text!("logs-help-exclude"))]
    #[arg(aliases = ["exclude-type", "exclude-types", "exclude-tag", "exclude-tags"])]
    exclude: Vec<String>,
    #[arg(long, value_name = "TAGS", help = text!("logs-help-raw"))]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "")]
    raw: Vec<String>,
    #[arg(long, hide = true, aliases = ["raw-type", "raw-types", "raw-tag"])]
    raw_tags: Vec<String>,
    #[arg(last = true, hide = true)]
    _ignored: Vec<OsString>,
}

pub struct Options {
    pub file: PathBuf,
    /// The user named the file.
    pub named: bool,
    pub lines: Option<usize>,
    pub follow: bool,
    /// `None` for every project.
    pub directory: Option<PathBuf>,
    pub exclude: Exclude,
    /// `exclude` as the user gave it.
    pub excluded: String,
    /// The tags whose original lines are printed too.
    pub raw: Vec<Tag>,
}

impl Args {
    pub fn resolve(self) -> Result<Options, Problem> {
        let (lists, files): (Vec<_>, Vec<_>) = self.words.iter().partition(|word| is_raw_list(word));
        let file = match files[..] {
            [] => Places::of_user(&std::env::home_dir().ok_or_else(|| problem!(Code::Failed, "no-home"))?).log,
            [file] => absolute(file),
            [_, extra, ..] => return Err(problem!(Code::Usage, "logs-one-file", word = extra.display().to_string())),
        };
        let given = self.raw.iter().chain(&self.raw_tags).map(String::as_str);
        let tags = list_items(given.chain(lists.iter().filter_map(|list| list.to_str()))).map(|item| {
            Tag::named(item).ok_or_else(|| problem!(Code::Usage, "logs-unknown-tag", item = item, tags = tag_names()))
        });
        let mut raw = tags.collect::<Result<Vec<_>, _>>()?;
        if raw.is_empty() && !self.raw.is_empty() {
            raw = Tag::ALL.map(|(tag, _)| tag).into();
        }
        let items: Vec<_> = list_items(self.exclude.iter().map(String::as_str)).collect();
        let exclude = Exclude::parse(items.iter().copied())
            .map_err(|UnknownItem(item)| problem!(Code::Usage, "logs-unknown-item", item = item, tags = tag_names()))?;
        let directory = match self.dir {
            _ if self.all => None,
            Some(dir) if dir.as_os_str() == "all" || dir.as_os_str() == "*" => None,
            Some(dir) => match split_label(&dir.to_string_lossy()).filter(|(_, path)| path.starts_with('/')) {
                Some((host, _)) => return Err(problem!(Code::Usage, "host-no-logs", name = host)),
                None => Some(absolute(&dir)),
            },
            None => Some(current_project()),
        };
        let (named, follow) = (!files.is_empty(), !self.no_follow);
        Ok(Options { file, named, lines: self.lines, follow, directory, exclude, excluded: items.join(", "), raw })
    }
}

/// In `--raw WORD`, the word lists tags if it has a comma or is one. Otherwise it is the file.
fn is_raw_list(word: &Path) -> bool {
    let mut pairs = std::env::args_os().zip(std::env::args_os().skip(1));
    word.to_str().is_some_and(|word| word.contains(',') || Tag::named(word.trim()).is_some())
        && pairs.any(|(flag, next)| flag == "--raw" && next == word.as_os_str())
}

/// It need not exist: a log outlives its projects.
fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}

fn current_project() -> PathBuf {
    let here = absolute(Path::new("."));
    here.ancestors().find(|folder| folder.join(".git").exists()).unwrap_or(&here).to_owned()
}

fn tag_names() -> String {
    Tag::ALL.map(|(_, name)| name).join(", ")
}
