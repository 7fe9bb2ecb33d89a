// For example /?view=review&scene=step

import type { Settlement } from "../ipc/wire";
import { cartInsight, toCome } from "./details";
import type { FakeHost } from "./host";
import { ask, minutesAgo, reach } from "./samples";
import type { Scene } from "./scenes";

const PATCH = `--- a/src/cart.ts
+++ b/src/cart.ts
@@ -18,2 +18,2 @@ hunk 1
   /** The sum to charge, in cents. */
-  total(): number {
+  total(discount?: Discount): number {
`;

const editAsk = (id: string, summary: string) => ask({ id, kind: "edit", summary, reach: reach({ divisible: true }) });
const cart = editAsk("edit", "src/cart.ts, src/discount.ts");
const ended = (summary: string, fate: Settlement["fate"]): Settlement => ({
  ask: summary,
  session: "cart",
  kind: "edit",
  summary,
  fate,
  at: minutesAgo(2),
});

function review(host: FakeHost) {
  host.replies.patch = () => ({ type: "text", text: PATCH });
  host.replies.insights = ({ id }) => ({ type: "insights", files: id === "edit" ? [cartInsight] : [] });
  host.replies.try = ({ ask, on }) => {
    const trial_until = on ? minutesAgo(-2) : null;
    host.setState({ asks: host.status.state?.asks.map((it) => (it.id === ask ? { ...it, trial_until } : it)) });
    return { type: "done" };
  };
  host.setState({
    asks: [
      cart,
      ask({
        summary: "npm test -- --run src/cart.test.ts",
        always: ["npm test *"],
        reach: reach({ rejects: ["script"], always_is_saved: true }),
      }),
      ask({ id: "script", summary: "cat <<'EOF' > seed.sql", reach: reach({ rejects: ["command"] }) }),
      ask({ id: "awkward", kind: "edit", summary: "auth.py and 9 more" }),
      editAsk("large", "src/sizes.ts"),
      editAsk("minified", "dist/app.js"),
    ],
    settled: [ended("src/tax.ts", "sent_back"), ended("README.md", "partly_applied"), ended("git push", "rejected")],
  });
}

function step(host: FakeHost) {
  review(host);
  host.replies.upcoming = () => ({ type: "upcoming", edits: toCome });
  const to_come = [
    { kind: "edit", target: "src/checkout.ts" },
    { kind: "edit", target: "CHANGELOG.md" },
    { kind: "command", target: "npm test" },
  ] as const;
  host.setState({ asks: [{ ...cart, reach: reach({ divisible: true, to_come: [...to_come] }) }] });
}

function broken(host: FakeHost) {
  review(host);
  const symbols = cartInsight.symbols.map((symbol) => ({ ...symbol, signature: null }));
  host.replies.insights = () => ({ type: "insights", files: [{ ...cartInsight, error_line: 18, symbols }] });
}

export const scenes: Record<string, Scene> = { review, step, broken };
