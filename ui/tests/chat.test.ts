import { screen } from "@testing-library/svelte";
import { expect, test } from "vitest";
import { Thread } from "../src/chat/thread.svelte";
import { asked, call, conversation, FakeChat, said, serveChats, tokens, words } from "../src/fake/chats";
import { FakeHost } from "../src/fake/host";
import { change, session, SHOP } from "../src/fake/samples";
import { chatting, currentTab, log, openTab, settle, tabs } from "./chatting";
import { box, ctrl, FAILURE, LIMITS, prompts } from "./prompting";
import { click, hasButton, page, pass, press, sent, texts, type } from "./window";

const CART = "Apply discounts at checkout";
const many = (count: number) => Array.from({ length: count }, (_, at) => said(`m${at}`, [words(`Answer ${at}.`)]));

test("tabs show who works and who needs you, and come back after a restart with their drafts", async () => {
  const world = { sessions: [session({ state: "waiting" }), { ...LIMITS, state: "working" as const }] };
  const { host } = await chatting({ world });
  await type("For the cart");
  await openTab(host, "limits");
  await type("For the limits");
  expect(tabs()).toEqual([`${CART}, Needs you`, "Add rate limits, Working"]);

  await chatting({ opened: null, world: { sessions: [] } });
  expect([tabs(), currentTab(), box().value]).toEqual([[CART, "Add rate limits"], "Add rate limits", "For the limits"]);
  await ctrl("1");
  expect(box().value).toBe("For the cart");
});

test("a tab that is closed with a draft gives it back", async () => {
  const { host } = await chatting();
  await type("Not yet");
  await ctrl("w");
  expect(tabs()).toEqual([]);
  await openTab(host, "cart");
  expect(box().value).toBe("Not yet");
});

test("a hidden tab is not followed, and catches up when it is shown", async () => {
  const { host, chat } = await chatting();
  await openTab(host, "limits");
  const follows = () => sent(host, "follow_chat").filter(({ session }) => session === "cart").length;
  const before = follows();
  chat.add(said("3", [words("Meanwhile")]));
  await settle();
  expect(follows()).toBe(before);
  await ctrl("PageDown");
  await settle();
  expect(texts(".markdown")).toEqual(["Hi there", "Meanwhile"]);
});

test("a new tab becomes the session that its first prompt makes", async () => {
  const { host } = await chatting({ opened: null });
  await ctrl("O", { shiftKey: true });
  await type("api new session");
  await press("Enter");
  await type("Begin here");
  await press("Enter");
  await settle();
  expect(prompts(host)).toMatchObject([{ target: { type: "new_session", directory: "/code/api" } }]);
  expect([tabs(), texts(".user"), box().value]).toEqual([["Begin here"], ["Begin here"], ""]);
});

test("streamed text is added to its part, and leaves earlier blocks on the page alone", async () => {
  const { chat } = await chatting({ messages: [said("1", [words("Why", "reasoning"), words("One\n\nTw")])] });
  const first = document.querySelector(".markdown p");
  chat.tell(...["o **bo", "ld**"].map((text) => ({ type: "append" as const, message: "1", part: "text", text })));
  await settle();
  expect(texts(".markdown p")).toEqual(["One", "Two bold"]);
  expect(document.querySelector(".markdown p")).toBe(first);
  await click(/Reasoning/);
  expect(texts(".markdown p")).toEqual(["Why", "One", "Two bold"]);
});

test("a command shows its output and exit code, and a huge output only a part until more is asked for", async () => {
  const output = `\u001b[31mboom\u001b[0m\r\n${"x".repeat(500_000)}`;
  const cut = said("1", [call("command", "make", { output: "boom", exit_code: 2, cut: true })]);
  const whole = said("1", [call("command", "make", { output, exit_code: 2 })]);
  await chatting({
    messages: [cut],
    fields: { replies: { whole_message: () => ({ type: "whole_message", message: whole }) } },
  });
  expect(log()).toMatch(/make.*exit 2.*boom/);
  await click(/Show all/);
  expect(log()).toContain("boom xxx");
  expect(log().length).toBeLessThan(25_000);
  await click(/Show more/);
  expect(log().length).toBeGreaterThan(60_000);
});

test("a call that was rejected or stopped has not failed, and a turn that was cut off says so", async () => {
  const calls = [
    call("command", "rm -r src", { status: "rejected", output: "Keep it" }),
    call("read", "a.ts", { status: "stopped" }),
  ];
  const { host } = await chatting({
    messages: [said("1", calls, { ended_at: null })],
    world: { sessions: [session({ state: "working" })] },
  });
  expect([texts(".tool .figure"), texts("[aria-label=Reason]")]).toEqual([["Rejected", "Stopped"], ["Keep it"]]);
  host.setState({ sessions: [session({ state: "idle", since: Date.now() })] });
  await settle();
  expect(texts(".doing")).toEqual(["Stopped"]);
});

test("an edit is a diff, which is rolled back and put back", async () => {
  const messages = [said("1", [call("edit", `${SHOP}/src/cart.ts`, { change: "edit" })])];
  const { host } = await chatting({ messages, fields: { changes: [change({ id: "edit" })] } });
  expect(texts("[role=insertion]").join()).toContain("applyDiscount");
  await click("Roll back the edit to src/cart.ts");
  await settle();
  expect(sent(host, "rollback")).toMatchObject([{ scope: { type: "changes", ids: ["edit"] } }]);
  expect(log()).toContain("Rolled back");
  await click("Undo rollback");
  await settle();
  expect(hasButton("Roll back the edit to src/cart.ts")).toBe(true);
});

