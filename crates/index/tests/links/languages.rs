//! Each project has a namesake of the target, whose users must not be listed.

use crate::{Project, shown};

#[test]
fn typescript_follows_extensions_barrels_aliases_and_workspaces() {
    let project = Project::new(&[
        ("base.json", "\u{feff}{ // ours\r\n\"compilerOptions\": { \"paths\": { \"@/*\": [\"./app/*\"], }, }, }"),
        ("app/tsconfig.json", r#"{ "extends": "../base" }"#),
        ("money/package.json", r#"{ "name": "@shop/money", "exports": { ".": { "import": "./dist/index.mjs" } } }"#),
        ("money/src/index.ts", "export * from './tax.js';\nexport { rate as vat } from './tax';"),
        ("money/src/tax.ts", "export function rate() {}\nexport default function round() {}"),
        ("app/lib/index.ts", "export { rate } from '@shop/money';"),
        ("app/alias.ts", "import { rate as r } from '@/lib';\nexport const viaAlias = () => r();"),
        ("app/barrel.tsx", "import * as money from '@shop/money';\nexport function Total() { return money.vat(); }"),
        ("app/common.cjs", "const { rate } = require('../money/src/tax');\nfunction old() { rate(); }"),
        ("app/default.ts", "import nearest from '../money/src/tax';\nexport function near() { nearest(); }"),
        ("app/foreign.ts", "import { rate } from 'finance';\nimport '@/gone';\nimport './lib';\nrate();"),
        ("app/lost.ts", "import { rate } from '~/somewhere';\nexport function lost() { rate(); }"),
        ("app/own.ts", "function rate() {}\nexport function own(film) { rate(); film.rate(); }"),
        ("app/tax.test.ts", "import { rate } from './lib';\nit('is a fifth', () => { rate(); });"),
    ]);
    let impact = project.impact("rate", Some("money/src/tax.ts"), 1);
    assert_eq!(
        shown(&impact.callers),
        ["app/alias.ts viaAlias", "app/barrel.tsx Total", "app/common.cjs old", "app/lost.ts lost?"]
    );
    assert_eq!(shown(&impact.tests), ["app/tax.test.ts is a fifth"]);
    assert_eq!(shown(&impact.importers), ["app/common.cjs", "money/src/index.ts"]);
    assert_eq!(shown(&project.impact("round", None, 1).callers), ["app/default.ts near"]);
    assert_eq!(
        project.dependencies("app/foreign.ts"),
        ["finance -> external", "@/gone -> local", "./lib -> app/lib/index.ts"]
    );
}

#[test]
fn python_follows_packages_and_relative_imports() {
    let project = Project::new(&[
        ("src/shop/__init__.py", "from .tax import rate\n"),
        ("src/shop/tax.py", "def rate():\n    pass\n"),
        ("src/shop/cart/__init__.py", ""),
        ("src/shop/cart/sum.py", "import json\nfrom .. import tax\ndef total():\n    tax.rate()\n"),
        ("src/shop/film.py", "from stars import rate\ndef review():\n    rate()\n"),
        ("tools/dotted.py", "import shop.tax\ndef dotted():\n    shop.tax.rate()\n"),
        ("tools/star.py", "from shop import *\ndef star():\n    rate()\n"),
        ("tests/test_tax.py", "from shop import rate as vat\ndef test_rate():\n    assert vat()\n"),
    ]);
    let impact = project.impact("rate", None, 1);
    assert_eq!(shown(&impact.callers), ["src/shop/cart/sum.py total", "tools/dotted.py dotted", "tools/star.py star"]);
    assert_eq!(shown(&impact.tests), ["tests/test_tax.py test_rate"]);
    assert_eq!(project.dependencies("src/shop/cart/sum.py"), ["json -> external", ".. -> src/shop/tax.py"]);
}

#[test]
fn go_follows_modules_packages_and_receivers() {
    let project = Project::new(&[
        ("go.mod", "module example.com/shop/v2 // ours\r\n\r\ngo 1.22\r\n"),
        ("tax.go", "package shop\nfunc Rate() {}\ntype Cart struct{}\nfunc (c *Cart) Round() {}\n"),
        ("sum.go", "package shop\nfunc (cart Cart) Total() { Rate(); cart.Round() }\n"),
        (
            "cmd/main.go",
            "package main\nimport (\n\"fmt\"\n\"example.com/shop/v2\"\n)\nfunc main() { shop.Rate(); x.Round() }\n",
        ),
        ("film/film.go", "package film\nimport \"math\"\nfunc Rate() {}\nfunc review() { Rate(); math.Round() }\n"),
        ("tax_test.go", "package shop\nfunc TestRate(t *testing.T) { Rate() }\n"),
    ]);
    let impact = project.impact("Rate", Some("tax.go"), 1);
    assert_eq!(shown(&impact.callers), ["cmd/main.go main", "sum.go Cart.Total"]);
    assert_eq!(shown(&impact.importers), ["cmd/main.go"]);
    assert_eq!(shown(&impact.tests), ["tax_test.go TestRate"]);
    assert_eq!(shown(&project.impact("Cart.Round", None, 1).callers), ["sum.go Cart.Total", "cmd/main.go main?"]);
    assert_eq!(project.dependencies("cmd/main.go"), ["fmt -> external", "example.com/shop/v2 -> ."]);
}

#[test]
fn rust_follows_the_module_tree_and_crate_names() {
    let project = Project::new(&[
        ("money/Cargo.toml", "[package]\nname = \"shop-money\"\n"),
        ("money/src/lib.rs", "mod cart;\nmod tax;\npub use cart::*;\npub use tax::rate;\nfn near() { tax::rate() }"),
        (
            "money/src/tax.rs",
            "pub fn rate() {}\n#[cfg(test)]\nmod tests {\nuse super::*;\n#[test]\nfn fifth() { assert!(rate()) }\n}",
        ),
        ("money/src/cart/mod.rs", "mod sum;\npub struct Cart;\nfn full() { crate::tax::rate() }"),
        ("money/src/cart/sum.rs", "use super::{super::tax, Cart};\nimpl Cart {\npub fn new() { tax::rate() }\n}"),
        (
            "app/src/main.rs",
            "use serde::Serialize;\nuse shop_money::{Cart, rate as vat};\nfn main() { vat(); Cart::new(); }",
        ),
        ("app/src/film.rs", "fn rate() {}\nfn review() { rate(); std::vec::Vec::new(); String::new(); }"),
    ]);
    let impact = project.impact("rate", Some("money/src/tax.rs"), 1);
    assert_eq!(
        shown(&impact.callers),
        [
            "app/src/main.rs main",
            "money/src/cart/mod.rs full",
            "money/src/cart/sum.rs Cart.new",
            "money/src/lib.rs near"
        ]
    );
    assert_eq!(shown(&impact.tests), ["money/src/tax.rs tests.fifth"]);
    assert_eq!(shown(&project.impact("Cart::new", None, 1).callers), ["app/src/main.rs main"]);
    assert_eq!(project.dependencies("app/src/main.rs"), ["serde -> external", "shop_money -> money/src/lib.rs"]);
}

#[test]
fn java_follows_packages_across_source_roots() {
    let project = Project::new(&[
        (
            "src/main/java/shop/Tax.java",
            "package shop;\npublic class Tax {\npublic static void rate() {}\nvoid own() { rate(); }\n}",
        ),
        (
            "src/main/java/app/Named.java",
            "package app;\nimport java.util.List;\nimport shop.Tax;\nclass Named { void run() { Tax.rate(); } }",
        ),
        ("src/main/java/app/Star.java", "package app;\nimport shop.*;\nclass Star { void run() { Tax.rate(); } }"),
        (
            "src/main/java/app/Static.java",
            "package app;\nimport static shop.Tax.rate;\nclass Static { void run() { rate(); } }",
        ),
        (
            "src/main/java/util/List.java",
            "package util;\nclass List { void rate() {}\nvoid run() { rate(); }\nvoid any(Tax t) { t.rate(); } }",
        ),
        ("src/test/java/shop/TaxTest.java", "package shop;\nclass TaxTest { @Test void fifth() { Tax.rate(); } }"),
    ]);
    let impact = project.impact("Tax.rate", None, 1);
    let callers: Vec<_> = shown(&impact.callers).iter().map(|it| it.split_once(' ').unwrap().1.to_owned()).collect();
    assert_eq!(callers, ["Named.run", "Star.run", "Static.run", "Tax.own", "List.any?"]);
    assert_eq!(shown(&impact.tests), ["src/test/java/shop/TaxTest.java TaxTest.fifth"]);
    assert_eq!(
        project.dependencies("src/main/java/app/Named.java"),
        ["java.util -> external", "shop -> src/main/java/shop/Tax.java"]
    );
}

#[test]
fn c_matches_by_name_but_never_a_static_function_of_another_file() {
    let project = Project::new(&[
        ("include/tax.h", "int rate(void);\n"),
        ("tax.c", "static int round_up(void) {}\nint rate(void) { round_up(); }\n"),
        ("cart.c", "#include <stdio.h>\n#include \"tax.h\"\nint total(void) { rate(); round_up(); }\n"),
    ]);
    assert_eq!(shown(&project.impact("rate", None, 1).callers), ["cart.c total?"]);
    assert_eq!(shown(&project.impact("round_up", None, 1).callers), ["tax.c rate"]);
    assert_eq!(project.dependencies("cart.c"), ["stdio.h -> external", "tax.h -> include/tax.h"]);
}
