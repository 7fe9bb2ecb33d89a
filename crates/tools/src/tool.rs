//! Every tool, defined once. Its arguments are a type, whose comments are what a model reads about it.

mod ast;
mod impact;
mod search;
mod structure;
mod symbol;
mod upkeep;

use loopbell_api::worker::ToolCall;
use loopbell_model::{Code, Problem, one_line};
use loopbell_settings::{problem, text};
use loopbell_syntax::{Kind, Lines};
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

pub use self::upkeep::Status;
use crate::worker::Work;

pub const FILE: &str = "filePath";
pub const PROJECT: &str = "project";
/// What a model is given of one answer, in bytes.
const BUDGET: usize = 24 << 10;
const LINE_WIDTH: usize = 240;

/// The table does not point at the code that runs a tool, so only the worker's program holds that.
macro_rules! tools {
    ($($tool:ty),*) => {
        pub static TOOLS: &[Tool] = &[$(Tool::of::<$tool>()),*];

        pub(crate) fn run(call: &ToolCall, work: &Work) -> Result<Value, Problem> {
            match call.tool.as_str() {
                $(<$tool>::NAME => run_as::<$tool>(call, work),)*
                name => Err(unknown(name)),
            }
        }
    };
}

tools!(
    search::Code,
    search::Docs,
    symbol::Arguments,
    impact::Arguments,
    structure::Arguments,
    ast::Arguments,
    upkeep::StatusArguments,
    upkeep::Arguments
);

fn run_as<T: Definition>(call: &ToolCall, work: &Work) -> Result<Value, Problem> {
    let arguments = T::deserialize(&call.arguments).map_err(|error| {
        problem!(Code::Usage, "tool-bad-arguments", tool = T::NAME, cause = one_line(&error.to_string(), 200))
    })?;
    Ok(json!(arguments.run(call, work)?))
}

fn unknown(name: &str) -> Problem {
    problem!(Code::Usage, "tool-unknown", tool = one_line(name, 80))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// One file, with no index.
    File,
    /// The index of the agent's project, or of one on the allowlist.
    Index,
    /// The same, also where the index is off.
    Status,
    /// The index of the agent's project, which it may change.
    Upkeep,
}

trait Definition: DeserializeOwned + JsonSchema {
    const NAME: &'static str;
    const REACH: Reach = Reach::Index;
    type Found: Serialize + DeserializeOwned;

    /// Runs in the worker.
    fn run(self, call: &ToolCall, work: &Work) -> Result<Self::Found, Problem>;

    /// Runs in the caller's process, so it is in the reader's language.
    fn lines(found: Self::Found, call: &ToolCall) -> Vec<String>;
}

pub struct Tool {
    pub name: &'static str,
    pub(crate) reach: Reach,
    schema: fn() -> Value,
    lines: fn(Value, &ToolCall) -> serde_json::Result<Vec<String>>,
}

impl Tool {
    const fn of<T: Definition>() -> Self {
        Self {
            name: T::NAME,
            reach: T::REACH,
            schema: || {
                let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
                settings.into_generator().into_root_schema_for::<T>().to_value()
            },
            lines: |found, call| Ok(T::lines(serde_json::from_value(found)?, call)),
        }
    }

    pub fn named(name: &str) -> Result<&'static Self, Problem> {
        TOOLS.iter().find(|tool| tool.name == name).ok_or_else(|| unknown(name))
    }

    pub fn only_reads(&self) -> bool {
        self.reach != Reach::Upkeep
    }

    /// Its description and the JSON Schema of its arguments, with only the keywords that every provider takes.
    pub fn describe(&self) -> (String, Map<String, Value>) {
        let unwrapped = |text: &Value| text.as_str().unwrap_or_default().replace('\n', " ");
        let whole = (self.schema)();
        let mut properties = whole["properties"].as_object().cloned().unwrap_or_default();
        for property in properties.values_mut().filter_map(Value::as_object_mut) {
            property.retain(|keyword, _| ["type", "enum", "description"].contains(&keyword.as_str()));
            property.get_mut("description").into_iter().for_each(|text| *text = unwrapped(text).into());
        }
        if matches!(self.reach, Reach::Index | Reach::Status) {
            properties.insert(PROJECT.into(), json!({"type": "string", "description": text!("agent-other-project")}));
        }
        let required = whole.get("required").cloned().unwrap_or_else(|| json!([]));
        let schema = [("type", "object".into()), ("properties", properties.into()), ("required", required)];
        (unwrapped(&whole["description"]), schema.into_iter().map(|(key, value)| (key.to_owned(), value)).collect())
    }

    /// All that it found, for a person.
    pub fn text(&self, found: Value, call: &ToolCall) -> Result<String, Problem> {
        let lines = (self.lines)(found, call).map_err(|_| problem!(Code::Failed, "daemon-mismatch"))?;
        Ok(lines.join("\n"))
    }

    /// The same, cut to what a model's context can spare.
    pub fn brief(&self, found: Value, call: &ToolCall) -> Result<String, Problem> {
        let text = self.text(found, call)?;
        if text.len() <= BUDGET {
            return Ok(text);
        }
        let fitting = &text[..text.floor_char_boundary(BUDGET)];
        let kept = fitting.rsplit_once('\n').map_or(fitting, |(kept, _)| kept);
        Ok(format!("{kept}\n{}", text!("agent-cut-short", lines = text.lines().count() - kept.lines().count())))
    }
}

/// A `limit` argument: 0 stands for the usual one.
fn limited(wanted: usize, usual: usize, most: usize) -> usize {
    if wanted == 0 { usual } else { wanted.min(most) }
}

fn required<'a>(name: &str, value: &'a str) -> Result<&'a str, Problem> {
    let value = Some(value.trim()).filter(|value| !value.is_empty());
    value.ok_or_else(|| problem!(Code::Usage, "tool-needs", name = name))
}

/// A list of kinds, as in `class, function`.
fn kinds(list: &str) -> Result<Vec<Kind>, Problem> {
    let unknown = |name: &str| {
        let known = Kind::all().map(Kind::name).collect::<Vec<_>>().join(", ");
        problem!(Code::Usage, "tool-unknown-kind", kind = one_line(name, 40), kinds = known)
    };
    let names = list.split([',', ' ']).filter(|name| !name.is_empty() && *name != "all");
    names.map(|name| Kind::from_name(name).ok_or_else(|| unknown(name))).collect()
}

/// A range of lines, as every result spells it. Both ends are included.
#[derive(Clone, Copy, Serialize, serde::Deserialize)]
struct Span {
    start_line: u32,
    end_line: u32,
}

impl From<Lines> for Span {
    fn from(Lines { start, end }: Lines) -> Self {
        Self { start_line: start, end_line: end }
    }
}

impl std::fmt::Display for Span {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}-{}", self.start_line, self.end_line)
    }
}

fn clipped(line: &str) -> String {
    match line.trim_end().char_indices().nth(LINE_WIDTH) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line.trim_end().to_owned(),
    }
}

/// What a list ends with: that it is empty, or that there is more.
fn ending(is_empty: bool, more: bool) -> Option<String> {
    if is_empty { Some(text!("tool-nothing")) } else { more.then(|| text!("tool-more")) }
}
