//! Every text that a user reads comes from the Fluent files under `locales/`.

use std::sync::LazyLock;

pub use fluent_bundle::FluentArgs;
use fluent_bundle::FluentResource;
use fluent_bundle::concurrent::FluentBundle;
use loopbell_model::{Code, Problem};

/// The windows read those under `ui/` themselves.
const ENGLISH: [&str; 7] = [
    include_str!("../locales/en/cli.ftl"),
    include_str!("../locales/en/daemon.ftl"),
    include_str!("../locales/en/journal.ftl"),
    include_str!("../locales/en/logs.ftl"),
    include_str!("../locales/en/prompt.ftl"),
    include_str!("../locales/en/setup.ftl"),
    include_str!("../locales/en/tray.ftl"),
];

static BUNDLE: LazyLock<FluentBundle<FluentResource>> = LazyLock::new(|| {
    let mut bundle = FluentBundle::new_concurrent(vec!["en".parse().expect("a language tag")]);
    // Isolation marks would end up in terminals and in copied paths.
    bundle.set_use_isolating(false);
    for source in ENGLISH {
        let resource = FluentResource::try_new(source.to_owned()).expect("a well-formed catalogue");
        bundle.add_resource(resource).expect("no key twice");
    }
    bundle
});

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
    BUNDLE.has_message(key)
}

fn format(key: &str, attribute: Option<&str>, args: &FluentArgs) -> Option<String> {
    let message = BUNDLE.get_message(key)?;
    let pattern = match attribute {
        Some(name) => message.get_attribute(name)?.value(),
        None => message.value()?,
    };
    let mut errors = Vec::new();
    let formatted = BUNDLE.format_pattern(pattern, Some(args), &mut errors).into_owned();
    debug_assert!(errors.is_empty(), "{key}: {errors:?}");
    Some(formatted)
}
