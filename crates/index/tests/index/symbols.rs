use loopbell_index::Index;
use loopbell_syntax::Kind;

use crate::{NONE, Project};

fn shop() -> Project {
    Project::with(&[
        ("README.md", "# Shop\n"),
        ("src/cart.py", "class Cart:\n    def total(self):\n        return 1\n\ndef read_price_list():\n    pass\n"),
        ("src/pay/bill.go", "package pay\n\nfunc Total() int { return 1 }\n"),
        ("src/view.swift", "// class Remark\npublic final class Basket {\n  class func empty() {}\n}\n"),
        ("a_tests/tests/test_cart.py", "def total():\n    pass\n"),
    ])
}

fn find(index: &Index, name: &str, kind: Option<Kind>) -> Vec<String> {
    let found = index.snapshot().find_symbol(name, kind, 10, &|_| true).unwrap().results;
    found.iter().map(|found| format!("{}:{}", found.path, found.symbol.line)).collect()
}

#[test]
fn a_symbol_is_found_by_its_name_in_any_style_or_by_its_words() {
    let project = shop();
    let index = project.indexed();
    assert_eq!(find(&index, "total", None), ["src/cart.py:2", "a_tests/tests/test_cart.py:1", "src/pay/bill.go:3"]);
    assert_eq!(find(&index, "total", Some(Kind::Method)), ["src/cart.py:2"]);
    assert_eq!(find(&index, "Cart::total()", None), ["src/cart.py:2"]);
    assert_eq!(find(&index, "pay.Total", None), ["src/pay/bill.go:3"]);
    assert_eq!(find(&index, "readPriceList", None), ["src/cart.py:5"]);
    assert_eq!(find(&index, "prices read", None), ["src/cart.py:5"]);
    assert_eq!([find(&index, "", None), find(&index, "Bill.missing", None)], [NONE, NONE]);
    assert!(index.snapshot().find_symbol("total", None, 2, &|_| true).unwrap().more);
}

#[test]
fn a_language_with_no_grammar_has_the_symbols_that_keywords_announce() {
    let project = shop();
    let index = project.indexed();
    assert_eq!(find(&index, "Basket", Some(Kind::Class)), ["src/view.swift:2"]);
    assert_eq!(find(&index, "empty", Some(Kind::Function)), ["src/view.swift:3"]);
    assert_eq!(find(&index, "Remark", None), NONE);
}

#[test]
fn the_tree_gives_up_its_depths_first() {
    let project = shop();
    let snapshot = project.indexed().snapshot();
    let tree = |under, depth, limit| {
        let found = snapshot.structure(under, depth, limit, &|_| true);
        let line =
            |entry: &loopbell_index::Entry| format!("{} {} {}", entry.path, entry.files, entry.symbols.join(","));
        (found.results.iter().map(line).collect::<Vec<_>>().join("; "), found.more)
    };
    assert_eq!(tree("", 9, 3), ("README.md 1 Shop; a_tests 1 ; src 3 ".into(), true));
    let source = "src/cart.py 1 Cart,read_price_list,total; src/pay 1 ; src/view.swift 1 Basket,empty";
    assert_eq!(tree("./src/", 1, 9), (source.into(), false));
    assert_eq!(tree("sr", 9, 9), (String::new(), false));
}
