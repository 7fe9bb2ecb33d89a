import { screen } from "@testing-library/svelte";
import { describe, expect, test } from "vitest";
import { details } from "../src/fake/details";
import { alert, ask, project, session } from "../src/fake/samples";
import type { Ask, Reply } from "../src/ipc/wire";
import "../src/review/ReviewWindow.svelte";
import { button, click, hasButton, key, open, page, pass, press, sent, type } from "./window";

const CTRL = { ctrlKey: true };
const command = ask({ always: ["npm test *"] });
const other = ask({ id: "other", kind: "other", session: "elsewhere" });

const show = (asks: Ask[], fields = {}) =>
  open(
    { view: { type: "review", ask: null } },
    { asks, projects: [project()], sessions: [session()] },
    { details, ...fields },
  );

async function armed(asks: Ask[]) {
  const host = await show(asks);
  await pass(20);
  await pass(400);
  return host;
}

describe("keys", () => {
  test.each([
    ["Enter", CTRL, { type: "allow" }],
    ["Enter", { ...CTRL, shiftKey: true }, { type: "always" }],
    ["Backspace", CTRL, { type: "reject", message: null }],
  ])("%s with %o answers %o", async (name, modifiers, answer) => {
    const host = await armed([command]);
    await press(name, modifiers);
    expect(sent(host, "answer")).toEqual([{ type: "answer", ask: "command", answer }]);
  });

  test("a bare Enter never approves, even on the button", async () => {
    const host = await armed([command]);
    expect(document.activeElement?.tagName).not.toBe("BUTTON");
    await press("Enter");
    for (const name of ["Allow", "Always"]) {
      button(name).focus();
      expect(await press("Enter")).toBe(false);
    }
    expect(sent(host, "answer")).toEqual([]);
  });

  test("repeats and input-method keys answer nothing", async () => {
    const host = await armed([command]);
    await press("Enter", { ...CTRL, repeat: true });
    await press("Backspace", { ...CTRL, repeat: true });
    await press("Enter", { ...CTRL, isComposing: true });
    expect(sent(host, "answer")).toEqual([]);
  });

  test("nothing answers in the first moments, nor just after the window is raised again", async () => {
    const host = await show([command]);
    await pass(390);
    await press("Enter", CTRL);
    await click("Reject");
    await pass(1000);
    host.open({});
    await pass(390);
    await click("Allow");
    expect(sent(host, "answer")).toEqual([]);
    await pass(20);
    await click("Allow");
    expect(sent(host, "answer")).toHaveLength(1);
  });

  test("nothing answers before the detail is drawn", async () => {
    const host = await show([command], { replies: { detail: () => new Promise(() => {}) } });
    await pass(5000);
    await press("Enter", CTRL);
    await press("Backspace", CTRL);
    expect(sent(host, "answer")).toEqual([]);
  });

  test("an ask whose detail failed can be rejected but not allowed", async () => {
    await armed([ask({ id: "unreadable" })]);
    expect([button("Allow").disabled, button("Reject").disabled]).toEqual([true, false]);
  });

  test("in the reason box, only its own chord answers", async () => {
    const host = await armed([command]);
    await press("e", CTRL);
    await type("Use pnpm ");
    expect(await press("Backspace", CTRL)).toBe(true);
    await press("Enter", CTRL);
    await press("Enter");
    expect(sent(host, "answer")).toEqual([]);
    await press("Enter", { altKey: true });
    expect(sent(host, "answer")).toMatchObject([{ answer: { type: "reject", message: "Use pnpm" } }]);
  });

  test("Esc closes on release and answers nothing", async () => {
    const host = await armed([command]);
    await key("keydown", "Escape");
    expect(host.calls.close).toBe(0);
    await key("keyup", "Escape");
    expect(host.calls.close).toBe(1);
    expect(sent(host, "answer")).toEqual([]);
  });

  test("Always is not offered where the ask has no patterns for it", async () => {
    const host = await armed([other]);
    await press("Enter", { ...CTRL, shiftKey: true });
    expect(hasButton("Always")).toBe(false);
    expect(sent(host, "answer")).toEqual([]);
  });
});

