// What all the windows have in common.

import { expect, test } from "vitest";
import { ask } from "../src/fake/samples";
import "../src/main/MainWindow.svelte";
import "../src/review/ReviewWindow.svelte";
import { chatting } from "./chatting";
import { button, click, hasButton, open, pass, texts } from "./window";

async function pointAt(target: Element) {
  target.dispatchEvent(new Event("pointerdown", { bubbles: true }));
  await pass();
}

test.each([
  ["main", () => open({}, {}), "Quit"],
  ["review", () => open({ view: { type: "review", ask: null } }, { asks: [ask()] }), "Reject and stop"],
  ["chat", () => chatting(), "Next tab"],
])("Keys opens the sheet of the %s window's keys", async (_name, show, listed) => {
  await show();
  await pass(500);
  await pass(500);
  await click("Keys");
  expect(texts("dialog[open] li")).toContain(listed);
});

test("a popover closes at a press outside it, and at none inside", async () => {
  await chatting();
  await click(/^Context used/);
  await pointAt(button("Compact"));
  expect(hasButton("Compact")).toBe(true);
  await pointAt(document.body);
  expect(hasButton("Compact")).toBe(false);
});

test.each(["Set-up", "Alerts", "Doctor"])("the settings page %s is headed by its name", async (name) => {
  await open({ view: { type: "settings" } }, {});
  await click(name);
  expect(texts("section h2")[0]).toBe(name);
});

test("the webview's menu opens in a text field, and not on an empty place", async () => {
  await chatting();
  const opensOn = (target: Element | null) =>
    target?.dispatchEvent(new Event("contextmenu", { bubbles: true, cancelable: true }));
  expect([opensOn(document.querySelector("textarea")), opensOn(document.body)]).toEqual([true, false]);
});
