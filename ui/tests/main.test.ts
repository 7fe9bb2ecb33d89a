import { screen } from "@testing-library/svelte";
import { describe, expect, test } from "vitest";
import { recorded } from "../src/fake/changes";
import { alert, ask, grant, project, session, SHOP } from "../src/fake/samples";
import type { SessionState } from "../src/ipc/wire";
import "../src/main/MainWindow.svelte";
import { click, hasButton, open, page, pass, press, sent, texts } from "./window";

describe("Sessions", () => {
  test("loading, disconnected and empty differ", async () => {
    const host = await open({}, {}, { status: { state: null, problem: null, desktop: [] } });
    expect(screen.getByRole("status").getAttribute("aria-label")).toBe("Loading…");
    expect(page()).not.toContain("No opencode");
    host.setStatus({ problem: { code: "not_running", message: "It is down.", hint: null } });
    await pass();
    expect(screen.getByRole("alert").textContent).toContain("It is down.");
    host.setState({});
    await pass();
    expect(page()).toContain("No opencode is running");
  });

  test("each control acts on its own row", async () => {
    const sessions = [
      session({ state: "waiting" }),
      session({ id: "sub", parent: "cart", title: "Subagent" }),
      session({ id: "broken", state: "failed", reason: "<b>Quota</b>" }),
    ];
    const alerts = [alert({ kind: "failed", session: "broken" })];
    const host = await open({}, { projects: [project()], sessions, alerts, asks: [ask()] });
    expect(page()).toContain("<b>Quota</b>");
    for (const name of [/^Stop/, /^Dismiss/, /^Review npm/, "Open Subagent"]) await click(name);
    screen.getByRole("switch", { name: /^Ask before edits/ }).click();
    expect(host.requests).toEqual([
      { type: "abort", session: "cart" },
      { type: "dismiss", alert: "alert" },
      { type: "go_to", session: "sub" },
      { type: "ask_first", on: true, directory: SHOP },
    ]);
    expect(host.shown).toEqual([{ type: "review", ask: "command" }]);
  });

  test("what only the log knows is listed, with what the bridge would add", async () => {
    const sessions = [session({ directory: null, source: "log", state: "working" })];
    const asks = [ask({ session: null, directory: null, unconfirmed: true })];
    const host = await open({}, { sessions, asks, bridge: "absent" });
    expect(page()).toMatch(/Unknown project.*would add answering asks.*Apply discounts.*May be waiting/);
    expect([hasButton(/^Stop/), hasButton("Open Settings")]).toEqual([false, true]);
    host.setState({ bridge: "installed" });
    await pass();
    expect(page()).toContain("restart opencode");
  });

  test("edits that are allowed for a turn can be made to ask again", async () => {
    const host = await open({}, { sessions: [session({ state: "working" })], trusted: ["cart"] });
    expect(page()).toContain("Edits are allowed until this turn ends");
    await click(/^Ask again/);
    expect(host.requests).toEqual([{ type: "distrust", session: "cart" }]);
    expect(page()).not.toContain("Edits are allowed");
  });

  test("an overwritten save is offered back, even once its session is gone", async () => {
    const alerts = [alert({ kind: "overwritten", reason: "README.md", change: "readme" })];
    const host = await open({}, { alerts }, recorded());
    expect(screen.getByRole("alert").textContent).toContain("overwrote what you had saved in README.md");
    await click("Restore my version");
    expect(sent(host, "rollback")).toMatchObject([{ scope: { type: "changes", ids: ["readme"] } }]);
    expect([page().includes("Your version is back"), hasButton("Undo rollback")]).toEqual([true, true]);
  });
});

describe("the tabs", () => {
  test("a chord opens one, and arrows move among them", async () => {
    await open({}, {});
    await press("4", { ctrlKey: true });
    screen.getByRole("tab", { name: "Grants", selected: true }).focus();
    for (const name of ["ArrowRight", "ArrowRight"]) await press(name);
    expect(document.activeElement).toBe(screen.getByRole("tab", { name: "Sessions" }));
  });
});

describe("an answer", () => {
  const text = "<img src=x> **bold**\u202e\n\n```ts\nlet a;\n```\nDone.\n```\nunclosed";
  const show = (state: SessionState = "done") =>
    open(
      { view: { type: "answer", session: "cart" } },
      { sessions: [session({ state })] },
      { answers: { cart: text } },
    );

  test("it is shown as in the chat, with its HTML as text, and copied as it was written", async () => {
    const host = await show();
    await pass();
    expect(texts("article :is(p, pre)")).toEqual(["<img src=x> bold<U+202E>", "let a;", "Done.", "unclosed"]);
    await click("Copy");
    expect([host.copied, page().includes("Copied")]).toEqual([[text], true]);
  });

  test("a copy that failed is not claimed", async () => {
    const host = await show();
    host.copy = () => Promise.reject({ code: "failed", message: "There is no clipboard.", hint: null });
    await click("Copy");
    expect([page().includes("There is no clipboard."), page().includes("Copied")]).toEqual([true, false]);
  });

  test("it is read again when the turn ends, and Reply goes to its session", async () => {
    const host = await show("working");
    host.answers = { cart: "The end." };
    host.setState({ sessions: [session({ state: "done" })] });
    await pass();
    expect(texts("article")).toEqual(["The end."]);
    await click("Reply");
    expect([host.shown, host.shownTarget]).toEqual([[{ type: "prompt" }], { type: "session", id: "cart" }]);
  });
});

describe("grants", () => {
  const projects = [project(), project({ directory: "/code/old", name: "old" })];
  const grants = [grant(), grant({ id: "git", pattern: "git status *" })];

  test("one is revoked by keyboard, and opencode 1 is said to have no list", async () => {
    const host = await open({ view: { type: "grants" } }, { projects }, { grants });
    expect(page()).toMatch(/shop.*npm test \*.*old.*opencode 1 can neither list nor revoke/);
    for (const name of ["ArrowDown", "ArrowDown"]) await press(name);
    (document.activeElement as HTMLElement).click();
    await pass();
    expect([sent(host, "revoke"), texts("li code")]).toEqual([[{ type: "revoke", grant: "git" }], ["npm test *"]]);
  });

  test("one that could not be revoked stays, with the reason", async () => {
    const host = await open({ view: { type: "grants" } }, { projects }, { grants });
    host.refuse("revoke", { code: "failed", message: "opencode has exited.", hint: null });
    await click("Revoke npm test * in shop");
    expect([texts("[role=alert]"), texts("li code").length]).toEqual([["opencode has exited."], 2]);
    expect(page()).not.toContain("no longer");
  });
});
