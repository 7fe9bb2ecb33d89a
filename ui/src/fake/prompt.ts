// The daemon's side of the prompt window.

import type { Catalogue, Destination, Outlook, Target } from "../ipc/wire";
import type { FakeHost } from "./host";
import { builder, minutesAgo, SHOP } from "./samples";
import type { Scene } from "./scenes";

const API = "/code/api";

export const outlook = builder<Outlook>(() => ({
  session: null,
  title: "",
  directory: SHOP,
  agent: "build",
  model: { provider: "acme", model: "swift-2", variant: null },
  on_screen: true,
  undo_pending: false,
  starts_opencode: false,
  choose_from: [],
  instructions: "",
}));

const catalogue: Catalogue = {
  agents: [
    { name: "build", description: "Edits files and runs commands" },
    { name: "plan", description: "Reads and plans, and changes nothing" },
  ],
  commands: [
    { name: "init", description: "Write AGENTS.md" },
    { name: "review", description: "Review the uncommitted changes" },
  ],
  models: [
    { provider: "acme", model: "swift-2", name: "Swift 2", variants: [] },
    { provider: "acme", model: "deep-5", name: "Deep 5", variants: ["low", "high"] },
  ],
  usual_models: [
    ["build", { provider: "acme", model: "deep-5", variant: null }],
    ["plan", { provider: "acme", model: "swift-2", variant: null }],
  ],
};

const FILES = ["src/cart.ts", "src/discount.ts", "docs/price list.md"];

function destinations({ status }: FakeHost): Destination[] {
  const sessions = (status.state?.sessions ?? []).map(({ id, title, directory, since }) => ({
    target: { type: "session", id } as const,
    title,
    directory: directory ?? SHOP,
    at: since,
  }));
  const projects = (status.state?.projects ?? []).flatMap(({ directory }) =>
    (["quick_session", "new_session", "new_worktree"] as const).map((type) => ({
      target: { type, directory },
      title: "",
      directory,
      at: minutesAgo(5),
    })),
  );
  return [...sessions, ...projects];
}

/** Has the host answer the prompt window's requests. Every target has these fields in its outlook. */
export function servePrompts(host: FakeHost, fields: Partial<Outlook> = {}): void {
  const place = (target: Target) =>
    target.type === "session" ? { session: target.id } : { directory: target.directory };
  host.replies = {
    resolve: ({ directory }) =>
      directory
        ? { type: "target", target: { type: "new_session", directory } }
        : Promise.reject({ code: "refused", message: "No session is active.", hint: null }),
    outlook: ({ target }) => ({ type: "outlook", outlook: outlook({ ...place(target), ...fields }) }),
    destinations: () => ({ type: "destinations", destinations: destinations(host) }),
    catalogue: () => ({ type: "catalogue", catalogue }),
    find_files: ({ query }) => ({ type: "files", paths: FILES.filter((path) => path.includes(query)) }),
    locate: () => ({ type: "located", origin: null, elsewhere: null }),
    phrases: () => ({
      type: "phrases",
      history: ["Run the tests", "Round the total\nto whole cents"],
      snippets: [{ name: "explain", text: "Explain what this does and why, briefly." }],
    }),
    prompt: ({ target }) => ({ type: "sent", session: target.type === "session" ? target.id : "new" }),
    refresh: ({ directory }) => ({ type: "target", target: { type: "quick_session", directory } }),
    resume_command: ({ session }) => ({ type: "text", text: `opencode --session ${session}` }),
    ...host.replies,
  };
}

function scene(target: Target | null, fields: Partial<Outlook> = {}, more: Partial<FakeHost> = {}): Scene {
  return (host) => {
    Object.assign(host, { opening: { view: { type: "prompt" }, target } }, more);
    servePrompts(host, fields);
  };
}

const session = (id: string) => ({ type: "session", id }) as const;
const unselected = { selected: { type: "empty" } } as const;
const origin = { path: `${SHOP}/src/login.ts`, lines: [12, 13] as [number, number] };
const elsewhere = { target: session("limits"), title: "", directory: API, at: minutesAgo(1) };
const installed = [
  { path: "/usr/local/bin/opencode", version: "1.19.5", untested: null },
  { path: "/opt/opencode/bin/opencode", version: "2.2.5", untested: null },
];

export const scenes: Record<string, Scene> = {
  prompt: scene(session("flaky"), {}, { replies: { locate: () => ({ type: "located", origin, elsewhere: null }) } }),
  "prompt-plain": scene(session("flaky"), {}, unselected),
  "prompt-busy": scene(
    session("limits"),
    { agent: "plan", instructions: "Run the tests before you finish." },
    { ...unselected, clipboardContent: { type: "text", text: "TypeError: limit is not a function" } },
  ),
  "prompt-waiting": scene(session("cart"), {}, unselected),
  "prompt-undo": scene(session("flaky"), { undo_pending: true }),
  "prompt-elsewhere": scene(
    session("flaky"),
    { on_screen: false },
    { replies: { locate: () => ({ type: "located", origin: null, elsewhere }) } },
  ),
  "prompt-start": scene({ type: "quick_session", directory: SHOP }, { starts_opencode: true, choose_from: installed }),
  "prompt-none": scene(null, {}, unselected),
};