test("an edit that was not recorded shows opencode's patch, and no rollback", async () => {
  await chatting({ messages: [said("1", [call("edit", "a.txt", { patch: "@@ -1 +1 @@\n-old\n+new\n" })])] });
  expect(texts(".patch.added")).toEqual(["+new"]);
  expect(hasButton(/Roll back/)).toBe(false);
});

test("a subagent unfolds in place and opens in a tab, which leads back", async () => {
  const child = new FakeChat(conversation({ id: "child", parent: "cart", title: "Survey" }), [
    said("1", [words("Found")]),
  ]);
  await chatting({ messages: [said("1", [call("subagent", "Survey", { subagent: "child" })])], others: [child] });
  await click(/^Subagent/);
  await settle();
  expect(log()).toContain("Found");
  await click("Open Survey");
  await settle();
  expect(currentTab()).toBe("Survey");
  await click("Open its parent");
  expect(currentTab()).toBe(CART);
});

test("a long conversation draws its last page, and finding reads back to a match", async () => {
  await chatting({ messages: many(2000) });
  expect(texts(".markdown").length).toBeLessThan(20);
  expect(log()).toContain("Answer 1999.");
  await ctrl("f");
  await type("answer 170");
  await settle();
  expect([texts(".found"), texts("[role=search] [role=status]")]).toMatchObject([[/Answer 1709/], ["11 of 11"]]);
  await press("Enter", { shiftKey: true });
  await settle();
  expect(texts(".found .markdown")).toEqual(["Answer 170."]);
  expect(texts(".found mark")).toEqual(["Answer 170"]);
  await press("Escape");
  expect([texts("mark"), document.activeElement]).toEqual([[], box()]);
});

test("a reader who has gone back keeps the earlier pages when the conversation is read afresh", async () => {
  const host = new FakeHost();
  const chat = new FakeChat(
    conversation(),
    Array.from({ length: 130 }, (_, at) => asked(String(at), "Hello")),
  );
  serveChats(host, [chat]);
  const thread = new Thread(host, "cart");
  const stop = thread.follow();
  await settle();
  await thread.readOlder();
  thread.spot = { id: "55", offset: 0 };
  chat.messages.push(asked("130", "Meanwhile"));
  chat.tell({ type: "reset", page: chat.page(null) });
  await settle();
  await thread.readOlder();
  expect(thread.entries?.map(({ message }) => message.id)).toEqual(chat.messages.slice(10).map(({ id }) => id));
  stop();
});

test("a message is copied, and quoted below what is typed", async () => {
  const { host } = await chatting({ messages: [said("1", [words("One\n**Two**")])] });
  await type("Look:");
  await click("Copy the message");
  await click("Quote");
  expect([host.copied, box().value]).toEqual([["One\n**Two**"], "Look:\n\n> One\n> **Two**\n\n"]);
});

test("going back opens the fork with the message in the box, and its rollback can be undone", async () => {
  const { host } = await chatting({
    messages: [said("1", [words("Kept")]), asked("2", "Again"), said("3", [words("Lost")])],
  });
  await click("Go back to this message");
  await settle();
  expect([currentTab(), texts(".markdown"), box().value]).toEqual([`${CART} (fork)`, ["Kept"], "Again"]);
  await click("Undo rollback");
  expect(sent(host, "redo")).toMatchObject([{ rollback: "went-back" }]);
});

test("a conversation that cannot be read says why, and is tried again", async () => {
  const { host } = await chatting({ opened: null });
  const { follow_chat } = host.replies;
  host.refuse("follow_chat", FAILURE);
  await openTab(host, "cart");
  await pass(60_000);
  expect(page()).toContain("opencode has exited.");
  expect(sent(host, "follow_chat").length).toBe(4);
  host.replies.follow_chat = follow_chat;
  await click("Try again");
  expect(log()).toContain("Hi there");
});

test("a context with no known limit is counted in tokens", async () => {
  await chatting({ about: { context: tokens({ input: 4200 }), context_limit: null } });
  expect(hasButton(/^Context used.*4\.2K tokens$/)).toBe(true);
});

test("the history marks a conversation that has failed, and gives each project a cell", async () => {
  await chatting({ world: { sessions: [session({ state: "failed" }), LIMITS] } });
  await ctrl("o");
  expect(texts("[role=row]:has(svg.failed) .title")).toEqual([CART]);
  expect(texts("[role=gridcell].project").toSorted()).toEqual(["api", "shop"]);
});

test("the history searches, favours, renames, exports, forks and reopens", async () => {
  const { host } = await chatting();
  await ctrl("o");
  await press("ArrowDown");
  await ctrl("b");
  expect(texts("[role=row] .title")).toEqual(["Add rate limits", CART]);
  await press("F2");
  await type("Throttle");
  await press("Enter", { isComposing: true });
  expect(sent(host, "rename_chat")).toEqual([]);
  await press("Enter");
  await ctrl("s");
  expect(host.exported).toEqual({ Throttle: "# Throttle\n" });
  expect(page()).toContain("Saved as ~/Downloads/Throttle.md");

  screen.getByRole("combobox").focus();
  await type("discounts");
  await settle();
  expect(texts("[role=row] .title")).toEqual([CART]);
  await ctrl("F", { shiftKey: true });
  await settle();
  expect(currentTab()).toBe(`${CART} (fork)`);
  await ctrl("o");
  await press("Enter");
  expect([currentTab(), host.calls.close]).toEqual(["Add rate limits", 0]);
});

test("deleting asks first, and closes the tab", async () => {
  const { host } = await chatting();
  await click("Delete the conversation");
  expect([document.activeElement?.textContent, sent(host, "delete_chat")]).toEqual(["Cancel", []]);
  await click("Delete for good");
  expect([sent(host, "delete_chat").length, tabs()]).toEqual([1, []]);
});
