import { expect, test } from "vitest";
import { asked, conversation, FakeChat, said, tokens, words } from "../src/fake/chats";
import { onDevbox, REMOTE } from "../src/fake/machines";
import { ask, preferences, session } from "../src/fake/samples";
import { chatting, openTab, settle } from "./chatting";
import { box, chips, ctrl, FAILURE, later, paste, PICTURE, prompts, rows } from "./prompting";
import { button, click, page, pass, press, sent, texts, type } from "./window";

const WORKING = { sessions: [session({ state: "working" })] };
const BY_CHORD = { preferences: preferences({ send_key: "ctrl-enter" }) };

test.each([
  { world: {}, sends: {}, other: { shiftKey: true } },
  { world: BY_CHORD, sends: { ctrlKey: true }, other: {} },
])("the send key is a setting, and never ends a composition and sends too (R34)", async ({ world, sends, other }) => {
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

test.each(["Allow", "Always"])("a double click on a completion does not go on to %s beneath it", async (name) => {
  const { host } = await chatting({ world: { ...WORKING, asks: [ask({ always: ["npm *"] })] } });
  const hit = (target: Element | null, detail: number) => {
    target?.dispatchEvent(new MouseEvent("click", { bubbles: true, detail }));
    return pass();
  };
  await settle();
  await type("@");
  await hit(document.querySelector("[role=option]"), 1);
  await hit(button(name), 2);
  expect([box().value, sent(host, "answer")]).toEqual(["@explore ", []]);
  await hit(button(name), 1);
  expect(sent(host, "answer")).toHaveLength(1);
});

test("a session that names no model offers the depths of the one that answered last", async () => {
  const { host } = await chatting({
    about: { agent: null, model: null },
    messages: [said("1", [], { agent: "plan", model: "acme/deep-5" })],
    fields: { replies: { outlook: () => Promise.reject(FAILURE) } },
  });
  expect(texts(".pickers button")).toEqual(["plan", "deep-5", "Depth"]);
  expect(texts(".pickers button[aria-haspopup=listbox]:has(.chevron)")).toHaveLength(3);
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

test("images, PDFs and text files are attached by paste or drop, and other files are refused by name", async () => {
  const { host } = await chatting();
  await paste(new File([new Uint8Array([1, 2, 3])], "a.png", { type: "image/png" }));
  for (const [name, base64] of [
    ["prices.txt", btoa("Tea costs nine.")],
    ["B.JPG", "BAUG"],
    ["menu.pdf", "JVBE"],
    ["program.bin", "AP8="],
    ["docs", null],
  ] as const) {
    host.drop([{ name, base64 }]);
    await settle();
  }
  expect(chips()).toEqual(["File", "File", "File", "File"]);
  expect(texts(".chip code")).toEqual(["a.png", "prices.txt", "B.JPG", "menu.pdf"]);
  expect(page()).toMatch(/docs is a folder.*program.bin cannot be attached/);
  await press("Enter");
  const images = [
    { mime: "image/png", base64: "AQID" },
    { mime: "image/jpeg", base64: "BAUG", name: "B.JPG" },
    { mime: "application/pdf", base64: "JVBE", name: "menu.pdf" },
  ];
  expect(prompts(host)).toMatchObject([{ images, pastes: ["File: prices.txt\nTea costs nine."] }]);
});

test.each(["o", ",", "w"])("after Ctrl+%s, files that are dropped bring the box back", async (key) => {
  const { host } = await chatting();
  await ctrl(key);
  for (const name of ["a.txt", "b.txt"]) host.drop([{ name, base64: btoa("Tea") }]);
  await settle();
  expect(texts(".chip code")).toEqual(["a.txt", "b.txt"]);
});

test("a slow errand swallows neither Stop nor another errand, and a double click forks once", async () => {
  const { host } = await chatting({
    world: WORKING,
    about: { queued: [{ id: "q", text: "Later", after_turn: true }] },
  });
  host.replies.unqueue = host.replies.fork_chat = () => new Promise(() => {});
  for (const name of ["Take back", "Take back", "Fork the conversation", "Fork the conversation", "Favourite"]) {
    await click(name);
  }
  await ctrl(".");
  const counts = (["unqueue", "fork_chat", "favourite_chat", "abort"] as const).map((type) => sent(host, type).length);
  expect(counts).toEqual([1, 1, 1, 1]);
});

test("a command is tried again under its id, until the user has been told that it may yet run", async () => {
  const { host } = await chatting();
  await type("!make deploy");
  for (const code of ["failed", "settled", "failed"] as const) {
    host.refuse("run_shell", { ...FAILURE, code });
    await press("Enter");
  }
  const [first, second, third] = sent(host, "run_shell").map(({ id }) => id);
  expect([second === first, third === first, box().value]).toEqual([true, false, "!make deploy"]);
});

test("a new chat offers the depths of the model that opencode would take", async () => {
  const { host } = await chatting({ opened: null, fields: { replies: { outlook: () => Promise.reject(FAILURE) } } });
  await ctrl("L", { shiftKey: true });
  await type("high");
  await press("Enter");
  await type("Think");
  await press("Enter");
  expect(prompts(host)).toMatchObject([{ model: { model: "deep-5", variant: "high" } }]);
});

test("the card for a plan shows the plan", async () => {
  await chatting({ world: { asks: [ask({ id: "plan", kind: "question" })] } });
  await settle();
  expect(texts(".card .plan li")).toContain("Round once, at the end.");
});

test("another machine's chat names it, and keeps its draft while the link is down", async () => {
  const there = new FakeChat(conversation({ id: "devbox:cart", directory: REMOTE }));
  const { host } = await chatting({ others: [there], opened: "devbox:cart", world: onDevbox("connected") });
  await type("Go on");
  host.setState(onDevbox("disconnected"));
  await settle();
  await press("Enter");
  expect([texts("[role=tab] .tag"), prompts(host), box().value]).toEqual([["devbox"], [], "Go on"]);
  expect(texts(".above [role=alert]").join()).toContain("devbox");
  await ctrl("o");
  await settle();
  expect(page()).toContain("The conversations on devbox are left out");
  there.add(said("9", [words("Done meanwhile")]));
  host.setState(onDevbox("connected"));
  await settle();
  expect([sent(host, "list_chats").length, page().includes("devbox:shop")]).toEqual([2, true]);
  await press("Escape");
  await settle();
  await press("Enter");
  expect([prompts(host), page().includes("Done meanwhile")]).toMatchObject([[{ text: "Go on" }], true]);
  await ctrl(",");
  await settle();
  expect([sent(host, "extensions")[0]?.directory, page().includes("devbox is set up from there")]).toEqual([
    null,
    true,
  ]);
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

test("the draft and its caret outlast an ask and a change of tab (R36)", async () => {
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
