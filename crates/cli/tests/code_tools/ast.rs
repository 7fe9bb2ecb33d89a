use std::os::unix::fs::symlink;

use crate::{CART, Home, each};

#[test]
fn the_four_operations_need_no_index() {
    let home = Home::new();
    let outline = home.says("ast outline src/cart.ts");
    assert!(outline.contains("\n4-12 class Cart [exported]\n  5-11 method total"), "{outline}");
    assert!(outline.ends_with("\n14-14 function forgetBasket\n"), "{outline}");
    assert!(home.says("ast outline src/cart.ts --filter methods").contains("\n5-11 method Cart.total"));

    assert!(home.says("ast extract src/cart.ts total").contains("\n8:       sum += price + taxOf(price);\n"));
    let declaration = home.says("ast extract src/cart.ts Cart.total --signature");
    assert!(declaration.contains("total(prices: number[]): number") && !declaration.contains("sum"), "{declaration}");

    let deps = home.says("ast deps src/cart.ts");
    assert!(deps.contains("1 local ./tax -> src/tax.ts (taxOf)") && deps.contains("2 external lodash"), "{deps}");

    let scopes = home.json("ast scope src/cart.ts 8")["scopes"].clone();
    let starts: Vec<_> = scopes.as_array().unwrap().iter().map(|scope| scope["start_line"].clone()).collect();
    assert_eq!(starts, [4, 5, 7]);
    assert!(!home.path(".cache/loopbell/index").exists());
}

#[test]
fn a_file_as_windows_saves_it_gives_the_same_answers() {
    let home = Home::new();
    let answers = || ["outline", "extract --name total"].map(|asked| home.says(&format!("ast {asked} src/cart.ts")));
    let clean = answers();
    home.write("shop/src/cart.ts", format!("\u{feff}{}", CART.replace('\n', "\r\n")));
    assert_eq!(answers(), clean);
    home.write("shop/src/cart.ts", loopbell_model::Utf16::Little.encode(&format!("\u{feff}{CART}")));
    assert_eq!(answers(), clean);
}

#[test]
fn tests_are_left_out_unless_asked_for_and_broken_syntax_still_answers() {
    let home = Home::new();
    home.write("shop/lib.rs", "pub fn real() {}\n#[test]\nfn checks() {}\n");
    assert_eq!(each(&home.json("ast outline lib.rs")["symbols"], "name"), ["real"]);
    assert_eq!(each(&home.json("ast outline lib.rs --include-tests")["symbols"], "name"), ["real", "checks"]);
    home.refuses("ast extract lib.rs checks", 1, "--include-tests");
    home.write("shop/lib.rs", "pub fn real() {}\nfn broken( {\n");
    let outline = home.says("ast outline lib.rs");
    assert!(outline.contains("function real") && outline.contains("Syntax errors"), "{outline}");
}

#[test]
fn what_cannot_be_parsed_is_refused_with_the_reason() {
    let home = Home::new();
    home.refuses("ast outline missing.ts", 1, "cannot be read");
    home.refuses("ast outline src", 2, "is not a file");
    home.refuses("ast extract src/cart.ts nothing", 1, "has no symbol nothing");
    home.refuses("ast scope src/cart.ts 15", 2, "from 1 to 14");
    home.write("shop/notes.txt", "words\n");
    home.refuses("ast outline notes.txt", 1, "The languages are");
    home.write("shop/huge.js", vec![b' '; (8 << 20) + 1]);
    home.refuses("ast outline huge.js", 3, "larger than 8 MiB");
}

#[test]
fn a_symlink_is_followed_inside_the_project_and_never_out_of_it() {
    let home = Home::new();
    symlink("src/tax.ts", home.path("shop/inside.ts")).unwrap();
    symlink("../ledger", home.path("shop/vendor")).unwrap();
    assert!(home.says("ast outline inside.ts").contains("taxOf"));
    home.refuses("ast outline vendor/books.py", 3, "leads out of the project");
    assert!(home.finds("search reconcile").is_empty());
    assert!(home.says("ast outline ../ledger/books.py").contains("reconcile_accounts"));
}

#[test]
fn extract_gives_an_overloads_body_or_the_one_at_a_line() {
    let home = Home::new();
    home.write("shop/a.py", "@t.overload\ndef pay(a: int): ...\n@cached\ndef pay(a):\n    return a\n");
    home.write("shop/a.ts", "class Till {\n  pay(a: number): void;\n  pay(a: unknown) {}\n}\n");
    home.write("shop/A.java", "class Till {\n  void pay() {}\n  void pay(int a) {}\n}\n");
    let start = |asked| home.json(&format!("ast extract {asked}"))["symbol"]["start_line"].clone();
    assert_eq!(["a.py pay", "a.ts pay", "A.java pay", "A.java pay --line 3"].map(start), [3, 3, 2, 3]);
}
