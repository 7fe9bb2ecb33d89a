import { describe, expect, test } from "vitest";
import { ask, reach, session, SHOP } from "../src/fake/samples";
import { API, box, CART, ctrl, FAILURE, header, later, LIMITS, prompts, reopen, rows, show, text } from "./prompting";
import { button, click, hasButton, key, page, pass, press, sent, type } from "./window";

const SENT = { type: "sent", session: "cart" } as const;
const never = () => new Promise<never>(() => {});

async function pick(words: string) {
  await type(words);
  await press("Enter");
}

describe("sending", () => {
  test("Enter sends the text and the selection, and the window closes once the key is up", async () => {
    const host = await show({ selected: text("let a;\r\n") });
    await type("Explain");
    await key("keydown", "Enter");
    await key("keydown", "Enter", { repeat: true });
    const quote = { text: "let a;\r\n", origin: null };
    const kept = { agent: null, model: null, delivery: { type: "steer" }, drop_undo: false };
    expect(prompts(host)).toMatchObject([{ target: CART, text: "Explain", quote, images: [], pastes: [], ...kept }]);
    expect(host.calls.close).toBe(0);
    await key("keyup", "Enter");
    expect([host.calls.close, box().value]).toEqual([1, ""]);
  });

  test("the box has the cursor and sends while nothing else has answered", async () => {
    const host = await show({ replies: { outlook: never, phrases: never }, clipboard: never });
    expect([document.activeElement, host.calls.ready]).toEqual([box(), 1]);
    await pick("Go");
    expect(prompts(host)).toHaveLength(1);
  });

  test("a page that is only being warmed reads and asks for nothing", async () => {
    const opening = { view: { type: "prompt" }, target: CART, warming: true } as const;
    const host = await show({ opening, selected: text("secret") });
    expect(host.requests).toEqual([]);
    expect(page()).not.toContain("secret");
  });

  test("a key that was down before the window opened types nothing", async () => {
    await show();
    expect(await key("keydown", " ", { code: "Space", repeat: true })).toBe(false);
    await key("keydown", " ", { code: "Space" });
    expect(await key("keydown", " ", { code: "Space", repeat: true })).toBe(true);
  });

  test.each([{ shiftKey: true }, { isComposing: true }, { keyCode: 229 }])(
    "Enter with %o is the box's",
    async (init) => {
      const host = await show();
      await type("日本");
      expect([await press("Enter", init), prompts(host)]).toEqual([true, []]);
    },
  );

  test("a selection with no words is not sent", async () => {
    const host = await show({ selected: text("let a;") });
    await pick(" ");
    expect(prompts(host)).toEqual([]);
  });

  test("a slow send shows at once, goes once, and nothing can move its target (R24)", async () => {
    const host = await show({ replies: { prompt: () => later(1000, SENT) } });
    await pick("Go");
    expect(page()).toContain("Sending…");
    await press("Enter");
    await ctrl("n");
    await ctrl("t");
    host.setState({ target: { type: "session", id: "limits" } });
    expect([header(), rows(), host.calls.close]).toEqual(["shop Apply discounts at checkout Idle", [], 0]);
    await pass(1000);
    expect([host.calls.close, prompts(host)]).toMatchObject([1, [{ target: CART }]]);
  });

  test("a window reopened during a send stays open, and then shows the new target", async () => {
    const host = await show({ replies: { prompt: () => later(1000, SENT) } });
    await pick("Go");
    await reopen(host, { type: "session", id: "limits" });
    expect(header()).toContain("shop");
    await pass(1000);
    expect([header(), box().value, host.calls.close]).toEqual(["api Add rate limits Idle", "", 0]);
  });

  test("a failure keeps everything and says why, and only an unchanged retry has the same id", async () => {
    const host = await show({ selected: text("let a;") });
    host.refuse("prompt", FAILURE);
    await pick("Go");
    expect(page()).toContain("opencode has exited. Start it again.");
    expect([box().value, host.calls.close]).toEqual(["Go", 0]);
    await type("Go!");
    await pick("Go");
    await pick("Go on");
    await ctrl("d");
    await press("Enter");
    const [first, retry, ...changed] = prompts(host);
    expect(retry).toEqual(first);
    expect(new Set([first, ...changed].map((prompt) => prompt?.id)).size).toBe(3);
  });

  test("the same words sent again after a success are a new prompt", async () => {
    const host = await show();
    await pick("Go");
    await reopen(host);
    await pick("Go");
    expect(new Set(prompts(host).map(({ id }) => id)).size).toBe(2);
  });
});

