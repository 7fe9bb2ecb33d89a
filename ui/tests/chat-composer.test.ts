import { expect, test } from "vitest";
import { asked, said, tokens } from "../src/fake/chats";
import { ask, preferences, session } from "../src/fake/samples";
import { chatting, openTab, settle } from "./chatting";
import { box, chips, ctrl, FAILURE, later, paste, PICTURE, prompts, rows } from "./prompting";
import { button, click, page, pass, press, sent, texts, type } from "./window";

const WORKING = { sessions: [session({ state: "working" })] };
const BY_CHORD = { preferences: preferences({ send_key: "ctrl-enter" }) };

test.each([
  { world: {}, sends: {}, other: { shiftKey: true } },
  { world: BY_CHORD, sends: { ctrlKey: true }, other: {} },
])("the send key is a setting, and never ends a composition and sends too", async ({ world, sends, other }) => {
  const { host } = await chatting({ world });
  await type("日本");
  expect(await press("Enter", other)).toBe(true);
  await press("Enter", { ...sends, isComposing: true });
  await press("Enter", { ...sends, keyCode: 229 });
  expect(prompts(host)).toEqual([]);
  await press("Enter", sends);
  expect([prompts(host), box().value]).toMatchObject([[{ text: "日本", delivery: { type: "steer" } }], ""]);
});

test("what is typed during a slow send stays, and a failed send keeps its draft and its id", async () => {
  const { host } = await chatting();
  host.refuse("prompt", FAILURE);
  await type("First");
  await press("Enter");
  expect([box().value, page().includes("opencode has exited.")]).toEqual(["First", true]);
  host.replies.prompt = () => later(300, { type: "sent", session: "cart" });
  await press("Enter");
  await type("FirstSecond");
  await settle();
  expect(box().value).toBe("Second");
  expect(prompts(host).map(({ id }) => id)).toEqual([prompts(host)[0]?.id, prompts(host)[0]?.id]);
});

test("a busy agent is queued for and stopped, and a queued prompt is taken back", async () => {
  const { host, chat } = await chatting({ world: WORKING });
  await type("Later");
  await press("Enter", { altKey: true });
  await ctrl(".");
  expect([prompts(host), sent(host, "abort")]).toMatchObject([
    [{ delivery: { type: "queue" } }],
    [{ session: "cart" }],
  ]);
  chat.change({ queued: [{ id: "q", text: "Later", after_turn: true }] });
  await settle();
  await click("Take back");
  expect([sent(host, "unqueue"), box().value]).toMatchObject([[{ id: "q" }], "Later"]);
});

test("a prompt that is taken back comes whole, with what was attached", async () => {
  const { host } = await chatting({ world: WORKING, about: { queued: [{ id: "q", text: "/rev", after_turn: true }] } });
  const prompt = { text: `/review ${"all of it ".repeat(500)}`, paste: "A log", images: [PICTURE] };
  host.replies.unqueue = () => ({ type: "taken_back", prompt });
  await click("Take back");
  await press("Enter");
  expect(prompts(host)).toMatchObject([{ text: prompt.text, pastes: ["A log"], images: [PICTURE] }]);
});

test("a second click on Take back cannot land on Allow, which the growing box has moved", async () => {
  const about = { queued: [{ id: "q", text: "Later", after_turn: true }] };
  await chatting({ world: { ...WORKING, asks: [ask()] }, about });
  await settle();
  expect(button("Allow").disabled).toBe(false);
  await click("Take back");
  expect(button("Allow").disabled).toBe(true);
  await settle();
  expect(button("Allow").disabled).toBe(false);
});

test("a session that names no model offers the depths of the one that answered last", async () => {
  const { host } = await chatting({
    about: { agent: null, model: null },
    messages: [said("1", [], { agent: "plan", model: "acme/deep-5" })],
    fields: { replies: { outlook: () => Promise.reject(FAILURE) } },
  });
  expect(texts(".pickers button")).toEqual(["plan", "deep-5", "Depth"]);
  await ctrl("L", { shiftKey: true });
  await type("high");
  await press("Enter");
  await type("Think");
  await press("Enter");
  expect(prompts(host)).toMatchObject([{ agent: null, model: { provider: "acme", model: "deep-5", variant: "high" } }]);
});

const CELL = "!pip install tea\nWhy does this fail?";

test.each(
  Object.entries({
    "taken back": () => click("Take back"),
    "gone back to": () => click("Go back to this message"),
    recalled: () => press("ArrowUp"),
    pasted: async () => (await paste(CELL)) && type(box().value + CELL),
  }),
)("a text that begins with ! is no command when it is %s", async (_, bring) => {
  const { host } = await chatting({
    messages: [asked("1", CELL)],
    about: { queued: [{ id: "q", text: CELL, after_turn: true }] },
    fields: { replies: { phrases: () => ({ type: "phrases", history: [CELL], snippets: [] }) } },
  });
  await bring();
  await settle();
  await press("Enter");
  expect([sent(host, "run_shell"), prompts(host)]).toMatchObject([[], [{ text: ` ${CELL}` }]]);
});

