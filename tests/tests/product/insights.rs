//! What is said about the structure of an edit that asks. It is a chapter of the code index's journey.

use loopbell_tests::process::Finish;
use loopbell_tests::product::Ask;
use loopbell_tests::script::{edit, say};
use serde_json::Value;

use crate::world::World;

const FEES: &str = "export function fee(price: number) {\n  return price / 50;\n}\n";
const TILL: &str = "import { fee } from './fees';\n\nexport function ring() {\n  return fee(1);\n}\n";

/// Edits of `fees.ts` must ask.
pub fn an_edit_names_its_function_its_syntax_error_and_the_callers_it_leaves_behind(world: &World) {
    let (notes, loopbell) = (&world.notes, &world.loopbell);
    notes.write("src/fees.ts", FEES);
    notes.write("src/till.ts", TILL);
    loopbell.ok(&["index", "on", "--dir", &notes.directory]);
    let steps = [
        edit("src/fees.ts", "fee(price: number)", "fee(price: number, rate: number)"),
        edit("src/fees.ts", "function fee(", "function charge("),
        edit("src/fees.ts", "price / 50", "(price / 50"),
        say("Done."),
    ];
    world.server().play(notes, "Fees", &steps);
    let mut answered = String::new();
    let mut next_says = |expected: &[&str]| {
        let is_new = |ask: &Ask| ask.id != answered && ask.summary.contains("fees.ts");
        let status = loopbell.status_when("the next edit", |status| status.asks.iter().any(is_new));
        answered = status.asks.into_iter().find(is_new).unwrap().id;
        let said = loopbell.ok(&["diff", "--insights", &answered]);
        assert!(expected.iter().all(|words| said.contains(words)), "{said} should hold {expected:?}");
        assert_eq!(said.contains("syntax error"), expected[0].contains("syntax error"), "{said}");
        loopbell.ok(&["approve", &answered]);
    };
    next_says(&[
        "Hunk 1 is in fee.",
        "fee is re-declared as `export function fee(price: number, rate",
        "till.ts:4 ring\n",
    ]);
    next_says(&["fee is removed, and still used in 1 place:", "till.ts:4 ring\n"]);
    next_says(&["syntax error at", "fees.ts:2", "Hunk 1 is in charge."]);

    let recorded = loopbell.change_of(notes, "src/fees.ts").id;
    let insights: Value = loopbell.run(&["diff", "--insights", "--json", &recorded]).json();
    assert_eq!(insights["files"][0]["hunks"][0]["hunk"], 1);

    let mut in_a_terminal = world.sandbox.command("script");
    in_a_terminal.args(["--quiet", "--return", "--command", &format!("loopbell diff {recorded}"), "/dev/null"]);
    let shown = in_a_terminal.finish().text();
    assert!(shown.contains("Hunk 1 is in") || shown.contains("--insights"), "{shown}");
    assert_eq!(loopbell.run(&["diff", &recorded]).exits(0).stderr, "");
}
