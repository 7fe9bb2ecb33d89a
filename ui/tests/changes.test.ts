import { screen } from "@testing-library/svelte";
import { describe, expect, test } from "vitest";
import "../src/diff/Files.svelte";
import { conflicts, many, recorded, TURNS } from "../src/fake/changes";
import type { FakeHost } from "../src/fake/host";
import { change, changedFile, edit, file, gap, SHOP } from "../src/fake/samples";
import "../src/main/MainWindow.svelte";
import { button, click, hasButton, open, page, pass, press, sent, texts } from "./window";

const CTRL = { ctrlKey: true };
const drawn = () => pass(100).then(() => pass(100));
const chosen = () => texts("[role=treeitem][aria-selected=true] .name")[0];
const result = () => texts("[aria-label='What happened to each file'] [role=listitem]");
const scopes = (host: FakeHost) => sent(host, "rollback").map(({ scope }) => scope);
const inDialog = () => texts("dialog[open]").join();

async function show(fields: Partial<FakeHost> = {}, session: string | null = null, turn: number | null = null) {
  const host = await open({ view: { type: "changes", session, turn } }, {}, { ...recorded(), ...fields });
  await drawn();
  return host;
}

async function pick(name: RegExp) {
  screen.getByRole("treeitem", { name }).click();
  await drawn();
}

describe("the timeline", () => {
  test("it groups edits by session and turn under their prompts, and starts on the newest turn", async () => {
    await show();
    expect(texts("[role=treeitem] .name")).toEqual([
      "Apply discounts at checkout",
      ...["Let the cart take a percentage discount", "package-lock.json", "discount.ts", "prices.ts"],
      ...["Make shipping free from $50, and say so in the README", "README.md", "fees.ts"],
      "Add rate limits to the login route",
      ...["The prompt was not seen", "login.ts +1", "dump.sql"],
    ]);
    expect(chosen()).toBe("Let the cart take a percentage discount");
    expect(page()).toContain("item.price * item.quantity");
  });

  test("it opens on the turn that was asked for, again each time, and can be widened", async () => {
    const host = await show({}, "cart", TURNS.shipping);
    expect(chosen()).toMatch(/^Make shipping free/);
    expect(page()).not.toContain("rate limits");
    await press("ArrowDown");
    host.open({ view: { type: "changes", session: "cart", turn: TURNS.shipping } });
    await drawn();
    expect(chosen()).toMatch(/^Make shipping free/);
    await click("Show all sessions");
    expect(page()).toContain("rate limits");
  });

  test("no other turn stands in for one that has nothing recorded", async () => {
    const host = await show({}, "cart", 1);
    expect(page()).toContain("Nothing is recorded for this turn");
    await press("R", { ...CTRL, shiftKey: true });
    expect(scopes(host)).toEqual([]);
  });

  test("new work is listed but does not take the place of what is chosen", async () => {
    const host = await show();
    host.changes = [change({ id: "new", turn: Date.now(), at: Date.now(), prompt: "<b>Newest</b>" }), ...host.changes];
    host.filesChanged();
    await drawn();
    expect(page()).toContain("<b>Newest</b>");
    await press("R", { ...CTRL, shiftKey: true });
    expect(scopes(host)).toEqual([{ type: "turn", session: "cart", turn: TURNS.discount }]);
  });

  test("arrows walk and fold it, and one key rolls back whatever is chosen", async () => {
    const host = await show();
    for (const name of ["ArrowRight", "ArrowDown"]) await press(name);
    await press("R", { ...CTRL, shiftKey: true });
    for (const name of ["ArrowLeft", "ArrowLeft"]) await press(name);
    expect(texts("[role=treeitem] .name")).not.toContain("prices.ts");
    await press("Home");
    await press("R", { ...CTRL, shiftKey: true });
    expect(scopes(host)).toEqual([
      { type: "changes", ids: ["discount"] },
      { type: "session", session: "cart" },
    ]);
  });

  test("in a text field the keys for rolling back and undoing belong to the field", async () => {
    const host = await show();
    await click("Roll back file src/discount.ts");
    const field = document.querySelector("main")?.appendChild(document.createElement("input"));
    field?.focus();
    expect([await press("R", { ...CTRL, shiftKey: true }), await press("z", CTRL)]).toEqual([true, true]);
    expect([scopes(host).length, sent(host, "redo").length]).toEqual([1, 0]);
  });

  test("of 10,000 changes it reads a page, draws a screenful, and still finds an old turn", async () => {
    const all = many(10_000);
    const changes = all.changes.map((change) => ({ ...change, session: "long" }));
    const host = await show({ ...all, changes }, "long", changes.at(-1)?.turn ?? null);
    expect(chosen()).toBe("Step 999");
    expect(sent(host, "changes").map(({ limit }) => limit)).toEqual([500, 2000, 8000, 32_000]);
    expect(texts("[role=treeitem]").length).toBeLessThan(100);
  });

  test("a burst of edits is read twice at most, and diffs that cannot have changed are not read again", async () => {
    const host = await show();
    host.requests.length = 0;
    let release = () => {};
    const held = new Promise<void>((resolve) => (release = resolve));
    host.replies.changes = () => held.then(() => ({ type: "changes", changes: host.changes, gaps: [] }));
    for (let count = 0; count < 20; count++) await pass().then(() => host.filesChanged());
    release();
    await drawn();
    expect(host.requests.map(({ type }) => type)).toEqual(["changes", "changes"]);
  });
});

