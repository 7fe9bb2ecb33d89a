use std::path::Path;

use loopbell_syntax::Edit;

fn edit(name: &str, old: &str, new: &str) -> Edit {
    loopbell_syntax::compare(Path::new(name), old, new, &|| false).unwrap()
}

fn touched(name: &str, old: &str, new: &str) -> Vec<String> {
    let Edit { before, touched, .. } = edit(name, old, new);
    let shown = |it: loopbell_syntax::Touched| {
        format!("{}: {}", before.qualified(&before.symbols[it.symbol]), it.signature.unwrap_or("gone".into()))
    };
    touched.into_iter().map(shown).collect()
}

#[test]
fn only_an_error_that_the_edit_adds_is_reported() {
    let lines = |old, new| edit("a.ts", old, new).added_errors.iter().map(|it| it.lines.start).collect::<Vec<_>>();
    assert_eq!(lines("f();\ng(1);\n", "f();\ng(1;\n"), [2]);
    assert_eq!(lines("g(1;\n", "f();\n\ng(1;\n"), []);
    assert_eq!(lines("g(1;\n", "g(2;\n"), []);
    assert_eq!(lines("g(1;\n", "h(2;\ng(1;\n"), [1]);
}

#[test]
fn what_callers_rely_on_is_compared() {
    let old = "export class A {\n m(a: number) { one(); }\n}\nexport const B = 1;\nexport function f() {}\n";
    let after = |from, to| touched("a.ts", old, &old.replace(from, to));
    assert_eq!(after("a: number", "a: string"), ["A.m: m(a: string)"]);
    assert_eq!(after("function f", "function g"), ["f: gone"]);
    assert_eq!(after("class A", "class C"), ["A: gone"]);
    for (from, to) in [
        ("one()", "two()"),
        ("= 1", "= 2"),
        ("(a: number)", "(\n  a: number,\n )"),
        ("export function f() {}", "export { f } from './f';"),
    ] {
        assert_eq!(after(from, to), [""; 0], "{to}");
    }
    assert_eq!(touched("A.java", "class A { void m() {} }", "class A { void m(int a) {} void m() {} }"), [""; 0]);
}
