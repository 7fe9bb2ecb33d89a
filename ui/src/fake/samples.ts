// Wire values with plain defaults, so that a test or a scene states only what matters to it.

import type { Alert, Ask, Change, FileDiff, Project, Session, SetupStatus, State } from "../ipc/wire";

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
}));

export const ask = builder<Ask>(() => ({
  id: "command",
  session: "cart",
  directory: SHOP,
  kind: "command",
  summary: "npm test",
  always: [],
  unconfirmed: false,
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
  at: minutesAgo(1),
}));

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
