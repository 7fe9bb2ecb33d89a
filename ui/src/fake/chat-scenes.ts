// Open as /?view=chat&session=cart&scene=chat.

import { asked, call, conversation, FakeChat, said, serveChats, tokens, words } from "./chats";
import type { FakeHost } from "./host";
import { onDevbox, REMOTE } from "./machines";
import { ask, change, SHOP } from "./samples";
import type { Scene } from "./scenes";

const ANSWER = `The cart now takes a **percentage discount**, rounded once at the end:

\`\`\`ts
export function applyDiscount(cents: number, { percent }: Discount) {
  return Math.round(cents * (1 - percent / 100)); // never a fraction of a cent
}
\`\`\`

- \`Cart.total()\` applies it after adding up the items.
- Ties round up, as [the reference](https://example.com/round) describes.

| Cart | Discount | Total |
|---|---|--:|
| 19.99 | 10% | 17.99 |
| 5.00 | 33% | 3.35 |`;

const used = tokens({ input: 4200, output: 900, reasoning: 310, cache_read: 61_000 });

function chats(): FakeChat[] {
  const todos = [
    { text: "Find where the total is added up", status: "done" },
    { text: "Apply the discount", status: "doing" },
    { text: "Update the docs", status: "pending" },
  ] as const;
  const about = conversation({ context: used, usage: { tokens: 184_000, cost_micros: 420_000 }, todos: [...todos] });
  return [
    new FakeChat(about, [
      asked("1", "Let the cart take a percentage discount"),
      said("2", [
        words("The total is probably added up in one place. Rounding each item would lose cents.", "reasoning"),
        call("read", `${SHOP}/src/cart.ts`, { output: "export class Cart {}" }),
        call("subagent", "Survey the pricing rules", { subagent: "survey" }),
        call("command", "npm install big.js", { status: "rejected", output: "No new dependencies, please." }),
        call("edit", `${SHOP}/src/cart.ts`, { change: "edit" }),
        call("command", "npm test", { output: "✓ cart.test.ts (3 tests)\n\nTests  3 passed", exit_code: 0 }),
      ]),
      said("3", [words(ANSWER)], { tokens: used, cost_micros: 31_000 }),
    ]),
    new FakeChat(conversation({ id: "survey", parent: "cart", title: "Survey the pricing rules" }), [
      asked("1", "List every rule that changes a price."),
      said("2", [call("search", "price", { output: "src/cart.ts:8" }), words("Only the cart changes prices.")]),
    ]),
    new FakeChat(conversation({ id: "limits", directory: "/code/api", title: "Add rate limits to the login route" })),
    new FakeChat(conversation({ id: "flaky", title: "Fix the flaky search test", favourite: true })),
  ];
}

function scene(host: FakeHost, all = chats()) {
  host.changes = [change({ id: "edit" })];
  host.setState({ asks: [] });
  serveChats(host, all);
}

function asking(fields: Parameters<typeof ask>[0]): Scene {
  return (host) => {
    scene(host);
    host.setState({ asks: [ask(fields)] });
  };
}

export const scenes: Record<string, Scene> = {
  chat: (host) => scene(host),
  "chat-command": asking({ id: "script", always: ["cat *"] }),
  "chat-edit": asking({ id: "edit", kind: "edit" }),
  "chat-question": asking({ id: "question", kind: "question" }),
  "chat-plan": asking({ id: "plan", kind: "question" }),
  "chat-remote"(host) {
    const there = conversation({ id: "devbox:cart", directory: REMOTE, title: "Take a discount code" });
    scene(host, [
      ...chats(),
      new FakeChat(there, [asked("1", "Let the cart take a code"), said("2", [words(ANSWER)])]),
    ]);
    host.setState({ ...onDevbox("connected"), asks: [] });
    setTimeout(() => host.setState({ ...onDevbox("disconnected"), asks: [] }), 300);
  },
  "chat-long"(host) {
    const turn = (number: number) => [asked(`a${number}`, `Prompt ${number}`), said(`b${number}`, [words(ANSWER)])];
    const chat = new FakeChat(conversation(), Array.from({ length: 1000 }, (_, number) => turn(number)).flat());
    scene(host, [chat]);
    const pieces = `${ANSWER}\n\n`.repeat(100).match(/[^]{1,6}/g) ?? [];
    const stream = () =>
      chat.tell(
        ...pieces.splice(0, 5).map((text) => ({ type: "append", message: "b999", part: "text", text }) as const),
      );
    setTimeout(() => setInterval(stream, 10), 2000);
  },
};
