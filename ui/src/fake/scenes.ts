// Sample states for a plain browser: `npm run dev`, then for example /?view=review&ask=edit&scene=busy,
// or /?scene=running#overlay. Any of them takes &language=zh-CN, &theme=dark and &text_size=18.

import type { Status } from "../ipc/host";
import type { State, View } from "../ipc/wire";
import { details } from "./details";
import { FakeHost } from "./host";
import { alert, ask, minutesAgo, project, session, setupStatus, state } from "./samples";
import { storeSetting } from "./settings";
import { crowd, log, overlays, watching } from "./watching";

const [API, DOCS] = ["/code/api", "/code/docs"];
const inApi = { session: "limits", directory: API };
const logged = ask({ id: "logged", session: null, directory: null, unconfirmed: true, summary: "bash: git push" });

const busy = state({
  projects: [project({ directory: API, name: "api" }), project({ ask_first: true })],
  sessions: [
    session({ state: "waiting" }),
    session({ id: "limits", directory: API, title: "Add rate limits to the login route", state: "working" }),
    session({ id: "node", directory: API, title: "Upgrade Node", state: "failed", reason: "Rate limit exceeded." }),
    session({ id: "flaky", title: "Fix the flaky search test", state: "done", since: minutesAgo(14) }),
    session({ id: "blank", title: "", since: minutesAgo(200) }),
  ],
  asks: [
    ask({ id: "edit", kind: "edit", summary: "src/cart.ts, src/discount.ts" }),
    ask({ summary: "npm test -- --run src/cart.test.ts", always: ["npm test *"] }),
  ],
  alerts: [alert({ id: "failed", kind: "failed", session: "node" }), alert({ session: "flaky" })],
  target: { type: "session", id: "limits" },
});

const states: Record<string, State | null> = {
  busy,
  watching,
  crowd,
  paused: { ...watching, paused_until: minutesAgo(-45) },
  ...overlays,
  asks: {
    ...busy,
    asks: [
      ...busy.asks,
      ask({ id: "awkward", kind: "edit", summary: "auth.py and 7 more" }),
      ask({ id: "large", kind: "edit", summary: "src/sizes.ts" }),
      ask({ id: "script", summary: "cat <<'EOF' > seed.sql" }),
      ask({ id: "other", kind: "other", summary: "/etc/nginx/*", ...inApi }),
      ask({
        id: "question",
        kind: "question",
        summary: "Should discounts stack?",
        subagent: "Survey the pricing rules",
        ...inApi,
      }),
      ask({ id: "plan", kind: "question", summary: "The plan is complete.", ...inApi }),
      logged,
    ],
    alerts: [alert({ kind: "ask", session: null, ask: logged })],
  },
  bridgeless: state({
    bridge: "absent",
    projects: [project({ directory: DOCS, name: "docs", source: "log" })],
    sessions: [session({ directory: DOCS, title: "Rewrite the guide", source: "log", state: "working" })],
    asks: [logged],
    problems: [{ code: "failed", message: "settings.toml has a mistake on line 4.", hint: "Defaults are in use." }],
  }),
  restart: state({ bridge: "installed", projects: [project({ source: "service" })] }),
  fresh: state({ bridge: "absent" }),
  loading: null,
  disconnected: null,
};

const desktop: Status["desktop"] = [
  { id: "notifications", verdict: "ok", message: "Notifications work.", hint: null },
  { id: "tray", verdict: "warning", message: "This desktop has no tray.", hint: "Add the AppIndicator extension." },
];

/** Changes the host, or gives fields for it. It starts as in the scene "busy", on the view that the address names. */
export type Scene = ((host: FakeHost) => Partial<FakeHost>) | ((host: FakeHost) => void);

const modules = import.meta.glob<{ scenes?: Record<string, Scene> }>(
  "./{changes,chat,machines,manage,review,prompt,settings}*.ts",
  {
    eager: true,
  },
);
const scenes = new Map(Object.values(modules).flatMap(({ scenes }) => Object.entries(scenes ?? {})));

export function hostFor(search: string): FakeHost {
  const query = new URLSearchParams(search);
  const scene = query.get("scene") ?? "busy";
  const state = scene in states ? (states[scene] ?? null) : busy;
  const id = query.get("session");
  const view = { type: query.get("view") ?? "main", ask: query.get("ask"), session: id, id, turn: null } as View;
  const lost = { code: "not_running", message: "loopbell is not running.", hint: "Start it again." } as const;
  const host = new FakeHost({
    status: { state, problem: scene === "disconnected" ? lost : null, desktop },
    opening: { view, target: state?.target ?? null },
    selected: state?.target ? { type: "text", text: "function login(user, password) {\n}" } : { type: "empty" },
    details,
    log: state?.target ? log : [],
    setup: setupStatus(scene === "fresh" ? { opencode: [] } : {}),
  });
  host.show = (view) => host.open({ view });
  Object.assign(host, scenes.get(scene)?.(host));
  for (const key of ["language", "theme", "text_size"]) {
    if (query.has(key)) storeSetting(host, ["app", key], query.get(key));
  }
  return host;
}
