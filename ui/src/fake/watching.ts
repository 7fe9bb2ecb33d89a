// Sample states with many sessions at work, their log and their overlay.

import type { ActivityKind, LogEntry, Progress, State, StepKind } from "../ipc/wire";
import { alert, ask, logEntry, minutesAgo, progress, project, session, SHOP, state, step } from "./samples";

const [API, COUPONS] = ["/code/api", "/code/shop-coupons"];
const OVERLOADED = "The provider is overloaded. Your request was not processed; try again in a few minutes.";

const used = (tokens: number, fields: Partial<Progress> = {}) =>
  progress({
    model: "anthropic/claude-sonnet-4-5",
    started: minutesAgo(tokens / 9000),
    usage: { tokens, cost_micros: tokens * 4 },
    ...fields,
  });
const doing = (kind: ActivityKind, target: string) => ({ activity: { kind, target } });
const inApi = { directory: API };

const testRun = ask({ summary: "npm test -- --run", subagent: "Check the totals", asked_at: minutesAgo(4) });
const looping = alert({
  id: "looping",
  kind: "looping",
  session: "node",
  title: "Upgrade Node",
  ...inApi,
  ...doing("command", "npm ci"),
});

export const watching = state({
  projects: [
    project({ ...inApi, name: "api", repository: API, branch: "main", muted: true }),
    project({ repository: SHOP, branch: "main", ask_first: true }),
    project({ directory: COUPONS, name: "shop-coupons", repository: SHOP, branch: "feature/coupons" }),
  ],
  sessions: [
    session({ state: "waiting", progress: used(84_000, { todo: { done: 2, total: 5, current: "Test totals" } }) }),
    session({ id: "totals", parent: "cart", title: "Check the totals", state: "waiting", progress: used(12_400) }),
    session({
      id: "rounding",
      parent: "totals",
      title: "Find the rounding rules",
      state: "working",
      progress: used(3100, { model: "openai/gpt-5-mini", ...doing("read", `${SHOP}/src/money.ts`) }),
    }),
    session({
      id: "coupons",
      directory: COUPONS,
      title: "Expire coupons at midnight",
      state: "working",
      progress: used(241_000, { todo: { done: 6, total: 7, current: null }, ...doing("command", "npm run build") }),
    }),
    session({
      id: "limits",
      ...inApi,
      title: "Add rate limits to the login route",
      state: "retrying",
      progress: used(56_000, { retry: { attempt: 3, reason: "Overloaded" } }),
    }),
    session({ id: "node", ...inApi, title: "Upgrade Node", state: "stalled", progress: used(1_320_000) }),
    session({ id: "logs", ...inApi, title: "Trim the logs", state: "failed", reason: OVERLOADED, source: "gone" }),
    session({ id: "flaky", title: "Fix the flaky test", state: "done", since: minutesAgo(14), progress: used(900) }),
  ],
  asks: [testRun],
  alerts: [looping, alert({ session: "flaky" }), alert({ id: "failed", kind: "failed", session: "logs" })],
  recent: [
    alert({ id: "ask", kind: "reminder", title: "Apply discounts at checkout", ask: testRun }),
    looping,
    alert({ session: "flaky", title: "Fix the flaky test", lasted: 252_000, files: 3, reason: "It raced the index." }),
    alert({ id: "failed", kind: "failed", session: "logs", title: "Trim the logs", reason: OVERLOADED, ...inApi }),
  ],
  target: { type: "session", id: "limits" },
});

export const crowd: State = {
  ...watching,
  sessions: [0, 1, 2, 3, 4, 5, 6].flatMap((copy) => {
    const own = (id: string) => (copy > 0 ? `${id}-${copy}` : id);
    return watching.sessions.map((it) => ({ ...it, id: own(it.id), parent: it.parent && own(it.parent) }));
  }),
};

function overlay(failure: string | null, ...last: StepKind[]): State {
  const steps: StepKind[] = [
    { type: "started" },
    { type: "tool", permission: "read", ...doing("read", `${SHOP}/src/cart.ts`) },
    { type: "edited", path: `${SHOP}/src/cart.ts` },
    { type: "tool", permission: "bash", ...doing("command", "npm test") },
    ...last,
  ];
  const about = { session: "cart", directory: SHOP, title: "Apply discounts at checkout" };
  return { ...watching, overlay: { corner: "bottom-right", ...about, steps: steps.map(step), failure } };
}

export const overlays = {
  running: overlay(null),
  asking: overlay(null, { type: "asked", kind: "command", summary: "git push" }),
  finished: overlay(null, { type: "finished" }),
  failed: overlay("failed", { type: "failed", reason: OVERLOADED }),
};

const TURN: Partial<LogEntry>[] = [
  { tag: "BOOT", text: "creating instance" },
  { tag: "CFG", text: "loading  opencode.json" },
  { tag: "SESS", text: "created  brave-otter title=Apply discounts at checkout", session: "cart" },
  { tag: "LOOP", text: "loop  step=1", session: "cart" },
  { tag: "LLM", text: "stream provider=anthropic model=claude-sonnet-4-5 agent=build", session: "cart" },
  { tag: "FILE", text: "touching  src/cart.ts" },
  { tag: "PERM", text: "asking  perm=bash patterns=npm test -- --run", session: "cart" },
  { tag: "EVT", text: "duplicate skill name", level: "warning", directory: null },
  { tag: "WATCH", text: "watcher backend  inotify", ...inApi },
  { tag: "ERR", text: `stream error  ${OVERLOADED}`, level: "error", session: "limits", ...inApi },
  { tag: "SYNC", text: "tracking  4f1c09b27d3e", directory: COUPONS },
  { tag: "LOOP", text: "exit", session: "cart" },
];

export const log = [5, 4, 3, 2, 1].flatMap((turn) =>
  TURN.map((fields, n) => {
    const at = minutesAgo(turn) + n * 3000;
    return logEntry({ at, raw: `timestamp=${new Date(at).toISOString()} message="${fields.text}"`, ...fields });
  }),
);