describe("the queue", () => {
  test("an arriving ask does not take the place of the one being read", async () => {
    const host = await armed([command]);
    host.setState({ asks: [other, command] });
    await pass();
    await click("Allow");
    expect(sent(host, "answer")).toMatchObject([{ ask: "command" }]);
  });

  test("an ask settled elsewhere says so and answers nothing", async () => {
    const host = await armed([command, other]);
    host.setState({ asks: [other] });
    await pass(5000);
    await press("Enter", CTRL);
    expect(page()).toContain("no longer waiting");
    expect(page()).toContain("npm test -- --run");
    expect(sent(host, "answer")).toEqual([]);
    await click("Next ask");
    expect(page()).toContain("external_directory");
  });

  test("a double press answers one ask, and the last answer closes the window", async () => {
    const host = await armed([command, other]);
    await press("Enter", CTRL);
    await press("Enter", CTRL);
    expect(sent(host, "answer")).toHaveLength(1);
    expect(page()).not.toContain("no longer waiting");
    await pass(400);
    await key("keydown", "Enter", CTRL);
    expect(host.calls.close).toBe(0);
    await key("keyup", "Enter", CTRL);
    expect(sent(host, "answer")).toMatchObject([{ ask: "command" }, { ask: "other" }]);
    expect(host.calls.close).toBe(1);
  });

  test("a slow answer is sent once", async () => {
    const host = await armed([command]);
    host.replies.answer = () => new Promise<Reply>(() => {});
    await press("Enter", CTRL);
    await press("Backspace", CTRL);
    expect(sent(host, "answer")).toHaveLength(1);
  });

  test("a reject says which asks it takes along, and moves past them", async () => {
    const host = await armed([command, ask({ id: "script" })]);
    expect(page()).toContain("also rejects this session's other ask");
    await click("Reject");
    host.setState({ asks: [] });
    await pass();
    expect(host.calls.close).toBe(1);
  });

  test.each(["settled", "file_changed"] as const)("a %s refusal stays readable", async (code) => {
    const host = await armed([command, other]);
    host.refuse("answer", { code, message: "Too late.", hint: "Nothing was changed." });
    await click("Allow");
    host.setState({ asks: [other] });
    await pass(5000);
    expect(page()).toContain("Too late. Nothing was changed.");
    expect(host.calls.close).toBe(0);
  });

  test("the typed reason outlasts a lost connection", async () => {
    const host = await armed([command]);
    await press("e", CTRL);
    await type("Not now");
    const { state } = host.status;
    host.setStatus({ state: null });
    await pass();
    expect(button("Allow").disabled).toBe(true);
    expect(page()).not.toContain("no longer waiting");
    host.setStatus({ state });
    await pass();
    expect(screen.getByRole<HTMLInputElement>("textbox").value).toBe("Not now");
  });
});

describe("what is shown", () => {
  test("every file of an edit, with what its lines cannot show", async () => {
    await armed([ask({ id: "awkward", kind: "edit" })]);
    for (const text of [
      "8 files",
      "user<U+202E>",
      "Line endings change from LF to CRLF",
      "(BOM) is added",
      "newline at the end of the file is removed",
      "from old/name.md",
      "20,480 before",
      "may not be exact",
      "may corrupt",
    ]) {
      expect(page()).toContain(text);
    }
  });

  test("the whole command, with hidden characters spelled out", async () => {
    await armed([ask({ id: "script" })]);
    expect(page()).toContain("seed.sql<U+200B>");
    expect(page().match(/INSERT/g)).toHaveLength(80);
  });

  test("a question is read-only", async () => {
    await armed([ask({ id: "question", kind: "question" })]);
    expect(page()).toContain("answer it in opencode");
    expect(hasButton("Allow")).toBe(false);
  });

  test("an unconfirmed ask can only be dismissed", async () => {
    const logged = ask({ unconfirmed: true });
    const host = await armed([logged]);
    host.setState({ alerts: [alert({ kind: "ask", ask: logged })] });
    await pass();
    expect(page()).toContain("The bridge would add");
    expect(hasButton("Allow")).toBe(false);
    await click("Dismiss");
    expect(host.requests).toEqual([{ type: "dismiss", alert: "alert" }]);
  });
});
