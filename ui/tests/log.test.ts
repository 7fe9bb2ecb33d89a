import { screen } from "@testing-library/svelte";
import { expect, test, vi } from "vitest";
import { FakeHost } from "../src/fake/host";
import { logEntry, project, session, SHOP } from "../src/fake/samples";
import { NO_FILTER } from "../src/log/filter";
import { MAX_LINES, Tail } from "../src/log/tail.svelte";
import "../src/main/MainWindow.svelte";
import { click, open, page, pass, press, sent, texts, type } from "./window";

const log = [logEntry({ text: "one", raw: "message=<b>one" }), logEntry({ text: "two", tag: "ERR" })];
const show = () => open({ view: { type: "logs" } }, { projects: [project()], sessions: [session()] }, { log });
const lines = () => texts("[data-tag] .text");

test("it shows the last entries in local time, then waits for more", async () => {
  const host = await show();
  await pass(60_000);
  expect(sent(host, "logs")).toMatchObject([{ cursor: null }, { cursor: "2" }]);
  host.append(logEntry({ text: "three\u001b", at: new Date(2030, 0, 2, 15, 4, 5).getTime() }));
  await pass();
  expect(lines()).toEqual(["one", "two", "three<U+001B>"]);
  expect(page()).toContain("January 2, 2030 15:04:05 shop");
});

test("each filter is sent, and a reply to the one before is dropped", async () => {
  const host = await show();
  await pass(200);
  await click("ERR");
  host.append(logEntry({ text: "late" }));
  await pass(200);
  expect(lines()).toEqual(["two"]);
  for (const [name, value] of Object.entries({ Project: SHOP, Session: "cart" })) {
    const select = screen.getByRole<HTMLSelectElement>("combobox", { name });
    select.value = value;
    select.dispatchEvent(new Event("change", { bubbles: true }));
    await pass();
  }
  await press("f", { ctrlKey: true });
  await type("Tw");
  await pass(200);
  const filter = { directory: SHOP, session: "cart", tags: ["ERR"], text: "Tw" };
  expect(sent(host, "logs").at(-1)).toMatchObject({ filter, cursor: null });
  await click("Clear filters");
  await pass(1000);
  expect(lines()).toEqual(["one", "two", "late"]);
});

test("it stops asking while hidden, and misses nothing on its return", async () => {
  const host = await show();
  const visibility = vi.spyOn(document, "visibilityState", "get");
  async function become(state: DocumentVisibilityState) {
    visibility.mockReturnValue(state);
    document.dispatchEvent(new Event("visibilitychange"));
    await pass();
  }
  await become("hidden");
  host.append(logEntry({ text: "three" }));
  await pass(60_000);
  expect(sent(host, "logs")).toHaveLength(1);
  await become("visible");
  expect(lines()).toEqual(["one", "two", "three"]);
  await press("1", { ctrlKey: true });
  await pass(60_000);
  expect(sent(host, "logs")).toHaveLength(2);
  visibility.mockRestore();
});

test("an opened entry shows its original, and holds the view until the reader follows again", async () => {
  const host = await show();
  await click(/one$/);
  expect(texts("pre")).toEqual(["message=<b>one"]);
  host.append(logEntry({ text: "three" }));
  await pass(200);
  expect(lines()).toEqual(["one", "two"]);
  await click("Follow (1 new)");
  expect(lines()).toEqual(["one", "two", "three"]);
});

test("after a failure it says why and starts over, doubling no line", async () => {
  const host = await show();
  host.refuse("logs", { code: "failed", message: "Unreadable.", hint: null });
  await pass(200);
  expect(page()).toContain("Unreadable.");
  host.replies = {};
  await pass(2000);
  expect(page()).not.toContain("Unreadable.");
  expect(lines()).toEqual(["one", "two"]);
});

test("it keeps only the newest lines, and fewer of them when they are huge", async () => {
  const host = new FakeHost();
  const tail = new Tail(host, NO_FILTER);
  const stop = tail.follow();
  await pass(200);
  host.append(...Array.from({ length: MAX_LINES + 5 }, (_, n) => logEntry({ text: String(n) })));
  await pass(200);
  expect([tail.lines?.length, tail.lines?.[0]?.text]).toEqual([MAX_LINES, "5"]);
  host.append(...["a", "b"].map((text) => logEntry({ text, raw: "x".repeat(5 << 20) })));
  await pass(200);
  expect(tail.lines?.map(({ text }) => text)).toEqual(["b"]);
  stop();
});
