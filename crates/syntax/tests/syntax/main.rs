mod edits;
mod limits;
mod samples;
mod scopes;

use std::path::Path;

use loopbell_syntax::Facts;

fn facts(name: &str, text: &str) -> Facts {
    loopbell_syntax::facts(Path::new(name), text, &|| false).unwrap()
}

fn names(facts: &Facts) -> Vec<&str> {
    facts.symbols.iter().map(|symbol| symbol.name.as_str()).collect()
}
