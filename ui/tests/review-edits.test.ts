import { EditorView } from "@codemirror/view";
import { cleanup, screen } from "@testing-library/svelte";
import { afterEach, describe, expect, test, vi } from "vitest";
import { details, toCome } from "../src/fake/details";
import { ask, edit, file, reach, SHOP } from "../src/fake/samples";
import type { Ask, Detail, Reach, UpcomingEdit } from "../src/ipc/wire";
import "../src/review/editor";
import { answers, armed, CTRL, CTRL_SHIFT, NO_FEEDBACK } from "./review-window";
import { button, click, hasButton, page, pass, press, sent, texts, type } from "./window";

const CART = `${SHOP}/src/cart.ts`;
const editAsk = (id = "edit", fields: Partial<Reach> = {}) =>
  ask({ id, kind: "edit", summary: `the ${id}`, reach: reach({ divisible: true, ...fields }) });
const cart = editAsk();
const showing = (detail: Detail) => armed([editAsk("own")], { details: { own: detail } });
const box = (name: string) => screen.getByRole<HTMLInputElement>("checkbox", { name });
const textOf = (name: string) => screen.getByRole<HTMLTextAreaElement>("textbox", { name }).value;
const tall = () => vi.stubGlobal("innerHeight", 5000);

async function keys(...names: string[]) {
  for (const name of names) await press(name, { shiftKey: /^[A-Z]$/.test(name) });
}

async function scrollTo(top: number) {
  const diff = screen.getByRole("region", { name: "Changed files" });
  diff.scrollTop = top;
  diff.dispatchEvent(new Event("scroll"));
  await pass();
}

async function comment(line: number, text: string) {
  await click(`Comment on line ${line}`);
  await type(text);
  await press("Escape");
  await pass(400);
}

async function rewrite(from: string, to: string) {
  const editor = EditorView.findFromDOM(document.body);
  editor?.dispatch({
    changes: { from: 0, to: editor.state.doc.length, insert: `${editor.state.doc}`.replace(from, to) },
  });
  await pass();
}

// happy-dom fires this in the middle of the editor's update, where a browser would queue it.
document.addEventListener("selectionchange", (event) => event.stopImmediatePropagation());

afterEach(() => vi.unstubAllGlobals());

describe("what is shown", () => {
  test("every kind of file, with its warnings and what its lines cannot show", async () => {
    tall();
    await armed([ask({ id: "awkward", kind: "edit" })]);
    const kinds = ["Modified", "Modified", "Modified", "Moved", "Moved", "Overwritten", "Deleted"];
    expect(texts(".entry .tag").slice(0, 7)).toEqual(kinds);
    for (const text of [
      "10 files",
      "4 warnings",
      "user<U+202E>",
      "Line endings change from LF to CRLF",
      "from old/name.md",
      "may hold secrets",
      "would be overwritten",
      "20,480 before",
      "may not be exact",
      "would corrupt bytes",
    ]) {
      expect(page()).toContain(text);
    }
    expect(page()).toContain("off, because the exact result is not known");
    expect([box("Include auth.py").disabled, button("Edit auth.py").disabled, button("Try it").disabled]).not.toContain(
      false,
    );
  });

  test("of a large diff only what is in view, until it is scrolled or searched", async () => {
    await armed([editAsk("large")]);
    expect(texts(".line").length).toBeLessThan(100);
    await scrollTo(1e9);
    expect(page()).toContain("scale(-19900");
    await press("f", CTRL);
    await type("V12345 ");
    expect([texts(".diff-current").join(""), ...texts("[role=search] [role=status]")]).toEqual(["v12345", "1 of 1"]);
  });

  test("a very long line around its change, and the rest on request", async () => {
    await armed([editAsk("minified")]);
    expect(texts("[role=insertion] .diff-word").join("")).toBe("risky");
    screen.getAllByRole("button", { name: "34,920 more characters" })[0]?.click();
    await pass();
    expect(page()).toContain("more characters, with changes");
  });

  test("folded lines on request, the layout as it was left, and the raw patch", async () => {
    const host = await armed([cart], { replies: { patch: () => ({ type: "text", text: "@@ raw @@\n+<b>\n" }) } });
    expect(page()).not.toContain("this.items.push");
    await click("Show 9 unchanged lines");
    expect(page()).toContain("this.items.push");
    await press("u", CTRL);
    expect([texts(".line"), sent(host, "patch")]).toEqual([["@@ raw @@", "+<b>"], [{ type: "patch", id: "edit" }]]);
    await press("l", CTRL);
    cleanup();
    await armed([cart]);
    expect(texts(".cells:has(.removed):has(.added)")).toHaveLength(3);
  });
});

