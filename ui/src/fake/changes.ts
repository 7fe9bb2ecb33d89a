// A day's recorded changes, with every cause and state, and what the main window's other views show.

import type { Change, Conflict, Detail, FileDiff } from "../ipc/wire";
import type { FakeHost } from "./host";
import { alert, change, changedFile, edit, file, gap, grant, minutesAgo, SHOP } from "./samples";
import type { Scene } from "./scenes";
import { watching } from "./watching";

const PRICES = `import { round } from "./money";

export const TAX_RATE = 0.08;

export function subtotal(items: Item[]): number {
  return items.reduce((sum, item) => sum + item.price, 0);
}

export function shipping(amount: number): number {
  return amount >= 5000 ? 0 : 495;
}

export function tax(amount: number): number {
  return round(amount * TAX_RATE);
}

export function total(items: Item[]): number {
  const goods = subtotal(items);
  return goods + tax(goods) + shipping(goods);
}
`;
const NEW_PRICES = PRICES.replace("item.price, 0", "item.price * item.quantity, 0")
  .replace("function total(items: Item[])", "function total(items: Item[], percent = 0)")
  .replace("= subtotal(items);", "= discounted(subtotal(items), percent);");
const DISCOUNT = "export const discounted = (cents: number, percent: number) => cents * (1 - percent / 100);\n";

export const TURNS = { discount: minutesAgo(6), shipping: minutesAgo(48), limits: minutesAgo(200) };
const earlier = { turn: TURNS.shipping, prompt: "Make shipping free from $50, and say so in the README" };
const other = { session: "limits", title: "Add rate limits to the login route", turn: TURNS.limits, prompt: "" };

/** Newest first. */
export function recorded(): Pick<FakeHost, "changes" | "details" | "gaps"> {
  const details: Record<string, Detail> = {};
  function made(id: string, minutes: number, diffs: FileDiff[], fields: Partial<Change> = {}): Change {
    const rolled_back = fields.state === "rolled_back";
    details[id] = edit(...diffs.map((diff) => ({ ...diff, hunks: diff.hunks.map((it) => ({ ...it, rolled_back })) })));
    const files = diffs.map(({ path, kind }) => changedFile("", { path, kind, state: fields.state ?? "applied" }));
    return change({ id, turn: TURNS.discount, at: minutesAgo(minutes), files, ...fields });
  }
  const opaque = { content: { type: "opaque", before_size: 0, after_size: 0 } } as const;
  const changes = [
    made("lock", 2, [file("package-lock.json", '{ "version": 1 }\n', '{ "version": 2 }\n')], { cause: "shell" }),
    made("discount", 3, [file("src/discount.ts", "", DISCOUNT)]),
    made("prices", 4, [file("src/prices.ts", PRICES, NEW_PRICES)]),
    made("readme", 44, [file("README.md", "Shipping is free.\n", "Free from $50.\n")], {
      ...earlier,
      cause: "overwrote_save",
    }),
    made("fees", 45, [file("src/fees.ts", "495\n", "0\n")], { ...earlier, state: "rolled_back" }),
    made("login", 190, [file("src/login.ts", "a\n", "b\n"), file("src/old.ts", "a\n", "")], {
      ...other,
      cause: "reviewed",
    }),
    made("dump", 195, [file("data/dump.sql", "a", "b", opaque)], {
      ...other,
      files: [changedFile("data/dump.sql", { recorded: false })],
    }),
  ];
  return { changes, details, gaps: [gap({ ...other, at: minutesAgo(192) })] };
}

export const conflicts: Conflict[] = [
  {
    path: `${SHOP}/src/prices.ts`,
    seal: "prices-1",
    regions: [
      {
        line: 6,
        now: "  return items.reduce((sum, item) => sum + item.price * (item.quantity ?? 1), 0);\n",
        written: "  return items.reduce((sum, item) => sum + item.price * item.quantity, 0);\n",
        restored: "  return items.reduce((sum, item) => sum + item.price, 0);\n",
      },
      {
        line: 17,
        now: "export function total(items: Item[], percent = 0): number {\n  const goods = net(items, percent);\n",
        written:
          "export function total(items: Item[], percent = 0): number {\n  const goods = discounted(subtotal(items), percent);\n",
        restored: "export function total(items: Item[]): number {\n  const goods = subtotal(items);\n",
      },
    ],
  },
  { path: `${SHOP}/src/discount.ts`, seal: "discount-1", regions: [] },
];

/** The newest is one change of 1,000 files. The rest come ten to a turn, and ten turns to a session. */
export function many(count: number): Pick<FakeHost, "changes" | "details"> {
  const now = Date.now();
  const names = Array.from({ length: 1000 }, (_, n) => `src/module-${n}.ts`);
  const changes = Array.from({ length: count }, (_, n) => {
    const [session, turn] = [Math.floor(n / 100), Math.floor(n / 10)];
    const files = (n === 0 ? names : names.slice(n % 1000, (n % 1000) + 1)).map((name) => changedFile(name));
    const origin = { session: `s${session}`, title: `Job ${session}`, turn: now - (turn + 1) * 600_000 };
    return change({ id: `c${n}`, ...origin, prompt: `Step ${turn}`, at: now - n * 60_000, files });
  });
  const diffs = names.map((name) => file(name, "let count = 1;\n", "let count = 2;\n"));
  const small = edit(...diffs.slice(0, 1));
  return { changes, details: { ...Object.fromEntries(changes.map(({ id }) => [id, small])), c0: edit(...diffs) } };
}

const ANSWER = `The total was wrong for two reasons.

1. \`subtotal\` ignored each item's quantity.
2. The discount came off after tax, so tax was charged on money that the customer never paid.

Both are fixed in src/prices.ts:

\`\`\`ts
const goods = discounted(subtotal(items), percent);
return goods + tax(goods) + shipping(goods);
\`\`\`

All 14 tests pass. Shipping is now judged on the discounted amount; tell me if it should use the full price.`;

export const scenes: Record<string, Scene> = {
  changes: recorded,
  conflicts: () => ({ ...recorded(), conflicts }),
  many: () => many(10_000),
  answer: () => ({ answers: { flaky: ANSWER } }),
  grants: () => ({
    grants: [
      grant(),
      grant({ id: "git", pattern: "git status *" }),
      grant({ id: "web", permission: "webfetch", pattern: "*" }),
    ],
  }),
  overwritten: (host) => {
    const overwritten = alert({
      id: "save",
      kind: "overwritten",
      reason: "README.md",
      change: "readme",
      turn: TURNS.shipping,
    });
    host.setState({
      ...watching,
      trusted: ["coupons"],
      alerts: [overwritten],
      recent: [overwritten, ...watching.recent],
    });
    return recorded();
  },
};