describe("the target", () => {
  test("does not follow the active session while the window is open", async () => {
    const host = await show();
    host.setState({ target: { type: "session", id: "limits" } });
    await pick("Go");
    expect(prompts(host)).toMatchObject([{ target: CART }]);
  });

  test("is announced when it is not on screen, beside a new session", async () => {
    const host = await show({ outlook: { on_screen: false } });
    expect(page()).toContain("not on screen");
    await click("New session");
    expect(header()).toBe("shop New session");
    await pick("Go");
    expect(prompts(host)).toMatchObject([{ target: { type: "new_session", directory: SHOP } }]);
  });

  test.each([
    ["rt lmts", { type: "session", id: "limits" }],
    ["api quick", { type: "quick_session", directory: API }],
    ["shop worktree", { type: "new_worktree", directory: SHOP }],
    ["/code/other", { type: "new_session", directory: "/code/other" }],
  ])("is found by typing %j", async (words, target) => {
    const host = await show();
    await type("Go");
    await ctrl("t");
    await pick(words);
    expect([document.activeElement, prompts(host)]).toEqual([box(), []]);
    await press("Enter");
    expect(prompts(host)).toMatchObject([{ target, text: "Go" }]);
  });

  test("is picked with the arrows; the picker keeps its keys, and Esc leaves only the picker", async () => {
    const host = await show();
    await type("Go");
    await ctrl("t");
    await ctrl("Enter");
    await press("ArrowDown");
    await press("Enter", { isComposing: true });
    await press("Escape");
    expect([header(), host.calls.close, prompts(host)]).toEqual([expect.stringContaining("shop"), 0, []]);
    await ctrl("t");
    await press("ArrowDown");
    await press("Enter");
    expect(header()).toContain(LIMITS.title);
  });

  test("is never guessed: with none, Enter opens the picker", async () => {
    const host = await show({ target: null });
    expect(page()).toContain("No session is active");
    await pick("Go");
    expect([prompts(host), rows().includes("Quick session")]).toEqual([[], true]);
  });

  test("is the daemon's proposal when nothing runs, and the window says that opencode will start", async () => {
    const target = { type: "quick_session", directory: SHOP } as const;
    const replies = { resolve: () => ({ type: "target", target }) as const };
    const host = await show({ target: null, replies, outlook: { starts_opencode: true } });
    expect([header(), sent(host, "catalogue")]).toEqual(["shop Quick session", []]);
    expect(page()).toContain("sending starts one");
  });

  test("that only the log knows of leads to the bridge", async () => {
    const host = await show({ target: null, world: { sessions: [session({ source: "log" })], bridge: "absent" } });
    await click(/^Open Set/);
    expect(host.shown).toEqual([{ type: "settings" }]);
  });

  test("in the selection's own project is suggested, and taken only on request", async () => {
    const elsewhere = { target: { type: "session", id: "limits" } as const, title: "", directory: API, at: 0 };
    const origin = { path: `${API}/src/limit.ts`, lines: [3, 5] as [number, number] };
    const host = await show({
      selected: text("limit()"),
      replies: {
        locate: ({ directory }) =>
          directory === API
            ? { type: "located", origin, elsewhere: null }
            : { type: "located", origin: null, elsewhere },
      },
    });
    expect([header(), page()]).toEqual([expect.stringContaining("shop"), expect.stringContaining("is from api")]);
    await ctrl("j");
    expect(page()).toContain("src/limit.ts:3-5");
    await pick("Go");
    expect(prompts(host)).toMatchObject([{ target: elsewhere.target, quote: { origin } }]);
  });
});

