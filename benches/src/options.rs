//! The options that `benches/run` passes on. It describes them.

use std::str::FromStr;

pub fn is_quick() -> bool {
    std::env::args().any(|option| option == "--quick")
}

/// How many times the usual size the inputs have.
pub fn size() -> usize {
    value("size").unwrap_or(1).max(1)
}

/// How many samples to take.
pub fn runs(usual: usize, quick: usize) -> usize {
    value("runs").unwrap_or(if is_quick() { quick } else { usual }).max(1)
}

pub fn value<T: FromStr>(name: &str) -> Option<T> {
    let given = std::env::args().find_map(|option| Some(option.strip_prefix(&format!("--{name}="))?.to_owned()))?;
    Some(given.parse().unwrap_or_else(|_| panic!("bad value for --{name}: {given}")))
}
