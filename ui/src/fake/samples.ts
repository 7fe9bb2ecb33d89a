// Wire values with plain defaults, so that a test or a scene states only what matters to it.

import type {
  Alert,
  Ask,
  Change,
  FileDiff,
  LogEntry,
  Progress,
  Project,
  Question,
  Session,
  SetupStatus,
  State,
  Step,
  StepKind,
} from "../ipc/wire";

export const SHOP = "/code/shop";

export const minutesAgo = (minutes: number) => Date.now() - minutes * 60_000;

const builder =
  <T>(defaults: () => T) =>
  (fields: Partial<T> = {}): T => ({ ...defaults(), ...fields });

export const project = builder<Project>(() => ({
  directory: SHOP,
  name: "shop",
  state: "idle",
  source: "bridge",
  ask_first: false,
  muted: false,
  repository: null,
  branch: null,
}));

export const progress = builder<Progress>(() => ({
  started: null,
  activity: null,
  todo: null,
  retry: null,
  model: null,
  usage: { tokens: 0, cost_micros: 0 },
}));

export const session = builder<Session>(() => ({
  id: "cart",
  parent: null,
  directory: SHOP,
  title: "Apply discounts at checkout",
  state: "idle",
  reason: null,
  since: minutesAgo(2),
  source: "bridge",
  progress: progress(),
}));

export const ask = builder<Ask>(() => ({
  id: "command",
  session: "cart",
  directory: SHOP,
  kind: "command",
  summary: "npm test",
  always: [],
  unconfirmed: false,
  quick: false,
  subagent: null,
  asked_at: minutesAgo(1),
}));

export const alert = builder<Alert>(() => ({
  id: "alert",
  kind: "done",
  session: "cart",
  directory: SHOP,
  title: "",
  ask: null,
  reason: null,
  activity: null,
  lasted: null,
  files: 0,
  reminders: 0,
  at: minutesAgo(1),
}));

export const question = builder<Question>(() => ({
  header: "",
  text: "",
  options: [],
  multiple: false,
  custom: false,
}));

export const logEntry = builder<LogEntry>(() => ({
  at: minutesAgo(1),
  tag: "LOG",
  level: "info",
  directory: SHOP,
  session: null,
  text: "",
  raw: "",
}));

export const step = (what: StepKind): Step => ({
  at: Date.now(),
  session: "cart",
  directory: SHOP,
  what,
  logged: false,
});

export const change = builder<Change>(() => ({
  id: "change",
  session: "cart",
  title: "Apply discounts at checkout",
  directory: SHOP,
  state: "applied",
  at: minutesAgo(3),
  files: [{ path: `${SHOP}/src/cart.ts`, kind: "modified" }],
}));

export const state = builder<State>(() => ({
  projects: [],
  sessions: [],
  asks: [],
  alerts: [],
  recent: [],
  paused_until: null,
  sound: false,
  overlay_on: false,
  overlay: null,
  target: null,
  bridge: "connected",
  ask_first: false,
  hotkey: "Ctrl+Alt+Shift+Space",
  problems: [],
}));

export const setupStatus = builder<SetupStatus>(() => ({
  opencode: [{ path: "/usr/local/bin/opencode", version: "2.2.5" }],
  install_commands: ["npm install -g opencode-ai", "brew install opencode"],
  bridge: "absent",
  files: ["~/.config/opencode/plugins/loopbell.js", "~/.config/opencode/tui.json"],
  settings_file: "~/.config/loopbell/settings.toml",
}));

export function file(name: string, before: string, after: string, fields: Partial<FileDiff> = {}): FileDiff {
  const linesOnlyIn = (one: string, other: string) => {
    const shared = new Set(other.split("\n"));
    return one.split("\n").filter((line) => !shared.has(line)).length;
  };
  return {
    path: `${SHOP}/${name}`,
    kind: before === "" ? "created" : after === "" ? "deleted" : "modified",
    moved_from: null,
    additions: linesOnlyIn(after, before),
    deletions: linesOnlyIn(before, after),
    content: { type: "text", before, after, lossy: false },
    ...fields,
  };
}
