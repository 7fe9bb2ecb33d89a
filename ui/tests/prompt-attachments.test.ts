import { describe, expect, test } from "vitest";
import { ask } from "../src/fake/samples";
import { MAX_IMAGES, MAX_PROMPT } from "../src/ipc/wire";
import { box, CART, chips, ctrl, FAILURE, header, later, paste, PICTURE, prompts } from "./prompting";
import { onDisk, reopen, restart, rows, show, text } from "./prompting";
import { page, pass, press, texts, type } from "./window";

const OFFERED = "Clipboard, not attached";
const UNREADABLE = { type: "unavailable", problem: { ...FAILURE, message: "The selection cannot be read." } } as const;
const LOG = "a line of a log @src/cart.ts\r\n".repeat(10_000);

async function send(words = "Go") {
  await type(words);
  await press("Enter");
}

describe("the selection and the clipboard", () => {
  test("text that was marked in the box and deleted does not come back as the selection", async () => {
    const host = await show();
    await type("a discarded thought");
    box().select();
    box().dispatchEvent(new Event("beforeinput", { bubbles: true }));
    await type("");
    host.selected = text("a discarded thought");
    await reopen(host);
    expect(chips()).toEqual(["Selection, not attached"]);
  });

  test("the selection is previewed as text, removed, and offered again", async () => {
    const host = await show({ selected: text("<b>one</b>\n\u202etwo") });
    await ctrl("p");
    expect(texts("pre")).toEqual(["<b>one</b> <U+202E>two"]);
    await ctrl("d");
    expect(chips()).toEqual(["Selection, not attached"]);
    await send();
    expect(prompts(host)).toMatchObject([{ quote: null }]);
  });

  test("the clipboard is offered in sight, and goes only when attached", async () => {
    const host = await show({ clipboardContent: text("copied") });
    expect([chips(), page().includes("copied")]).toEqual([[OFFERED], true]);
    await send();
    await reopen(host);
    await ctrl("s");
    await send();
    expect(prompts(host).map(({ quote }) => quote?.text)).toEqual([undefined, "copied"]);
  });

  test("one key switches between them, also to an image", async () => {
    const host = await show({ selected: text("marked"), clipboardContent: { type: "image", image: PICTURE } });
    for (const label of ["Clipboard", "Selection", "Clipboard"]) {
      await ctrl("s");
      expect(chips()).toEqual([label]);
    }
    await send();
    expect(prompts(host)).toMatchObject([{ quote: null, images: [PICTURE] }]);
  });

  test("a password manager's content is neither offered nor attached", async () => {
    await show({ selected: text("marked"), clipboardContent: { type: "secret" } });
    await ctrl("s");
    expect([chips(), page().includes("password manager")]).toEqual([["Selection"], true]);
  });

  test("an unreadable selection is said to be so, and the clipboard does not pass for it", async () => {
    await show({ selected: UNREADABLE, clipboardContent: text("old") });
    expect([chips(), page().includes("cannot be read")]).toEqual([[OFFERED], true]);
  });

  test("Enter waits for a slow selection, and holds back if that then fails", async () => {
    const host = await show({ selection: () => later(1000, text("slow")) });
    await send();
    await pass(1000);
    host.selection = () => later(1000, UNREADABLE);
    await reopen(host);
    await send();
    await pass(1000);
    expect(prompts(host)).toMatchObject([{ quote: { text: "slow" } }]);
    await press("Enter");
    expect(prompts(host)).toHaveLength(2);
  });

  test("the answer to an earlier opening is dropped", async () => {
    const host = await show({ selection: () => later(1000, text("old")) });
    host.selection = async () => text("new");
    await reopen(host);
    await pass(1000);
    await send();
    expect(prompts(host)).toMatchObject([{ quote: { text: "new" } }]);
  });
});

