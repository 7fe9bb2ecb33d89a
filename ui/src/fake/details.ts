import type { Detail, FileInsight, UpcomingEdit } from "../ipc/wire";
import { edit, file, question, SHOP } from "./samples";

const CART = `import { round } from "./money";

export interface Item {
  name: string;
  price: number;
  quantity: number;
}

export class Cart {
  private items: Item[] = [];

  add(item: Item): void {
    this.items.push(item);
  }

  /** The sum to charge, in cents. */
  total(): number {
    const sum = this.items.reduce((sum, item) => sum + item.price, 0);
    return round(sum);
  }

  clear(): void {
    this.items = [];
  }

  get size(): number {
    return this.items.length;
  }
}
`;
const NEW_CART = CART.replace("\n\n", '\nimport { applyDiscount, type Discount } from "./discount";\n\n')
  .replace("total()", "total(discount?: Discount)")
  .replace("item.price, 0", "item.price * item.quantity, 0")
  .replace("round(sum)", "round(discount ? applyDiscount(sum, discount) : sum)");
const DISCOUNT = `export type Discount = { percent: number };

export function applyDiscount(cents: number, { percent }: Discount) {
  return cents * (1 - percent / 100);
}
`;
const longFile = (every: number) =>
  Array.from({ length: 20_000 }, (_, n) => `export const v${n} = scale(${n % every ? n : -n}, "px");\n`).join("");

const minified = (middle: string) => `${"f(a,b);".repeat(5_000)}${middle}${"g(c);".repeat(5_000)}\n`;
const GUIDE = "# Guide\n\nInstall it.\nRun it.\nRead the log.\nFile a bug.\nWait.\nUpdate.\n";

export const toCome: UpcomingEdit[] = [
  { seal: "checkout", ...edit(file("src/checkout.ts", "charge(cart.total());\n", "charge(cart.total(coupon));\n")) },
  { seal: "changelog", ...edit(file("CHANGELOG.md", "# Changes\n", "# Changes\n\n- Coupons work at checkout.\n")) },
];

export const cartInsight: FileInsight = {
  path: `${SHOP}/src/cart.ts`,
  hunks: [{ hunk: 2, name: "Cart.total" }],
  error_line: null,
  symbols: [
    {
      name: "Cart.total",
      signature: "total(discount?: Discount): number",
      callers: [
        { path: `${SHOP}/src/checkout.ts`, line: 14, name: "checkOut", resolved: false },
        { path: `${SHOP}/src/summary.ts`, line: 31, name: "Summary.render", resolved: false },
      ],
      count: 2,
    },
  ],
  needs_index: false,
};

export const details: Record<string, Detail> = {
  edit: edit(file("src/cart.ts", CART, NEW_CART), file("src/discount.ts", "", DISCOUNT)),
  awkward: edit(
    file("auth.py", 'if role == "user":\r\n    deny()\r\n', 'if role == "user\u202e \u2066":\r\n    deny()\r\n'),
    file("notes.txt", "one\ntwo\n", "\ufeffone\r\ntwo"),
    file("mixed.txt", "one\ntwo\n", "one\r\ntwo\n", { warnings: ["line_endings"] }),
    file("old/name.md", GUIDE, ""),
    file("new/name.md", "", GUIDE.replace("Guide", "使用指南"), { moved_from: `${SHOP}/old/name.md` }),
    file(".env", "KEY=live\n", "KEY=test\n", { warnings: ["secrets", "overwrites"] }),
    file("stale.sh", "echo stale\n", ""),
    file("logo.png", "a", "a", { content: { type: "opaque", before_size: 20_480, after_size: 18_211 } }),
    file("main.rs", "a", "b", {
      content: { type: "inexact", patch: "@@ -4 +4 @@\n-let n = 1;\n+let n = 2;\n" },
      hunks: [],
    }),
    file("latin.c", "// caf�\n1\n", "// caf�\n2\n", {
      content: { type: "text", before: "// caf�\n1\n", after: "// caf�\n2\n", lossy: true },
      warnings: ["corrupts"],
    }),
  ),
  large: edit(file("src/sizes.ts", longFile(20_000), longFile(100))),
  minified: edit(file("dist/app.js", minified("safe();"), minified("risky();"))),
  command: { type: "command", command: "npm test -- --run src/cart.test.ts", directory: null },
  script: {
    type: "command",
    command: `cat <<'EOF' > seed.sql\u200b\n${"INSERT INTO items VALUES ('tea', 450);\n".repeat(80)}EOF`,
    directory: `${SHOP}/db`,
  },
  other: { type: "other", permission: "external_directory", patterns: ["/etc/nginx/*"] },
  question: {
    type: "question",
    questions: [
      question({
        header: "Stacking",
        text: "Should discounts stack?",
        options: [
          { label: "Best one only", description: "The customer gets the largest discount that applies." },
          { label: "Stack them", description: "Each applies to what the one before has left." },
        ],
        custom: true,
      }),
      question({
        header: "Scope",
        text: "What may be discounted?",
        options: [
          { label: "Goods", description: "" },
          { label: "Shipping", description: "Express delivery too." },
          { label: "Gift cards", description: "" },
        ],
        multiple: true,
        custom: true,
      }),
    ],
  },
  plan: {
    type: "question",
    questions: [
      question({
        header: "Build agent",
        plan: "# Discounts\n\n1. Add `applyDiscount` to the cart.\n2. Round **once**, at the end.\n3. Test a tie.",
        text: "The plan is complete. Switch to the build agent and start on it?",
        options: [
          { label: "Yes", description: "Start on the plan." },
          { label: "No", description: "Keep refining the plan." },
        ],
      }),
    ],
  },
};
