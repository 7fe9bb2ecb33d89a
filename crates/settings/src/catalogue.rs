//! Every text that a user reads comes from the Fluent files under `locales/`.

use std::collections::HashMap;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};

pub use fluent_bundle::FluentArgs;
use fluent_bundle::FluentResource;
use fluent_bundle::concurrent::FluentBundle;
use loopbell_model::{Code, Language, Problem};
use parking_lot::{Mutex, MutexGuard};

/// The windows read those under `ui/` themselves.
macro_rules! sources {
    ($tag:literal) => {
        sources!($tag: "chat" "cli" "daemon" "hosts" "index" "insight" "journal" "logs" "manage" "models" "prompt" "setup" "tray")
    };
    ($tag:literal: $($name:literal)+) => {
        &[$(include_str!(concat!("../locales/", $tag, "/", $name, ".ftl"))),+]
    };
}

static ENGLISH: LazyLock<Catalogue> = LazyLock::new(|| Catalogue::new("en", sources!("en")));
static CHINESE: LazyLock<Catalogue> = LazyLock::new(|| Catalogue::new("zh-CN", sources!("zh-CN")));
static SPEAKS_CHINESE: AtomicBool = AtomicBool::new(false);

/// Parsed, a message takes ten times its size, so that waits until it is needed. None can refer to another.
struct Catalogue {
    sources: HashMap<&'static str, &'static str>,
    parsed: Mutex<FluentBundle<FluentResource>>,
}

impl Catalogue {
    fn new(tag: &str, files: &[&'static str]) -> Self {
        let mut sources = HashMap::new();
        for mut before in files.iter().copied() {
            while let Some(start) = last_message(before) {
                let message;
                (before, message) = before.split_at(start);
                let (key, _) = message.split_once('=').expect("a well-formed catalogue");
                assert!(sources.insert(key.trim_end(), message).is_none(), "{key} stands twice");
            }
        }
        let mut parsed = FluentBundle::new_concurrent(vec![tag.parse().expect("a language tag")]);
        // Isolation marks would end up in terminals and in copied paths.
        parsed.set_use_isolating(false);
        Self { sources, parsed: Mutex::new(parsed) }
    }

    fn bundle_with(&self, key: &str) -> Option<MutexGuard<'_, FluentBundle<FluentResource>>> {
        let mut parsed = self.parsed.lock();
        if !parsed.has_message(key) {
            let source = (*self.sources.get(key)?).to_owned();
            parsed.add_resource_overriding(FluentResource::try_new(source).expect("a well-formed message"));
        }
        Some(parsed)
    }
}

/// Only a message starts a line with a letter.
fn last_message(source: &str) -> Option<usize> {
    let mut lines = source.rmatch_indices('\n').map(|(end, _)| end + 1).chain([0]);
    lines.find(|start| source[*start..].starts_with(char::is_alphabetic))
}

/// Words all later texts of this process in `language`, and says whether that is a change. It starts in English.
pub fn speak(language: Language) -> bool {
    let chinese = match language {
        Language::System => sys_locale::get_locale().is_some_and(|tag| is_simplified_chinese(&tag)),
        chosen => chosen == Language::Chinese,
    };
    SPEAKS_CHINESE.swap(chinese, Ordering::Relaxed) != chinese
}

/// The language in use; never [`Language::System`].
pub fn language() -> Language {
    if SPEAKS_CHINESE.load(Ordering::Relaxed) { Language::Chinese } else { Language::English }
}

fn is_simplified_chinese(tag: &str) -> bool {
    let tag = tag.to_lowercase();
    let mut parts = tag.split('-');
    parts.next() == Some("zh") && !matches!(parts.next(), Some("hant" | "tw" | "hk" | "mo"))
}

/// `text!("key", name = value)`: a message with its arguments filled in. Values are strings or numbers.
#[macro_export]
macro_rules! text {
    ($key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::catalogue::text($key, &$crate::catalogue::FluentArgs::from_iter::<[(&str, $crate::catalogue::Value); _]>(
            [$((stringify!($name), $value.into())),*],
        ))
    };
}

/// `problem!(Code::Failed, "key", name = value)`: a message and its `.hint` attribute, as a [`Problem`].
#[macro_export]
macro_rules! problem {
    ($code:expr, $key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::catalogue::problem($code, $key, &$crate::catalogue::FluentArgs::from_iter::<[(&str, $crate::catalogue::Value); _]>(
            [$((stringify!($name), $value.into())),*],
        ))
    };
}

pub type Value<'a> = fluent_bundle::FluentValue<'a>;

pub fn text(key: &str, args: &FluentArgs) -> String {
    format(key, None, args).unwrap_or_else(|| key.to_owned())
}

pub fn problem(code: Code, key: &str, args: &FluentArgs) -> Problem {
    Problem { code, message: text(key, args), hint: format(key, Some("hint"), args) }
}

pub fn has(key: &str) -> bool {
    ENGLISH.bundle_with(key).is_some_and(|bundle| bundle.has_message(key))
}

fn format(key: &str, attribute: Option<&str>, args: &FluentArgs) -> Option<String> {
    // What the agent is told has no translation.
    let translated = (language() == Language::Chinese).then(|| CHINESE.bundle_with(key)).flatten();
    let bundle = translated.or_else(|| ENGLISH.bundle_with(key))?;
    let message = bundle.get_message(key)?;
    let pattern = match attribute {
        Some(name) => message.get_attribute(name)?.value(),
        None => message.value()?,
    };
    let mut errors = Vec::new();
    let formatted = bundle.format_pattern(pattern, Some(args), &mut errors).into_owned();
    debug_assert!(errors.is_empty(), "{key}: {errors:?}");
    Some(formatted)
}
