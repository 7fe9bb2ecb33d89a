// Wire values with plain defaults, so that a test or a scene states only what matters to it.

import { compare } from "../diff/compare";
import type {
  Alert,
  Ask,
  Change,
  ChangedFile,
  Detail,
  FileDiff,
  Gap,
  Grant,
  LogEntry,
  Preferences,
  Progress,
  Project,
  Question,
  Reach,
  Session,
  SetupStatus,
  State,
  Step,
  StepKind,
} from "../ipc/wire";

export const SHOP = "/code/shop";

export const minutesAgo = (minutes: number) => Date.now() - minutes * 60_000;

export const builder =
  <T>(defaults: () => T) =>
  (fields: Partial<T> = {}): T => ({ ...defaults(), ...fields });

export const project = builder<Project>(() => ({
  directory: SHOP,
  name: "shop",
  host: null,
  state: "idle",
  source: "bridge",
  ask_first: false,
  muted: false,
  indexed: false,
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

export const reach = builder<Reach>(() => ({
  rejects: [],
  always_allows: [],
  always_is_saved: false,
  to_come: [],
  divisible: false,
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
  reach: reach(),
  trial_until: null,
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
  turn: null,
  awaited: false,
  change: null,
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

const origin = {
  session: "cart",
  title: "Apply discounts at checkout",
  directory: SHOP,
  turn: minutesAgo(5),
  prompt: "Let the cart take a percentage discount",
};

export const changedFile = (name: string, fields: Partial<ChangedFile> = {}): ChangedFile => ({
  path: `${SHOP}/${name}`,
  kind: "modified",
  state: "applied",
  recorded: true,
  ...fields,
});

export const change = builder<Change>(() => ({
  ...origin,
  id: "change",
  cause: "edit",
  state: "applied",
  at: minutesAgo(3),
  files: [changedFile("src/cart.ts")],
}));

export const gap = builder<Gap>(() => ({ ...origin, reason: "no_snapshot", at: minutesAgo(3), paths: [] }));

export const grant = builder<Grant>(() => ({
  id: "grant",
  directory: SHOP,
  permission: "shell",
  pattern: "npm test *",
  at: minutesAgo(30),
}));

export const preferences = builder<Preferences>(() => ({
  language: "en",
  theme: "system",
  text_size: 13,
  font: "",
  code_font: "",
  start_at_login: false,
  send_key: "enter",
}));

export const state = builder<State>(() => ({
  projects: [],
  sessions: [],
  asks: [],
  settled: [],
  trusted: [],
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
  preferences: preferences(),
  settings_edition: 0,
  own_turns: 0,
  hosts: [],
  problems: [],
}));

export const setupStatus = builder<SetupStatus>(() => ({
  opencode: [{ path: "/usr/local/bin/opencode", version: "2.2.5", untested: null }],
  install_commands: ["npm install -g opencode-ai", "brew install opencode"],
  bridge: "absent",
  files: ["~/.config/opencode/plugins/loopbell.js", "~/.config/opencode/tui.json"],
  left_out: [],
  settings_file: "~/.config/loopbell/settings.toml",
}));

export function file(name: string, before: string, after: string, fields: Partial<FileDiff> = {}): FileDiff {
  return {
    path: `${SHOP}/${name}`,
    kind: before === "" ? "created" : after === "" ? "deleted" : "modified",
    moved_from: null,
    ...compare(before, after),
    warnings: [],
    ...fields,
  };
}

/** The detail of an edit, with its hunks numbered across its files. */
export function edit(...files: FileDiff[]): Extract<Detail, { type: "edit" }> {
  let count = 0;
  const numbered = (file: FileDiff) => ({ ...file, hunks: file.hunks.map((hunk) => ({ ...hunk, number: ++count })) });
  return { type: "edit", files: files.map(numbered) };
}
