import { screen } from "@testing-library/svelte";
import { expect, test } from "vitest";
import { project, session, SHOP } from "../src/fake/samples";
import { watching } from "../src/fake/watching";
import type { SessionState } from "../src/ipc/wire";
import "../src/main/MainWindow.svelte";
import { button, click, hasButton, open, page, pass, press, sent, texts } from "./window";

const rows = () => [...document.querySelectorAll<HTMLElement>("[data-session]")];
const order = () => rows().map(({ dataset }) => dataset.session);
const row = (id: string) => texts(`[data-session=${id}]`)[0];
const inStates = (states: Record<string, SessionState>) => ({
  sessions: Object.entries(states).map(([id, state]) => session({ id, title: id, state })),
});

test("worktrees are grouped and subagents nested, with what needs the user first", async () => {
  await open({}, watching);
  expect(texts(".scroll :is(h2, h3, span.branch)")).toEqual([
    ...["shop", "shop", "main", "shop-coupons", "feature/coupons"],
    ...["api", "main"],
  ]);
  expect(order()).toEqual(["cart", "totals", "rounding", "flaky", "coupons", "node", "logs", "limits"]);
  expect(rows().map(({ dataset }) => Number(dataset.depth))).toEqual([0, 1, 2, 0, 0, 0, 0, 0]);
});

test("a row says what its session does, and a root adds up its tree", async () => {
  await open({}, watching);
  expect(row("cart")).toMatch(/Needs you.*2\/5 claude-sonnet-4-5 4m 100K tokens \$0.40/);
  expect(row("totals")).toContain("12K tokens $0.05");
  expect(row("rounding")).toContain("Reading src/money.ts");
  expect(row("limits")).toMatch(/Retrying.*Attempt 3: Overloaded/);
  expect(row("node")).toMatch(/Stalled.*Looping: Running npm ci/);
  expect(texts("[data-ask]")[0]).toContain("From subagent “Check the totals” Waiting 4m");
  expect([hasButton("Stop Upgrade Node"), hasButton("Stop Fix the flaky test")]).toEqual([true, false]);
});

test("costs take a column only while some session has one, and a title's tooltip names the model", async () => {
  const host = await open({}, watching);
  expect(texts(".cost")).toHaveLength(rows().length);
  expect(screen.getByText("Upgrade Node", { selector: "[data-session] .title" }).title).toMatch(
    /^Upgrade Node\n.*claude-sonnet-4-5$/,
  );
  host.setState(inStates({ free: "working" }));
  await pass();
  expect([order(), texts(".cost")]).toEqual([["free"], []]);
});

test("a subagent whose parent is not listed is still shown", async () => {
  await open({}, { sessions: [session({ parent: "unlisted" })] });
  expect(order()).toEqual(["cart"]);
});

test("an exited opencode's session cannot be stopped, and gets no hint about the bridge", async () => {
  await open(
    {},
    { projects: [project({ source: "gone" })], sessions: [session({ source: "gone", state: "working" })] },
  );
  expect(hasButton(/^Stop/)).toBe(false);
  expect(page()).not.toContain("bridge");
});

test("the order holds while the pointer is on the list", async () => {
  const host = await open({}, inStates({ a: "working", b: "working" }));
  rows()[0]?.dispatchEvent(new Event("pointerover", { bubbles: true }));
  host.setState(inStates({ c: "waiting", b: "waiting", a: "done" }));
  await pass();
  expect(order()).toEqual(["a", "b", "c"]);
  expect(row("b")).toContain("Needs you");
  document.querySelector(".scroll > div")?.dispatchEvent(new Event("pointerleave"));
  await pass();
  expect(order()).toEqual(["c", "b", "a"]);
});

test("the focus stays with its session when the row moves or the button goes", async () => {
  const host = await open({}, inStates({ a: "working", b: "working", c: "working" }));
  button("Stop c").focus();
  host.setState(inStates({ a: "working", b: "working", c: "waiting" }));
  await pass();
  expect(document.activeElement).toBe(button("Stop c"));
  host.setState(inStates({ a: "working", b: "working", c: "idle" }));
  await pass();
  expect(document.activeElement).toBe(button("Open c"));
  await press("ArrowUp");
  expect(document.activeElement).toBe(button("Open b"));
});

test("a session that is asked for is picked out once, and not again with each update", async () => {
  const host = await open({ view: { type: "session", id: "b" } }, inStates({ a: "idle", b: "idle" }));
  expect(document.activeElement).toBe(document.querySelector("[data-session=b][aria-current=true]"));
  expect(screen.getByRole("tab", { selected: true }).textContent).toContain("Sessions");
  button("Open a").focus();
  host.setState(inStates({ a: "working", b: "working" }));
  await pass();
  expect(document.activeElement).toBe(button("Open a"));
  host.open({ view: { type: "session", id: "missing" } });
  await pass();
  expect(page()).toContain("no longer open");
});

test.each([
  ["15 minutes", 900],
  ["1 hour", 3600],
  ["8 hours", 28_800],
])("alerts are paused for %s and resumed", async (name, seconds) => {
  const host = await open({}, {});
  await click("Pause alerts");
  screen.getByRole("menuitem", { name }).click();
  await pass();
  expect(page()).toContain("Paused until");
  await click("Resume");
  expect(sent(host, "pause")).toMatchObject([{ seconds }, { seconds: 0 }]);
});

test("Esc shuts the pause menu before the window", async () => {
  const host = await open({}, {});
  await click("Pause alerts");
  await press("Escape");
  expect([screen.queryByRole("menu"), host.calls.close]).toEqual([null, 0]);
});

test("a project is muted and unmuted", async () => {
  const host = await open({}, { projects: [project()] });
  await click("Mute shop");
  await click("Unmute shop");
  expect(host.requests).toEqual([true, false].map((on) => ({ type: "mute", on, directory: SHOP })));
});

test("Quit says how many turns it would stop", async () => {
  const host = await open({}, { own_turns: 2 });
  await click(/^Quit and stop 2 running turns/);
  expect(host.calls.quit).toBe(1);
});

test("the window reaches the prompt, the review and a recent alert's session, and quits", async () => {
  const host = await open({}, watching);
  expect(texts("[data-kind=done]")[0]).toContain("4m · 3 files changed · It raced the index.");
  for (const name of ["Send a prompt", "Review asks", /^Reminder/, /^Looping/, "Quit"]) await click(name);
  expect(host.shown).toEqual([{ type: "prompt" }, { type: "review", ask: null }, { type: "review", ask: "command" }]);
  expect([texts("[data-session][aria-current=true] .title"), host.calls.quit]).toEqual([["Upgrade Node"], 1]);
});
