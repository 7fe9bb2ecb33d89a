//! The demo's stage: a small project with a bug in it, and a model that fixes the bug whatever it is asked.

use std::path::Path;

use crate::model::Conversation;
use crate::process::read_text;
use crate::script::{Step, edit, read, say, shell, together};
use crate::{Loopbell, Model, Project, Sandbox, Version};

pub const TITLE: &str = "Fix the cart total";
pub const SOURCE: &str = "src/cart.js";
pub const COMMAND: &str = "npm test";
const TESTS: &str = "test/cart.test.js";

const PACKAGE: &str = r#"{
  "name": "corner-shop",
  "private": true,
  "type": "module",
  "scripts": { "test": "node --test" }
}
"#;

const CART_TOP: &str = "// All amounts are in cents.
const TAX_RATE = 0.08;
const FREE_SHIPPING_FROM = 5000;

export function subtotal(items) {
  return items.reduce((sum, item) => sum + item.price * item.quantity, 0);
}

export function shipping(amount) {
  return amount >= FREE_SHIPPING_FROM ? 0 : 495;
}

";

const BUGGY: &str = "export function total(items, coupon) {
  const goods = subtotal(items);
  const tax = goods * TAX_RATE;
  return goods + tax + shipping(goods) - coupon.amount;
}";

const FIXED: &str = "export function total(items, coupon) {
  // A coupon lowers the taxable amount, and is never worth more than the goods.
  const discount = Math.min(coupon?.amount ?? 0, subtotal(items));
  const goods = subtotal(items) - discount;
  const tax = Math.round(goods * TAX_RATE);
  return goods + tax + shipping(goods);
}";

const CART_TESTS: &str = r#"import assert from "node:assert/strict";
import { test } from "node:test";
import { total } from "../src/cart.js";

const tea = { price: 1250, quantity: 2 };

test("a coupon comes off before tax", () => assert.equal(total([tea], { amount: 500 }), 2655));
test("a large coupon leaves only the shipping", () => assert.equal(total([tea], { amount: 9000 }), 495));
test("the coupon is optional", () => assert.equal(total([tea]), 3195));
"#;

pub struct Demo {
    pub project: Project,
    pub loopbell: Loopbell,
    /// It also plays scripts.
    pub model: Model,
}

impl Demo {
    /// Makes the project, installs the bridge, starts the tray app and turns "Ask before edits" on.
    pub fn stage(sandbox: &Sandbox, version: Version) -> Self {
        let project = Project::create(sandbox, "corner-shop");
        project.write("package.json", PACKAGE);
        project.write(SOURCE, format!("{CART_TOP}{BUGGY}\n"));
        project.write(TESTS, CART_TESTS);
        project.commit();
        let source = project.path(SOURCE);
        let model = Model::deciding(move |conversation| {
            conversation.scripted().unwrap_or_else(|| story(conversation, &source))
        });
        version.set_up(sandbox, &model);

        let loopbell = Loopbell::install(sandbox);
        loopbell.start_tray();
        loopbell.ok(&["setup"]);
        loopbell.ok(&["ask-first", "on"]);
        Self { project, loopbell, model }
    }
}

/// The next step. It follows the file, so that the story stays true after a reject or a rollback.
fn story(conversation: &Conversation, source: &Path) -> Step {
    if conversation.tools.is_empty() {
        return say(TITLE);
    }
    // Leaves time to see the bell at work.
    std::thread::sleep(std::time::Duration::from_millis(700));
    let buggy = read_text(source).contains(BUGGY);
    let passed = conversation.said_by("tool").next_back().is_some_and(|output| output.contains("fail 0"));
    match conversation.turns_since(|_| true) {
        0 => together([say("I'll start with the cart and its tests."), read(SOURCE), read(TESTS)]),
        1 if buggy => together([
            say("`total` takes the coupon off after tax, can go below zero, and crashes without a coupon."),
            edit(SOURCE, BUGGY, FIXED),
        ]),
        1 => say("I have your message, but I only know one fix. Roll it back under Changes in loopbell to replay it."),
        2 if buggy => say("Understood: `total` stays as it was. Send any prompt to see the edit again."),
        2 => together([say("Now the tests."), shell(COMMAND)]),
        _ if passed => say("Fixed: coupons now come off before tax and are optional. All 3 tests pass."),
        _ => say("The edit is in, but I have not seen the tests pass."),
    }
}