describe("taking part of an edit", () => {
  test("hunks and files are left out by keyboard or mouse", async () => {
    const host = await armed([cart]);
    await keys("X");
    expect(hasButton("Allow 1 of 3")).toBe(true);
    box("Include src/discount.ts").click();
    await pass();
    expect(button("Allow 0 of 3").disabled).toBe(true);
    await keys("n", "n", "x");
    expect([box("Include src/cart.ts").indeterminate, button("Allow edits for this turn").disabled]).toEqual([
      true,
      true,
    ]);
    await press("Enter", CTRL);
    expect(answers(host)).toEqual([{ type: "part", hunks: [2], edited: [], feedback: NO_FEEDBACK }]);
  });

  test("the two ends of a move go together, and a comment on its old line names its source", async () => {
    const moved = file("new.txt", "", "a\nc\n", { moved_from: `${SHOP}/old.txt` });
    const host = await showing(edit(file("old.txt", "a\nb\n", ""), moved, file("other.txt", "", "x\n")));
    await click("Comment on removed line 2");
    await type("Keep this");
    box("Include new.txt").click();
    await pass();
    await click("Allow 1 of 3");
    const comments = [{ path: `${SHOP}/old.txt`, line: 2, removed: true, text: "Keep this" }];
    expect(answers(host)).toMatchObject([{ hunks: [3], feedback: { comments } }]);
  });

  test("the user's own version starts from the picked hunks, and takes their place", async () => {
    const host = await armed([cart]);
    await keys("n", "x", "e");
    await rewrite("in cents", "in pence");
    await press("Backspace", CTRL);
    await press("Enter", CTRL);
    await press("Enter", CTRL);
    expect(answers(host)).toEqual([]);
    expect(texts("[role=insertion]")[0]).toContain("in pence");
    await click("Allow my version");
    const text = expect.stringMatching(/^import \{ round \}.*\n\nexport[^]*in pence[^]*applyDiscount/);
    expect(answers(host)).toMatchObject([{ type: "part", hunks: [3], edited: [{ path: CART, text }] }]);
  });

  test("going back to the agent's version makes it a plain Allow", async () => {
    const host = await armed([cart]);
    await click("Edit src/cart.ts");
    await rewrite("cents", "pence");
    await click("Back to the agent's version");
    await press("Escape");
    await click("Allow");
    expect(answers(host)).toEqual([{ type: "allow" }]);
  });

  test.each([
    ["Allow", "part"],
    ["Reject", "reject"],
    ["Reject and stop", "stop"],
  ])("%s carries the comments and the reason", async (name, kind) => {
    const host = await armed([cart]);
    await comment(19, " Round first ");
    await comment(20, " ");
    await press("e", CTRL);
    await type("Nearly");
    await click(name);
    const feedback = { message: "Nearly", comments: [{ path: CART, line: 19, removed: false, text: "Round first" }] };
    expect(answers(host)).toMatchObject([{ type: kind, feedback }]);
    expect(Object.keys(localStorage)).toEqual([]);
  });

  test("no key typed in a comment picks or answers, nor one that ends a composition", async () => {
    const host = await armed([cart]);
    await click("Comment on line 19");
    await type("半");
    await keys("x", "X", "e");
    await press("Backspace", CTRL);
    await press("Enter", { ...CTRL, isComposing: true });
    await press("Escape", { isComposing: true });
    expect(document.activeElement?.tagName).toBe("TEXTAREA");
    await press("Enter", CTRL);
    await press("Enter", CTRL);
    expect([answers(host), hasButton("Allow"), host.calls.close]).toEqual([[], true, 0]);
  });

  test("beside another ask, it says why it cannot be divided", async () => {
    await armed([editAsk("edit", { rejects: ["command"] }), ask()]);
    await keys("X");
    expect(page()).toContain("until this session's other asks are answered");
    expect(hasButton("Allow")).toBe(true);
  });
});

