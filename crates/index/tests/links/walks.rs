use loopbell_index::links::{self, Question};

use crate::{Project, shown};

fn chain() -> Project {
    Project::new(&[
        ("tax.ts", "export function rate() {}\nexport function unused() {}"),
        ("cart.ts", "import { rate } from './tax';\nexport class Cart {\ntotal() { rate(); this.total(); }\n}"),
        ("page.ts", "import { Cart } from './cart';\nexport function show(cart: Cart) { cart.total(); }"),
        ("page.test.ts", "import { show } from './page';\ntest('shows', () => show());"),
    ])
}

#[test]
fn a_link_beyond_a_match_by_name_is_not_called_resolved() {
    let project = chain();
    let impact = project.impact("rate", None, 3);
    assert_eq!(shown(&impact.callers), ["cart.ts Cart.total", "page.ts show? 2"]);
    assert_eq!(shown(&impact.tests), ["page.test.ts shows? 3"]);
    assert_eq!(shown(&impact.importers), ["cart.ts", "page.ts 2"]);
    assert_eq!((impact.callers[1].via.as_str(), impact.callers[1].line), ("Cart.total", 2));
    assert_eq!(shown(&project.impact("show", None, 2).callees), ["cart.ts Cart.total?", "tax.ts rate? 2"]);
    assert_eq!(shown(&project.impact("rate", None, 1).callers), ["cart.ts Cart.total"]);
}

#[test]
fn a_file_stands_for_all_of_its_symbols_and_a_symbol_only_for_itself() {
    let project = chain();
    let file = project.impact("tax.ts", None, 1);
    assert_eq!(shown(&file.callers), ["cart.ts Cart.total"]);
    assert_eq!(shown(&file.importers), ["cart.ts"]);
    let unused = project.impact("unused", None, 5);
    assert_eq!((unused.definitions.len(), unused.callers.len(), unused.importers.len()), (1, 0, 0));
    assert_eq!(project.impact("absent", None, 1).definitions, []);
}

#[test]
fn a_limit_or_a_cancellation_is_reported() {
    let project = chain();
    let question = |limit| Question { target: "rate".into(), file: None, depth: 3, limit };
    assert!(!project.ask(&question(2)).is_cut_short);
    let short = project.ask(&question(1));
    assert_eq!((short.callers.len(), short.is_cut_short), (1, true));
    let cancelled = links::impact(&*project.index.snapshot(), &question(9), &|| true);
    assert_eq!((cancelled.callers.len(), cancelled.is_cut_short), (0, true));
}

#[test]
fn modules_and_configurations_that_include_each_other_come_to_an_end() {
    let project = Project::new(&[
        ("tsconfig.json", r#"{ "extends": ["./tsconfig.json", "./tsconfig.json"] }"#),
        ("a.ts", "export * from './b';\nexport { rate } from './b';"),
        ("b.ts", "export * from './a';\nexport { rate } from './a';"),
        ("tax.ts", "export function rate() {}"),
        ("use.ts", "import 'x';\nimport { rate } from './a';\nexport function run() { rate(); }"),
    ]);
    assert_eq!(shown(&project.impact("rate", None, 9).callers), ["use.ts run?"]);
}

#[test]
fn the_users_of_what_an_edit_removes_are_those_that_it_leaves_behind() {
    let tax = "export function rate() {}\nexport class Tax {\nround() {}\nall() { this.round(); }\n}";
    let user = |name| format!("import {{ rate }} from './tax';\nexport function {name}() {{ rate(); }}");
    let project = Project::new(&[("tax.ts", tax), ("fixed.ts", &user("fixed")), ("forgotten.ts", &user("forgotten"))]);
    let edit = |old: &str, new: &str| loopbell_syntax::compare("a.ts".as_ref(), old, new, &|| false).unwrap();
    let (of_tax, of_user) = (edit(tax, "export class Tax {\nall() { this.round(); }\n}"), edit(&user("fixed"), ""));
    let users = |project| {
        let users = links::users_of_touched(project, &[("tax.ts", &of_tax), ("fixed.ts", &of_user)], &|| false);
        users[0].iter().map(|links| shown(links).concat()).collect::<Vec<_>>()
    };
    let snapshot = project.index.snapshot();
    assert_eq!(users(Some(&*snapshot)), ["forgotten.ts forgotten", "tax.ts Tax.all"]);
    assert_eq!(users(None), ["", "tax.ts Tax.all"]);
}

#[test]
fn the_nearest_tests_are_named_even_beyond_the_depth() {
    let impact = chain().impact("rate", None, 1);
    assert_eq!(shown(&impact.callers), ["cart.ts Cart.total"]);
    assert_eq!(shown(&impact.tests), ["page.test.ts shows? 3"]);
}

#[test]
fn what_a_parameter_or_a_package_hides_is_not_called_resolved() {
    let project = Project::new(&[
        ("tax.py", "def rate(): pass\ndef own(a, b=rate):\n    rate()\ndef given(a, rate):\n    rate()\n"),
        ("go.mod", "module shop\n"),
        ("sum.go", "package shop\nfunc sum() {}\nfunc Total() {}\n"),
        ("cmd/main.go", "package main\nimport \"shop\"\n"),
    ]);
    assert_eq!(shown(&project.impact("rate", None, 1).callers), ["tax.py own", "tax.py given?"]);
    assert_eq!(["sum", "Total"].map(|name| project.impact(name, None, 1).importers.len()), [0, 1]);
}
