import { screen } from "@testing-library/svelte";
import { describe, expect, test } from "vitest";
import "../src/diff/Files.svelte";
import { details } from "../src/fake/details";
import { alert, ask, change, project, session, setupStatus, SHOP } from "../src/fake/samples";
import "../src/main/MainWindow.svelte";
import { click, hasButton, open, page, pass, press, sent } from "./window";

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
    screen.getByRole("switch").click();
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
    expect([hasButton(/^Stop/), hasButton("Open Set-up")]).toEqual([false, true]);
    host.setState({ bridge: "installed" });
    await pass();
    expect(page()).toContain("restart opencode");
  });
});

describe("Changes", () => {
  const changes = [change({ id: "edit" }), change({ id: "awkward", session: "other", title: "Another job" })];
  const show = (session: string | null = null) =>
    open({ view: { type: "changes", session } }, {}, { changes, details });

  test("a rollback reports each file and can be undone", async () => {
    const host = await show();
    await click("Roll back");
    expect(page()).toContain("Restored src/cart.ts");
    await click("Undo rollback");
    expect(page()).toContain("The rollback was undone");
    expect([sent(host, "redo").length, hasButton("Undo rollback")]).toEqual([1, false]);
  });

  test("a refusal is shown with its hint, and nothing is claimed", async () => {
    const host = await show();
    host.refuse("rollback", { code: "file_changed", message: "It has newer edits.", hint: "It was left alone." });
    await click("Roll back");
    expect(screen.getByRole("alert").textContent).toMatch(/It has newer edits.\s+It was left alone./);
    expect(page()).not.toContain("Restored");
  });

  test("a new change is listed but does not take the place of the chosen one", async () => {
    const host = await show();
    host.changes = [change({ id: "new", title: "Newest" }), ...changes];
    host.filesChanged();
    await pass();
    expect(page()).toContain("Newest");
    await press("Backspace", { ctrlKey: true });
    expect(sent(host, "rollback")).toMatchObject([{ scope: { ids: ["edit"] } }]);
  });

  test("one session's changes can be widened to all", async () => {
    await show("cart");
    expect(page()).not.toContain("Another job");
    await click("Show all");
    expect(page()).toContain("Another job");
  });
});

describe("Set-up", () => {
  test.each([
    ["Play a sound", "sound"],
    ["Progress overlay", "overlay"],
  ])("%s is switched on and off", async (name, setting) => {
    const host = await open({ view: { type: "settings" } }, {});
    for (const on of [true, false]) {
      screen.getByRole("switch", { name, checked: !on }).click();
      await pass();
      expect(sent(host, "switch").at(-1)).toEqual({ type: "switch", setting, on });
    }
  });

  test("it names the files first, and says Connected only once opencode is heard from", async () => {
    const host = await open({ view: { type: "settings" } }, { bridge: "absent" });
    for (const text of [...host.setup.files, "2.2.5"]) expect(page()).toContain(text);
    await click("Install the bridge");
    expect(page()).toContain("Waiting for opencode");
    expect(page()).not.toMatch(/connected/i);
    host.setState({ bridge: "connected" });
    await pass();
    expect(page()).toContain("Connected");
    await click("Remove");
    expect(hasButton("Install the bridge")).toBe(true);
  });

  test("with no opencode it says how to install one, and can look again", async () => {
    const host = await open({ view: { type: "settings" } }, {}, { setup: setupStatus({ opencode: [] }) });
    expect(page()).toContain("npm install -g opencode-ai");
    host.setup = setupStatus();
    await click("Check again");
    expect(page()).toContain("Version 2.2.5");
  });
});