describe("pastes", () => {
  test("a huge one stays out of the box and the page, and arrives whole", async () => {
    const host = await show({ selected: text(LOG) });
    expect([await paste("short"), await paste(LOG)]).toEqual([true, false]);
    await ctrl("p");
    expect(page()).toContain("300,000 characters");
    expect(page().length).toBeLessThan(10_000);
    await send();
    expect(prompts(host)).toMatchObject([{ text: "Go", quote: { text: LOG }, pastes: [LOG] }]);
  });

  test("an image comes from the event or else from the host, and another file is refused", async () => {
    const host = await show({ clipboardContent: { type: "image", image: PICTURE } });
    await paste(new File([new Uint8Array([4, 5, 6])], "a.gif", { type: "image/gif" }));
    await paste(null);
    await paste(new File(["%PDF"], "a.pdf", { type: "application/pdf" }));
    expect(page()).toContain("a.pdf cannot be attached");
    await send();
    expect(prompts(host)).toMatchObject([{ images: [{ mime: "image/gif", base64: "BAUG" }, PICTURE] }]);
  });

  test("a rejection does not silently lose an image", async () => {
    const host = await show({ world: { asks: [ask()] }, clipboardContent: { type: "image", image: PICTURE } });
    await paste(null);
    await press("Enter", { altKey: true });
    expect([prompts(host), page().includes("cannot carry images")]).toEqual([[], true]);
  });

  test.each([
    ["8 MiB", text("é".repeat(MAX_PROMPT / 2))],
    ["15 MiB", { type: "image", image: { ...PICTURE, base64: "A".repeat(MAX_IMAGES + 4) } } as const],
  ])("the limit of %s is stated before sending", async (limit, clipboardContent) => {
    const host = await show({ clipboardContent });
    await ctrl("s");
    await send();
    expect([prompts(host), page().includes(limit)]).toEqual([[], true]);
    await ctrl("d");
    await press("Enter");
    expect(prompts(host)).toMatchObject([{ quote: null, images: [] }]);
  });
});

describe("completions and history", () => {
  test("a slash offers snippets and commands, and Enter takes one without sending", async () => {
    const host = await show();
    await type("/");
    expect(rows()).toEqual(["/explain", "/init", "/review"]);
    await press("ArrowUp");
    await press("Enter");
    expect(box().value).toBe("/review ");
    await type("First\n/");
    expect(rows()).toEqual(["/explain"]);
    await press("Tab");
    expect([box().value, prompts(host)]).toEqual(["First\nExplain what this does and why, briefly.", []]);
  });

  test("an at sign offers files, and quotes a name with a space", async () => {
    await show();
    await type("See @price");
    await press("Enter");
    expect(box().value).toBe('See @"docs/price list.md" ');
  });

  test.each(["mail me@src", "GET /explain", "@nothing"])("%j offers nothing", async (words) => {
    await show();
    await type(words);
    expect(rows()).toEqual([]);
  });

  test("Esc closes the list first, and an Enter that ends a composition takes nothing from it", async () => {
    const host = await show();
    await type("@src");
    await press("Enter", { keyCode: 229 });
    await press("Escape");
    expect([box().value, rows(), host.calls.close]).toEqual(["@src", [], 0]);
  });

  test("the arrows walk the history, and never replace what was typed", async () => {
    await show();
    const seen = [];
    for (const arrow of ["ArrowUp", "ArrowUp", "ArrowUp", "ArrowDown", "ArrowDown"]) {
      await press(arrow);
      seen.push(box().value.slice(0, 5));
    }
    expect(seen).toEqual(["Run t", "Round", "Round", "Run t", ""]);
    await type("Mine");
    expect([await press("ArrowUp"), box().value]).toEqual([true, "Mine"]);
  });
});

describe("the draft", () => {
  test("Esc keeps it, and a restart brings back its text, attachments and chosen target", async () => {
    const before = await show({ selected: text("marked") });
    await type("Half a thought");
    await paste(LOG);
    await ctrl("n");
    await press("Escape");
    expect([before.calls.close, prompts(before)]).toEqual([1, []]);
    const host = await restart();
    expect([box().value, header()]).toEqual(["Half a thought", "shop New session"]);
    expect(chips()).toEqual(["From the draft", "Pasted text"]);
    await press("Enter");
    expect(prompts(host)).toMatchObject([{ quote: { text: "marked" }, pastes: [LOG] }]);
    await restart();
    expect([box().value, chips(), await onDisk()]).toEqual(["", [], []]);
  });

  test("a retry after a restart is the same prompt, whatever is selected or active by then", async () => {
    const before = await show({ selected: text("marked"), replies: { prompt: () => new Promise(() => {}) } });
    await send();
    const host = await restart({ selected: text("other"), target: { type: "session", id: "limits" } });
    expect(page()).toContain("was not confirmed");
    await press("Enter");
    expect(prompts(host)).toEqual(prompts(before));
    expect(prompts(host)).toMatchObject([{ target: CART }]);
  });

  test("a new selection replaces its quote, which one key brings back; a removed one stays off", async () => {
    const host = await show({ selected: text("first") });
    await type("Go");
    host.selected = text("second");
    await reopen(host);
    expect(texts(".chip code")).toEqual(["second"]);
    await ctrl("s");
    expect(texts(".chip code")).toEqual(["first"]);
    await ctrl("d");
    await restart({ selected: text("second") });
    expect(chips()).toEqual(["Selection, not attached"]);
  });

  test("a selection with nothing typed is not stored", async () => {
    await show({ selected: text("hunter2") });
    expect(await onDisk()).toEqual([]);
  });
});
