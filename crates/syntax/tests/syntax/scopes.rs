use std::path::Path;

/// The chain around the line that says `here`.
fn chain(name: &str, text: &str) -> String {
    let line = text.lines().position(|line| line.contains("here")).unwrap() as u32 + 1;
    let scopes = loopbell_syntax::scope(Path::new(name), text, line, &|| false).unwrap();
    scopes.into_iter().map(|scope| scope.name.unwrap_or(scope.kind)).collect::<Vec<_>>().join(" > ")
}

#[test]
fn symbols_and_blocks_are_listed_from_the_outside_in() {
    for (name, text, expected) in [
        (
            "a.ts",
            "class A {\n m = () => {\n  for (;;) {\n   xs.map(x => {\n    here();\n   });\n  }\n }\n}",
            "A > m > for > function",
        ),
        ("a.js", "function f() {\n if (a) {\n  b();\n } else {\n  here();\n }\n}", "f > if > else"),
        ("a.py", "def f():\n with a:\n  try:\n   b()\n  except E:\n   here()\n", "f > with > try > except"),
        (
            "a.go",
            "package a\nfunc f() {\n for i := 0; ; {\n  switch a {\n  case 1:\n   here()\n  }\n }\n}",
            "f > for > switch > case",
        ),
        ("a.rs", "impl A {\n fn f() {\n  match a {\n   1 => {\n    here();\n   }\n  }\n }\n}", "A > f > match > case"),
        ("a.rb", "def f\n xs.each do |x|\n  unless x\n   here\n  end\n end\nend", "f > block > unless"),
        ("a.java", "class A {\n void f() {\n  for (B b : bs) {\n   here();\n  }\n }\n}", "A > f > for"),
        ("a.yml", "jobs:\n  test:\n    here: 1\n", "jobs > test > here"),
        ("a.md", "# A\n\n## B\n\n## C\n\nhere\n", "A > C"),
        ("a.c", "int f() {}\n// here\nint g() {}", ""),
    ] {
        assert_eq!(chain(name, text), expected, "{name}");
    }
}

#[test]
fn a_line_that_the_file_does_not_have_is_in_nothing() {
    for line in [0, 9] {
        assert_eq!(loopbell_syntax::scope(Path::new("a.rs"), "fn f() {}", line, &|| false), Ok(Vec::new()));
    }
}