test("! runs a command, / offers commands, and @ offers agents and files", async () => {
  const { host } = await chatting();
  await type("!git status");
  await press("Enter");
  expect([sent(host, "run_shell"), prompts(host)]).toMatchObject([[{ command: "git status" }], []]);
  await type("/rev");
  expect(rows()).toEqual(["/review"]);
  await type("@");
  expect(rows().slice(0, 2)).toEqual(["explore", "src/cart.ts"]);
  await press("Enter");
  expect(box().value).toBe("@explore ");
});

test("the agent, the model and the depth go with the next prompt, and a pinned model comes first", async () => {
  const { host } = await chatting();
  await ctrl("g");
  await type("plan");
  await press("Enter");
  await ctrl("L", { shiftKey: true });
  await type("high");
  await press("Enter");
  await ctrl("l");
  await ctrl("p");
  await press("Escape");
  await ctrl("l");
  expect(rows()).toEqual(["Deep 5", "Swift 2"]);
  await press("Escape");
  await type("Think");
  await press("Enter");
  expect(prompts(host)).toMatchObject([{ agent: "plan", model: { model: "deep-5", variant: "high" } }]);
  expect(host.calls.close).toBe(0);
});

test("images and text files are attached by paste or drop, and other files are refused by name", async () => {
  const { host } = await chatting();
  await paste(new File([new Uint8Array([1, 2, 3])], "a.png", { type: "image/png" }));
  for (const [name, base64] of [
    ["prices.txt", btoa("Tea costs nine.")],
    ["B.JPG", "BAUG"],
    ["program.bin", "AP8="],
    ["docs", null],
  ] as const) {
    host.drop([{ name, base64 }]);
    await settle();
  }
  expect(chips()).toEqual(["Pasted image", "File", "Pasted image"]);
  expect(page()).toMatch(/docs is a folder.*program.bin cannot be attached/);
  await press("Enter");
  const images = [
    { mime: "image/png", base64: "AQID" },
    { mime: "image/jpeg", base64: "BAUG" },
  ];
  expect(prompts(host)).toMatchObject([{ images, pastes: ["File: prices.txt\nTea costs nine."] }]);
});

test("the ring gives the context, tokens and cost, and compacts", async () => {
  const about = { context: tokens({ input: 20_000, cache_read: 150_000 }), usage: { tokens: 9, cost_micros: 420_000 } };
  const { host } = await chatting({ about });
  await click("Context used: 85%");
  expect(page()).toMatch(/170K of 200K.*\$0\.42/);
  await click("Compact");
  expect(sent(host, "compact_chat")).toMatchObject([{ session: "cart" }]);
});

test("the to-do list shows what is under way, and unfolds", async () => {
  await chatting({
    about: {
      todos: [
        { text: "Read", status: "done" },
        { text: "Write", status: "doing" },
      ],
    },
  });
  await click(/To-dos 1\/2 Write/);
  expect(texts("[aria-label=To-dos] li")).toEqual(["Read", "Write"]);
});

test("a pending undo is given up only on purpose", async () => {
  const { host } = await chatting({ about: { undone_from: "1" } });
  await type("Onwards");
  await press("Enter");
  expect(prompts(host)).toEqual([]);
  await click("Send and give up redo");
  expect(prompts(host)).toMatchObject([{ drop_undo: true }]);
});

test.each([ask({ always: ["npm *"] }), ask({ id: "edit", kind: "edit" }), ask({ id: "plan", kind: "question" })])(
  "no key outside the card answers an ask of the kind $kind, and it takes no focus",
  async (waiting) => {
    const { host } = await chatting({ world: BY_CHORD });
    box().blur();
    host.setState({ asks: [waiting] });
    await settle();
    document.querySelector<HTMLElement>("[type=radio]")?.click();
    await settle();
    expect(button(/^(Allow|Send answers?|Answer)$/).disabled).toBe(false);
    expect(document.activeElement?.closest(".card")).toBeNull();
    for (const focus of [() => {}, () => box().focus()]) {
      focus();
      await settle();
      for (const key of ["Enter", "Backspace", "d", "A"]) {
        for (const shiftKey of [false, true]) await ctrl(key, { shiftKey });
      }
      await press("Enter");
    }
    expect(sent(host, "answer")).toEqual([]);

    await ctrl("j");
    await settle();
    await ctrl("Enter");
    expect(sent(host, "answer")).toMatchObject([{ ask: waiting.id }]);
    expect(document.activeElement).toBe(box());
  },
);

test("the draft and its caret outlast an ask and a change of tab", async () => {
  const { host } = await chatting();
  await type("Half a thought");
  box().setSelectionRange(5, 6);
  host.setState({ asks: [ask()] });
  await settle();
  await click("Allow");
  await openTab(host, "limits");
  await ctrl("1");
  await pass();
  expect(document.activeElement).toMatchObject({ value: "Half a thought", selectionStart: 5, selectionEnd: 6 });
});

test("a reason that was typed for an ask is kept when the ask is answered elsewhere", async () => {
  const { host } = await chatting({ world: { asks: [ask()] } });
  await ctrl("j");
  await ctrl("e");
  await type("Use pnpm");
  host.setState({ asks: [] });
  await settle();
  expect(document.querySelector("textarea[readonly]")).toMatchObject({ value: "Use pnpm" });
});