describe("what sending will do", () => {
  test("a busy session is steered, or queued for", async () => {
    const host = await show({ world: { sessions: [session({ state: "working" })] } });
    expect([page().includes("after its current step"), hasButton("Steer")]).toEqual([true, true]);
    await type("Go");
    await ctrl("Enter");
    expect(prompts(host)).toMatchObject([{ delivery: { type: "queue" } }]);
  });

  test("an ask that arrives in mid-sentence leaves the draft and caret, and can be rejected with it", async () => {
    const host = await show();
    await type("Use pnpm");
    box().setSelectionRange(3, 3);
    host.setState({ sessions: [session({ state: "waiting" })], asks: [ask({ reach: reach({ rejects: ["edit"] }) })] });
    await pass();
    expect(page()).toMatch(/waiting on an ask.*npm test.*1 other ask/);
    expect([document.activeElement, box().value, box().selectionStart]).toEqual([box(), "Use pnpm", 3]);
    await press("Enter", { altKey: true });
    expect(prompts(host)).toMatchObject([{ text: "Use pnpm", delivery: { type: "reject", ask: "command" } }]);
    expect(sent(host, "answer")).toEqual([]);
  });

  test("a pending undo takes a key of its own", async () => {
    const host = await show({ outlook: { undo_pending: true } });
    await pick("Go");
    await ctrl("Enter");
    expect([prompts(host), page().includes("makes it permanent")]).toEqual([[], true]);
    await ctrl("Enter", { shiftKey: true });
    expect(prompts(host)).toMatchObject([{ drop_undo: true }]);
  });

  test("of two opencodes one is chosen before anything is sent", async () => {
    const outlook = {
      choose_from: ["1.19.5", "2.2.5"].map((version) => ({ path: `/${version}/opencode`, version, untested: null })),
    };
    const host = await show({ outlook });
    await pick("Go");
    expect(rows()).toEqual(["opencode 1.19.5", "opencode 2.2.5"]);
    outlook.choose_from = [];
    await pick("2.2");
    expect([sent(host, "choose_opencode"), prompts(host)]).toMatchObject([[{ path: "/2.2.5/opencode" }], []]);
    await press("Enter");
    expect(prompts(host)).toHaveLength(1);
  });

  test("standing instructions are shown", async () => {
    await show({ outlook: { instructions: "Run the tests." } });
    expect(page()).toContain("Standing instructions Run the tests.");
  });
});

describe("commands", () => {
  test("agent, model and variant go with the prompt, and not to another session", async () => {
    const host = await show();
    host.refuse("prompt", FAILURE);
    await ctrl("g");
    await pick("plan");
    await ctrl("l");
    await pick("deep");
    expect(document.activeElement).toBe(box());
    await ctrl("L", { shiftKey: true });
    await pick("high");
    expect([hasButton("plan"), hasButton("deep-5:high")]).toEqual([true, true]);
    await pick("Go");
    await ctrl("n");
    await press("Enter");
    const model = { provider: "acme", model: "deep-5", variant: "high" };
    expect(prompts(host)).toMatchObject([
      { agent: "plan", model },
      { agent: null, model: null },
    ]);
  });

  test("a draft with a chosen agent keeps its target when another session becomes the active one", async () => {
    const host = await show();
    await type("Go");
    await ctrl("g");
    await pick("plan");
    await reopen(host, LIMITS);
    await press("Enter");
    expect(prompts(host)).toMatchObject([{ target: CART, agent: "plan" }]);
  });

  test("abort, refresh and the resume command", async () => {
    const host = await show({ world: { sessions: [session({ state: "working" })] } });
    await ctrl(".");
    await ctrl("C", { shiftKey: true });
    expect([sent(host, "abort"), host.copied]).toMatchObject([[{ session: "cart" }], ["opencode --session cart"]]);
    expect(page()).toContain("Copied");
    await ctrl("R", { shiftKey: true });
    expect([sent(host, "refresh"), header()]).toMatchObject([[{ directory: SHOP }], "shop Quick session"]);
  });

  test("a copy that failed is not claimed", async () => {
    await show({ copy: () => Promise.reject({ ...FAILURE, message: "No clipboard." }) });
    await ctrl("C", { shiftKey: true });
    expect([page().includes("No clipboard."), page().includes("Copied")]).toEqual([true, false]);
  });

  test("Ctrl+K lists what applies and runs it, and a send from there waits for the key too", async () => {
    const host = await show();
    await type("Go");
    await ctrl("k");
    expect(rows()).toContain("Copy the command that resumes this session");
    expect(rows()).not.toContain("Stop this session's turn");
    await type("send");
    await key("keydown", "Enter");
    expect([prompts(host).length, host.calls.close]).toEqual([1, 0]);
    await key("keyup", "Enter");
    expect([host.calls.close, button("Send").disabled]).toEqual([1, true]);
  });
});