describe("rolling back", () => {
  test("a turn reports each file, leaves the shell's, and undoes exactly that rollback", async () => {
    const host = await show();
    await click("Roll back turn");
    expect(result()).toEqual([
      "src/discount.ts Removed",
      "src/prices.ts Restored",
      "package-lock.json Left alone: it may be your own work",
    ]);
    expect(button("Roll back turn").disabled).toBe(true);
    await press("z", CTRL);
    expect(page()).toContain("The rollback was undone in 2 files");
    await press("z", CTRL);
    await click("Roll back again");
    expect(sent(host, "redo").map(({ rollback }) => rollback)).toEqual(["rollback-1", "rollback-2"]);
    expect(result()).toContain("src/discount.ts Removed");
  });

  test("a hunk is named as its own change numbers it, and leaves the edit partly rolled back", async () => {
    const { changes, details } = recorded();
    const first = change({ id: "first", turn: TURNS.discount, at: TURNS.discount, files: [changedFile("a.ts")] });
    const host = await show({
      changes: [...changes, first],
      details: { ...details, first: edit(file("a.ts", "a\n", "b\n")) },
    });
    await click("Roll back hunk 2 of src/prices.ts");
    await drawn();
    expect(scopes(host)).toEqual([{ type: "hunks", change: "prices", hunks: [1] }]);
    expect(texts("#change-prices")).toEqual(["prices.ts Partly rolled back"]);
    expect([hasButton(/hunk 2 of/), hasButton(/hunk 3 of/)]).toEqual([false, true]);
  });

  test("both ends of a move go back together", async () => {
    const files = [changedFile("old.ts", { kind: "deleted" }), changedFile("new.ts", { kind: "created" })];
    const moved = file("new.ts", "", "a\n", { moved_from: `${SHOP}/old.ts` });
    const host = await show({
      changes: [change({ files })],
      details: { change: edit(file("old.ts", "a\n", ""), moved) },
    });
    await click("Roll back file new.ts");
    expect(scopes(host)).toEqual([{ type: "files", change: "change", paths: [`${SHOP}/new.ts`, `${SHOP}/old.ts`] }]);
  });

  test("what changed during a shell command is labelled, and goes only by name", async () => {
    const host = await show({ changes: recorded().changes.slice(0, 1) });
    expect(button("Roll back turn").disabled).toBe(true);
    await pick(/package-lock.json May be yours/);
    await click("Roll back these files");
    expect(scopes(host)).toEqual([{ type: "changes", ids: ["lock"] }]);
  });

  test("an overwritten save is offered back", async () => {
    const host = await show({}, "cart", TURNS.shipping);
    expect(screen.getByRole("alert").textContent).toContain("overwrote what you had saved in README.md");
    await click("Restore my version");
    expect(scopes(host)).toEqual([{ type: "changes", ids: ["readme"] }]);
    expect([page().includes("Your version is back"), hasButton("Restore my version")]).toEqual([true, false]);
  });

  test("what was not recorded is said before and after, and is not on offer", async () => {
    const gaps = [
      ...recorded().gaps,
      gap({ session: "limits", turn: TURNS.limits, reason: "edit_unseen", paths: [`${SHOP}/x.ts`] }),
    ];
    await show({ gaps }, "limits");
    expect(page()).toMatch(/Not recorded: whatever shell commands.*edits to x.ts.*Not recorded: data\/dump.sql/);
    expect(hasButton("Roll back file data/dump.sql")).toBe(false);
    await click("Roll back turn");
    expect(texts("[aria-label='Result of the rollback']")[0]).toContain("Not recorded: whatever shell commands");
  });

  test("a refusal is shown with its hint, and nothing is claimed", async () => {
    const host = await show();
    host.refuse("rollback", { code: "refused", message: "A saved copy is damaged.", hint: "Nothing was written." });
    await click("Roll back turn");
    expect(screen.getByRole("alert").textContent).toMatch(/A saved copy is damaged.\s+Nothing was written./);
    expect(result()).toEqual([]);
  });

  test("undoing the last rollback is offered only while something is rolled back", async () => {
    const host = await show({ changes: recorded().changes.filter(({ state }) => state === "applied") });
    await press("Z", { ...CTRL, shiftKey: true });
    expect([hasButton("Undo last rollback"), sent(host, "redo")]).toEqual([false, []]);
    await click("Roll back turn");
    await click("Undo last rollback");
    expect([hasButton("Undo last rollback"), sent(host, "redo").length]).toEqual([false, 1]);
  });

  test("the last rollback can be undone once its result is gone", async () => {
    const host = await show();
    for (const name of ["Roll back turn", "Dismiss", "Undo last rollback"]) await click(name);
    expect(sent(host, "redo")).toEqual([{ type: "redo", rollback: null, resolutions: [] }]);
    expect(result()).toContain(`${SHOP}/src/prices.ts Put back`);
  });
});

