//! Keeps the UI's types equal to the wire types. `UPDATE_TYPES=1 cargo test -p loopbell-api` rewrites them.

use std::collections::BTreeMap;
use std::fs;

use loopbell_api::{MAX_IMAGES, MAX_PROMPT, Reply, Request, Update};
use ts_rs::{Config, TS, TypeVisitor};

struct Declarations(Config, BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_none() {
            return;
        }
        let declaration = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.0));
        if self.1.insert(T::ident(&self.0), declaration).is_none() {
            T::visit_dependencies(self);
        }
    }
}

#[test]
fn the_typescript_types_match_the_wire_types() {
    let mut declarations = Declarations(Config::new().with_large_int("number"), BTreeMap::new());
    declarations.visit::<Request>();
    declarations.visit::<Reply>();
    declarations.visit::<Update>();
    let types = declarations.1.into_values().collect::<Vec<_>>().join("\n");
    let generated = format!(
        "// Generated from crates/api by `UPDATE_TYPES=1 cargo test -p loopbell-api`.\n\n\
         export const MAX_PROMPT = {MAX_PROMPT};\nexport const MAX_IMAGES = {MAX_IMAGES};\n\n{types}"
    );

    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../ui/src/ipc/wire.ts");
    if std::env::var_os("UPDATE_TYPES").is_some() {
        fs::write(path, &generated).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == generated, "run UPDATE_TYPES=1 cargo test -p loopbell-api");
}
