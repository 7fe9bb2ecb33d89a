import { screen } from "@testing-library/svelte";
import { describe, expect, test } from "vitest";
import { machine, onDevbox, serveMachines, unknownKey } from "../src/fake/machines";
import type { State, View } from "../src/ipc/wire";
import "../src/main/MainWindow.svelte";
import "../src/review/ReviewWindow.svelte";
import { projectName } from "../src/shared/names";
import { button, click, hasButton, open, page, pass, press, sent, type } from "./window";

async function show(view: View, world: Partial<State>) {
  const host = await open({ view, target: { type: "session", id: "devbox:cart" } }, {});
  serveMachines(host);
  host.setState(world);
  await pass();
  await pass(420);
  return host;
}

test.each([
  ["devbox:/srv/shop", "devbox:shop"],
  ["me@10.0.0.2:/", "me@10.0.0.2:/"],
  ["devbox:C:\\code\\shop", "devbox:shop"],
  ["C:\\code\\shop", "shop"],
  ["/code/ab:c", "ab:c"],
])("the closed project %s is called %s", (directory, name) => expect(projectName(null, directory)).toBe(name));

describe("the settings", () => {
  async function settings(hosts: State["hosts"]) {
    const host = await show({ type: "settings" }, { hosts });
    await click("Machines");
    screen.getByLabelText("New entry in: SSH hosts").focus();
    return host;
  }

  test("a host is added, shows its link, and is removed", async () => {
    const host = await settings([]);
    expect(page()).not.toContain("WSL");
    await type(" devbox ");
    await press("Enter");
    expect(sent(host, "add_host")).toEqual([{ type: "add_host", name: "devbox", kind: "ssh" }]);
    expect(page()).toContain("devbox Connecting…");
    host.setState(onDevbox("connected"));
    await pass();
    expect(page()).toContain("Connected, 1 project");
    await click("Remove devbox");
    expect(page()).not.toContain("devbox");
  });

  test("a refused name stays in the box, with the reason", async () => {
    const host = await settings([machine({ name: "Ubuntu", kind: "wsl" })]);
    host.refuse("add_host", { code: "failed", message: "That is no name.", hint: null });
    await type("a b");
    await press("Enter");
    expect(screen.getByLabelText<HTMLInputElement>("New entry in: SSH hosts").value).toBe("a b");
    expect(page()).toMatch(/That is no name.*WSL distributions.*Ubuntu/);
  });

  test("a lost link leads from any list to its cause, and to the command that fixes it", async () => {
    const host = await show({ type: "grants" }, { hosts: [unknownKey] });
    await click("Details of me@build");
    expect(page()).toContain("ssh does not know the key");
    await click("Copy the command for me@build");
    await click("Try me@build now");
    expect([host.copied, sent(host, "retry_host").length]).toEqual([["ssh me@build"], 1]);
  });
});

test("a remote session opens as a chat, and shows when it is cut off", async () => {
  const host = await show({ type: "main" }, onDevbox("connected"));
  await click("Open Take a discount code");
  expect([host.shown, sent(host, "go_to")]).toEqual([[{ type: "chat", session: "devbox:cart" }], []]);
  host.setState(onDevbox("disconnected"));
  await pass();
  expect(page()).toMatch(/devbox:shop.*Disconnected.*devbox is disconnected/);
  expect([hasButton(/^Stop/), screen.queryByRole("switch")]).toEqual([false, null]);
});

test.each(["changes", "grants"] as const)("the list of %s is read again when a link comes back", async (list) => {
  const view = { type: list, session: null, turn: null };
  const host = await show(view, { hosts: [machine({ link: "disconnected" })] });
  const before = sent(host, list).length;
  host.setState({ hosts: [machine()] });
  await pass();
  expect(sent(host, list)).toHaveLength(before + 1);
});

test("a remote ask takes no answer while its link is down, and keeps the reason that was typed", async () => {
  const host = await show({ type: "review", ask: null }, onDevbox("disconnected"));
  expect([button("Reject").disabled, sent(host, "detail")]).toEqual([true, []]);
  screen.getByLabelText("Reason (optional)").focus();
  await type("Not now");
  host.setState(onDevbox("connected"));
  await pass();
  await pass(420);
  expect([screen.getByRole("heading", { level: 1 }).textContent, hasButton("Raw patch")]).toEqual([
    "devbox:shop",
    true,
  ]);
  expect(hasButton("Open in diff tool")).toBe(false);
  await click("Reject");
  expect(sent(host, "answer")).toMatchObject([{ ask: "devbox:edit", answer: { feedback: { message: "Not now" } } }]);
});

test("a prompt for a machine that is cut off waits in its box", async () => {
  const host = await show({ type: "prompt" }, onDevbox("disconnected"));
  await type("Go on");
  await press("Enter");
  expect([sent(host, "prompt"), /devbox is disconnected.*change where it goes/.test(page())]).toEqual([[], true]);
  host.setState(onDevbox("connected"));
  await pass();
  await press("Enter");
  expect(sent(host, "prompt")).toMatchObject([{ text: "Go on", target: { id: "devbox:cart" } }]);
});