describe("a conflict", () => {
  const [prices, discount] = conflicts.map(({ path, seal }) => ({ path, seal }));

  test("it shows all three versions, and is sent only once every place has a choice", async () => {
    const host = await show({ conflicts });
    await click("Roll back turn");
    for (const text of ["(item.quantity ?? 1)", "item.price, 0", "item.price * item.quantity"]) {
      expect(inDialog()).toContain(text);
    }
    for (const name of ["1", "2"]) await press(name);
    await press("Enter", CTRL);
    await press("R", { ...CTRL, shiftKey: true });
    expect(scopes(host)).toHaveLength(1);
    expect(inDialog()).toMatch(/cannot be merged line by line.*1 conflict to settle/);
    screen.getByRole("radio", { name: /Keep the file/ }).click();
    await pass();
    await press("Enter", CTRL);
    expect(sent(host, "rollback")[1]).toEqual({
      ...sent(host, "rollback")[0],
      resolutions: [
        { ...prices, sides: ["keep", "restore"] },
        { ...discount, sides: ["keep"] },
      ],
    });
    expect([inDialog(), result()]).toEqual(["", expect.arrayContaining(["src/prices.ts Settled as you chose"])]);
  });

  test("Esc gives it up, and leaves the window open", async () => {
    const host = await show({ conflicts });
    await click("Roll back turn");
    await press("Escape");
    expect([inDialog(), scopes(host).length, host.calls.close]).toEqual(["", 1, 0]);
  });

  test("a file that changed again is shown again with no choice made, and the other choices stand", async () => {
    const host = await show({ conflicts });
    for (const name of ["Roll back turn", "Restore all"]) await click(name);
    host.conflicts = conflicts.map((it) => (it.regions.length > 0 ? it : { ...it, seal: "discount-2" }));
    await click("Roll back as chosen");
    expect([inDialog().includes("changed again"), button("Roll back as chosen").disabled]).toEqual([true, true]);
    await press("1");
    await click("Roll back as chosen");
    expect(sent(host, "rollback")[2]?.resolutions).toEqual([
      { ...prices, sides: ["restore", "restore"] },
      { ...discount, seal: "discount-2", sides: ["keep"] },
    ]);
  });

  test("an undo is settled the same way", async () => {
    const host = await show();
    await click("Roll back turn");
    host.conflicts = conflicts.slice(0, 1);
    await click("Undo rollback");
    expect(inDialog()).toContain("What the rollback left");
    for (const name of ["Keep all", "Undo as chosen"]) await click(name);
    const resolutions = [{ ...prices, sides: ["keep", "keep"] }];
    expect(sent(host, "redo")[1]).toEqual({ type: "redo", rollback: "rollback-1", resolutions });
  });
});
