import { cleanup, screen } from "@testing-library/svelte";
import { expect, test } from "vitest";
import { project, session, SHOP } from "../src/fake/samples";
import type { Opening } from "../src/ipc/host";
import { MAX_PROMPT, type State } from "../src/ipc/wire";
import "../src/prompt/PromptWindow.svelte";
import { click, hasButton, key, open, page, pass, press, sent, type } from "./window";

const target = { type: "session", id: "cart" } as const;
const show = (opening: Partial<Opening> = {}, world: Partial<State> = {}) =>
  open({ view: { type: "prompt" }, target, ...opening }, { projects: [project()], sessions: [session()], ...world });
const draft = () => screen.getByRole<HTMLTextAreaElement>("textbox").value;

test("Enter sends the text and the selection, and the window closes once the key is up", async () => {
  const host = await show({ selection: { type: "text", text: "let a;\r\n" } });
  expect(host.calls.ready).toBe(1);
  await type("Explain");
  await key("keydown", "Enter");
  await key("keydown", "Enter", { repeat: true });
  expect(host.requests).toEqual([
    { type: "prompt", target, text: "Explain", quote: { text: "let a;\r\n", origin: null } },
  ]);
  expect(host.calls.close).toBe(0);
  await key("keyup", "Enter");
  expect(host.calls.close).toBe(1);
  expect(draft()).toBe("");
});

test("the window stays until the send has succeeded, and sends once", async () => {
  const host = await show();
  host.replies.prompt = () => new Promise((done) => setTimeout(() => done({ type: "sent", session: "cart" }), 1000));
  await type("Go");
  await press("Enter");
  await press("Enter");
  expect(host.calls.close).toBe(0);
  await pass(1000);
  expect([host.calls.close, host.requests.length]).toEqual([1, 1]);
});

test.each([{ shiftKey: true }, { isComposing: true }, { keyCode: 229 }])(
  "Enter with %o is left to the box",
  async (init) => {
    const host = await show();
    await type("日本");
    expect(await press("Enter", init)).toBe(true);
    expect(host.requests).toEqual([]);
  },
);

test("a failed send keeps the text and says why", async () => {
  const host = await show();
  host.refuse("prompt", { code: "failed", message: "opencode has exited.", hint: "Start it again." });
  await type("Go");
  await press("Enter");
  expect(page()).toContain("opencode has exited. Start it again.");
  expect([draft(), host.calls.close]).toEqual(["Go", 0]);
});

test("Esc closes, and a new window has the draft", async () => {
  const host = await show();
  await type("Half a thought");
  await press("Escape");
  expect([host.calls.close, host.requests]).toEqual([1, []]);
  cleanup();
  await show();
  expect(draft()).toBe("Half a thought");
});

test("the target does not follow the active session", async () => {
  const host = await show();
  host.setState({ sessions: [session({ id: "b", title: "Other" }), session()], target: { type: "session", id: "b" } });
  await type("Go");
  expect(page()).toContain("shop Apply discounts");
  await press("Enter");
  expect(host.requests).toMatchObject([{ target }]);
});

test("the picker offers only what can take a prompt, and Esc leaves it without closing", async () => {
  const sessions = [
    session(),
    session({ id: "s", title: "Sub", parent: "cart" }),
    session({ id: "l", title: "Logged", source: "log" }),
  ];
  const host = await show({}, { sessions });
  await press("t", { ctrlKey: true });
  expect(hasButton(/Sub|Logged/)).toBe(false);
  await press("Escape");
  expect(host.calls.close).toBe(0);
  await click("Change");
  await click("New session in shop");
  host.setState({});
  await type("Go");
  await press("Enter");
  expect(host.requests).toMatchObject([{ target: { type: "new_session", directory: SHOP } }]);
});

test("a selection past the limit is refused before sending, and can be removed", async () => {
  const host = await show({ selection: { type: "text", text: "é".repeat(MAX_PROMPT / 2) } });
  await type("Go");
  await press("Enter");
  expect(page()).toContain("8 MiB");
  expect(page().length).toBeLessThan(1000);
  expect(host.requests).toEqual([]);
  await click("Remove the selection");
  await press("Enter");
  expect(host.requests).toMatchObject([{ text: "Go", quote: null }]);
});

test("it says why a prompt would wait, or has no selection", async () => {
  const problem = { code: "failed", message: "The selection cannot be read.", hint: null } as const;
  await show({ selection: { type: "unavailable", problem } }, { sessions: [session({ state: "waiting" })] });
  expect(page()).toContain("waiting on an ask");
  expect(page()).toContain(problem.message);
});

test("with no target it sends nothing and points to the bridge", async () => {
  const host = await show({ target: null }, { projects: [], sessions: [], bridge: "absent" });
  await type("Go");
  await press("Enter");
  await click("Open Set-up");
  expect([sent(host, "prompt"), host.shown]).toEqual([[], [{ type: "settings" }]]);
});

test("a session whose opencode has exited takes no prompt and is not offered", async () => {
  const host = await show({}, { sessions: [session({ source: "gone" })] });
  await type("Go");
  await press("Enter");
  expect(host.requests).toEqual([]);
  expect(page()).toContain("has exited");
  await click("Change");
  expect([hasButton(/Apply discounts/), hasButton(/New session/)]).toEqual([false, true]);
});
