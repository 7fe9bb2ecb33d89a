import { screen } from "@testing-library/svelte";
import { describe, expect, test } from "vitest";
import { alert, ask, question, reach } from "../src/fake/samples";
import type { Fate, Reply } from "../src/ipc/wire";
import { answers, armed, CTRL, CTRL_SHIFT, NO_FEEDBACK, show } from "./review-window";
import { button, click, hasButton, key, page, pass, press, sent, texts, type } from "./window";

const command = ask({ always: ["npm test *"] });
const other = ask({ id: "other", kind: "other", session: "elsewhere" });

describe("keys", () => {
  test.each([
    ["Enter", CTRL, { type: "allow" }],
    ["Enter", CTRL_SHIFT, { type: "always" }],
    ["Backspace", CTRL, { type: "reject", feedback: NO_FEEDBACK }],
    ["Backspace", CTRL_SHIFT, { type: "stop", feedback: NO_FEEDBACK }],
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

  test("a late second opening takes no click from a window that is in use", async () => {
    const host = await show([command]);
    dispatchEvent(new Event("focus"));
    await pass(420);
    host.open({});
    await pass();
    await click("Reject");
    expect(answers(host)).toEqual([{ type: "reject", feedback: NO_FEEDBACK }]);
  });

  test("no approval takes a click just after a new button has moved it", async () => {
    const edit = ask({ id: "edit", kind: "edit" });
    const host = await armed([edit]);
    host.setState({ asks: [{ ...edit, reach: { ...edit.reach, to_come: [{ kind: "edit", target: "b.ts" }] } }] });
    await pass(390);
    expect([button("Allow").disabled, button("Reject").disabled]).toEqual([true, false]);
    await pass(20);
    expect(button("Allow").disabled).toBe(false);
  });

  test("nothing answers in the first moments, nor just after the window is raised again", async () => {
    const host = await show([command]);
    await pass(390);
    await press("Enter", CTRL);
    await click("Reject");
    await pass(1000);
    dispatchEvent(new Event("blur"));
    host.open({});
    await pass(390);
    await click("Allow");
    expect(sent(host, "answer")).toEqual([]);
    await pass(20);
    await click("Allow");
    expect(sent(host, "answer")).toHaveLength(1);
  });

  test("before the detail is drawn, it can be rejected but not allowed", async () => {
    const host = await show([command], { replies: { detail: () => new Promise(() => {}) } });
    await pass(5000);
    await press("Enter", CTRL);
    await press("Backspace", CTRL);
    expect(answers(host)).toMatchObject([{ type: "reject" }]);
  });

  test("no key answers just after the window gets the focus (R15)", async () => {
    const host = await armed([command]);
    window.dispatchEvent(new Event("focus"));
    await press("Enter", CTRL);
    expect(answers(host)).toEqual([]);
    await pass(400);
    await press("Enter", CTRL);
    expect(answers(host)).toHaveLength(1);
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
    expect(sent(host, "answer")).toMatchObject([{ answer: { type: "reject", feedback: { message: "Use pnpm" } } }]);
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
    await press("Enter", CTRL_SHIFT);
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

  test("a reject names the asks that it takes along, and the window stays for their outcomes", async () => {
    const script = ask({ id: "script", summary: "cat seed.sql" });
    const host = await armed([{ ...command, reach: reach({ rejects: ["script"] }) }, script]);
    expect(page()).toContain("also rejects this session's other ask: cat seed.sql");
    await click("Reject");
    const ended = (summary: string, fate: Fate) => ({ ...script, ask: summary, summary, fate, at: 0 });
    host.setState({ asks: [], settled: [ended("cat seed.sql", "rejected_elsewhere"), ended("npm test", "rejected")] });
    await pass();
    expect(texts(".outcome")).toEqual(["cat seed.sql Rejected elsewhere", "npm test Rejected"]);
    expect([page().includes("Nothing needs you"), host.calls.close]).toEqual([true, 0]);
    host.setState({ settled: [{ ...ended("Which store?", "allowed"), kind: "question" }] });
    await pass();
    expect(texts(".outcome")).toEqual(["Which store? Answered"]);
  });

  test.each([
    [true, "saved for this repository and its worktrees, and covers: npm test *"],
    [false, "lasts until opencode exits, and covers: npm test *"],
  ])("Always says what it covers (saved: %s), and links to the grants", async (always_is_saved, words) => {
    const twin = ask({ id: "twin", summary: "npm test --watch" });
    const host = await armed([{ ...command, reach: reach({ always_is_saved, always_allows: ["twin"] }) }, twin]);
    expect(page()).toContain(words);
    expect(page()).toContain("also allows this waiting ask: npm test --watch");
    await click("Saved grants");
    expect(host.shown).toEqual([{ type: "grants" }]);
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

describe("questions", () => {
  const asking = (id: string) => armed([ask({ id, kind: "question" })]);

  async function pick(name: RegExp) {
    screen.getByLabelText(name).click();
    await pass();
  }

  async function write(question: number, text: string) {
    screen.getAllByRole("textbox")[question]?.focus();
    await type(text);
  }

  test("nothing is preselected, and each question needs an answer", async () => {
    const host = await asking("question");
    expect([...document.querySelectorAll("input")].map(({ checked }) => checked)).toEqual(Array(7).fill(false));
    await pick(/^Best one only/);
    await pick(/^Stack them/);
    await write(1, "  ");
    await press("Enter", CTRL);
    expect([button("Answer").disabled, answers(host)]).toEqual([true, []]);
    for (const name of [/^Shipping/, /^Gift cards/, /^Goods/, /^Gift cards/]) await pick(name);
    await write(1, " Tips ");
    await press("Enter", CTRL);
    expect(answers(host)).toEqual([{ type: "choices", answers: [["Stack them"], ["Goods", "Shipping", "Tips"]] }]);
  });

  test.each([
    [false, "Never"],
    [true, "Stack them"],
  ])("of own words and a single choice, the later counts (choice last: %s)", async (choiceLast, expected) => {
    const host = await asking("question");
    await pick(/^Goods/);
    await pick(/^Best one only/);
    await write(0, "Never");
    if (choiceLast) await pick(/^Stack them/);
    await click("Answer");
    expect(answers(host)).toEqual([{ type: "choices", answers: [[expected], ["Goods"]] }]);
  });

  test("a label is sent as it was offered, not as it is shown", async () => {
    const label = " <b>a\u202e ";
    const odd = { type: "question", questions: [question({ options: [{ label, description: "" }] })] };
    const host = await show([ask({ id: "odd", kind: "question" })], { details: { odd } });
    await pass(400);
    await pick(/<b>a<U\+202E>/);
    await click("Answer");
    expect(answers(host)).toEqual([{ type: "choices", answers: [[label]] }]);
  });

  test("a plan takes no own words, and no stray key approves it", async () => {
    const host = await asking("plan");
    expect(screen.queryByRole("textbox")).toBeNull();
    await pick(/^Yes/);
    for (const init of [{}, { ...CTRL, repeat: true }, { ...CTRL, isComposing: true }]) await press("Enter", init);
    button("Answer").focus();
    expect(await press("Enter")).toBe(false);
    dispatchEvent(new Event("blur"));
    host.open({});
    await pass(390);
    await press("Enter", CTRL);
    expect(answers(host)).toEqual([]);
    await pass(20);
    await click("Dismiss");
    expect(answers(host)).toEqual([{ type: "reject", feedback: NO_FEEDBACK }]);
  });
});

describe("what is shown", () => {
  test("the whole command, with hidden characters spelled out", async () => {
    await armed([ask({ id: "script" })]);
    expect(page()).toContain("seed.sql<U+200B>");
    expect(page().match(/INSERT/g)).toHaveLength(80);
  });

  test("the time waited, and the subagent", async () => {
    const host = await armed([ask({ subagent: "Scout", asked_at: Date.now() - 180_000 })]);
    expect(page()).toMatch(/Waiting 3m.*From subagent “Scout”/);
    await pass(70_000);
    expect(page()).toContain("Waiting 4m");
    await click("Go to session");
    expect(sent(host, "go_to")).toEqual([{ type: "go_to", session: "cart" }]);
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