describe("drafts", () => {
  async function draftOn(asks: Ask[]) {
    const host = await armed(asks);
    await comment(19, "Round first");
    await click("Edit src/discount.ts");
    await rewrite("percent / 100", "share");
    await press("Escape");
    box("Include hunk 1").click();
    await press("e", CTRL);
    await type("Nearly");
    return host;
  }

  async function expectDraft() {
    await scrollTo(0);
    expect([textOf("Reason (optional)"), textOf("Comment on line 19")]).toEqual(["Nearly", "Round first"]);
    expect([box("Include hunk 1").checked, page().includes("(1 - share)")]).toEqual([false, true]);
  }

  test("outlast another ask, a failed answer and the window", async () => {
    const host = await draftOn([cart]);
    host.setState({ asks: [cart, ask()] });
    await pass();
    await press("ArrowDown", { altKey: true });
    expect(textOf("Reason (optional)")).toBe("");
    await press("ArrowUp", { altKey: true });
    await pass(400);
    await expectDraft();
    host.refuse("answer", { code: "failed", message: "The disk is full.", hint: null });
    await click("Allow my version");
    expect(page()).toContain("The disk is full.");
    await expectDraft();
    cleanup();
    await armed([cart]);
    await expectDraft();
  });

  test("stay within reach once their ask is settled elsewhere, until they are discarded", async () => {
    const host = await draftOn([cart]);
    host.setState({
      asks: [],
      settled: [{ ask: "edit", session: "cart", kind: "edit", summary: "the edit", fate: "sent_back", at: 0 }],
    });
    await pass();
    expect(page()).toContain("You saved the file while it waited");
    await click("Copy: Your notes");
    expect(host.copied).toEqual(["Nearly\nsrc/cart.ts:19: Round first"]);
    cleanup();
    await armed([]);
    await click("the edit");
    expect(textOf("Your version of src/discount.ts")).toContain("(1 - share)");
    await click("Discard");
    expect([hasButton("the edit"), Object.keys(localStorage)]).toEqual([false, []]);
  });

  test("are kept when the answer could not carry them", async () => {
    await armed([ask()]);
    await press("e", CTRL);
    await type("Only this once");
    expect(page()).toContain("only if you reject");
    await click("Allow");
    await click("npm test");
    expect(textOf("Your notes")).toBe("Only this once");
  });
});

describe("edits that are still to come", () => {
  const lines = (count: number) => Array.from({ length: count }, (_, n) => `line ${n}\n`).join("");
  const next = (seal: string | null, text: string): UpcomingEdit => ({ seal, ...edit(file(`${seal}.txt`, "", text)) });
  const waiting = (count: number) => editAsk("edit", { to_come: Array(count).fill({ kind: "edit", target: "x" }) });
  const step = (edits: UpcomingEdit[]) =>
    armed([waiting(edits.length)], { details, replies: { upcoming: () => ({ type: "upcoming", edits }) } });

  test("one answer covers those that were read, and not one that was jumped over or flicked past", async () => {
    const host = await step([next("long", lines(200)), next("short", "x\n")]);
    expect(button("Allow all seen").disabled).toBe(true);
    for (let top = 0; top < 5000; top += 500) await scrollTo(top);
    await scrollTo(1e9);
    await pass(300);
    await press("Enter", CTRL_SHIFT);
    expect([answers(host), host.calls.close]).toEqual([[{ type: "allow_seen", seals: ["short"] }], 0]);
  });

  test("reading all of them covers all", async () => {
    const host = await step([next("long", lines(200)), ...toCome]);
    for (let top = 0; top < 6000; top += 500) await scrollTo(top).then(() => pass(300));
    await click("Allow all 4 seen");
    expect([answers(host), host.calls.close]).toMatchObject([[{ seals: ["long", "checkout", "changelog"] }], 1]);
  });

  test("one with no seal, or with a line too long to draw, is never covered", async () => {
    tall();
    await step([next(null, "x\n"), next("wide", "x".repeat(5000))]);
    await pass(1000);
    expect(page()).toContain("seen in full: 0 of 2");
  });

  test("what was seen no longer counts once its bytes change", async () => {
    tall();
    const host = await step([next("first", "x\n")]);
    expect(page()).toContain("seen in full: 1 of 1");
    host.replies.upcoming = () => ({ type: "upcoming", edits: [{ ...next("first", "y\n"), seal: "other" }] });
    host.setState({ asks: [waiting(2)] });
    await pass();
    expect(button("Allow all seen").disabled).toBe(true);
  });

  test("this one can be skipped, and the window waits for the next", async () => {
    const host = await step(toCome);
    await click("Skip this edit");
    expect(answers(host)).toEqual([{ type: "part", hunks: [], edited: [], feedback: NO_FEEDBACK }]);
    expect(host.calls.close).toBe(0);
  });
});

test("Try it counts down and can be taken back, and a bare Enter never starts it", async () => {
  const host = await armed([cart]);
  button("Try it").focus();
  expect(await press("Enter")).toBe(false);
  await click("Try it");
  host.setState({ asks: [{ ...cart, trial_until: Date.now() + 120_000 }] });
  await pass(65_000);
  expect(texts("[role=timer]")).toEqual(["0:55"]);
  await click("Take it back");
  expect(sent(host, "try").map(({ on }) => on)).toEqual([true, false]);
});

test("the diff tool and the whole turn are each one key away", async () => {
  const host = await armed([cart]);
  expect(hasButton("Skip this edit")).toBe(false);
  await press("o", CTRL);
  await press("A", CTRL_SHIFT);
  expect([sent(host, "open_tool"), answers(host)]).toEqual([
    [{ type: "open_tool", id: "edit" }],
    [{ type: "allow_turn" }],
  ]);
});
