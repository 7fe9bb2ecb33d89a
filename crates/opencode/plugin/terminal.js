import { Link } from "./link.js";

// The bridge inside opencode's terminal, the only place that knows which session is on screen.

/**
 * @typedef {{ on(name: string, run: () => void): unknown, off(name: string, run: () => void): unknown }} Renderer
 * @typedef {object} Terminal
 * @property {1 | 2} dialect
 * @property {boolean} shared
 * @property {Renderer} renderer
 * @property {() => string} directory
 * @property {() => string | undefined} session
 * @property {() => boolean} autoApproves
 * @property {(sessionID: unknown) => void} show
 * @property {(call: import("./link.js").Call) => Promise<unknown>} [serveApi]
 * @typedef {object} ApiV1
 * @property {Renderer} renderer
 * @property {{ path: { directory: string } }} state
 * @property {{ current: { params?: { sessionID?: string } }, navigate(name: string, params: object): void }} route
 * @property {{ onDispose(run: () => void): unknown }} lifecycle
 * @typedef {object} ContextV2
 * @property {Renderer} renderer
 * @property {{ directory: string }} [location]
 * @property {{ router?: { current(): { sessionID?: string }, navigate(route: object): void } }} [ui]
 * @property {{ session: Record<"fork" | "shell", Operation> & { form: Record<"list" | "reply" | "cancel", Operation>,
 *   inbox: Record<"list" | "cancel", Operation>, message: Record<"get", Operation> },
 *   location: Record<"get", Operation>, message: Record<"list", Operation>, shell: Record<"output", Operation>,
 *   permission: { saved: Record<"list" | "remove", Operation> } }} client
 * @typedef {(input: object) => Promise<unknown>} Operation
 */

/** Neither version announces a change of screen. */
const LOOK_MS = 200;
const MOST_HISTORY = 50;
const CHAT_ROUTES = /^\/api\/(shell\/|session\/[^/]+\/(message|fork|shell|inbox))/;

function startedWithAuto() {
  return process.argv.some((flag) => /^--(auto|yolo|dangerously-skip-permissions)(=|$)/.test(flag));
}

/** opencode 2 also has a setting for it, which can change at any time. */
function configuredToAuto() {
  const { XDG_CONFIG_HOME, OPENCODE_CONFIG_DIR } = process.env;
  const base = XDG_CONFIG_HOME || `${process.getBuiltinModule("os").homedir()}/.config`;
  const folders = [`${base}/opencode`, OPENCODE_CONFIG_DIR ?? []].flat();
  const configs = folders
    .flatMap((folder) => [`${folder}/cli.json`, `${folder}/cli.jsonc`])
    .map((file) => {
      try {
        return process.getBuiltinModule("fs").readFileSync(file, "utf8");
      } catch {
        return "";
      }
    });
  return [...configs, ...Object.values(process.env)].some((text) => text?.includes('"autoaccept"'));
}

function tmuxPane() {
  const [, socket, server] = /^(.+),(\d+),-?\d+$/.exec(process.env.TMUX ?? "") ?? [];
  const pane = process.env.TMUX_PANE;
  return socket && pane ? { socket, server: Number(server), pane } : undefined;
}

/**
 * @param {Terminal} terminal
 * @param {import("./link.js").Call} call
 */
async function serveTerminal(terminal, call) {
  if (call.path !== "/show") return { status: 200, body: await terminal.serveApi?.(call) };
  // Showing a session in such a terminal would approve its asks.
  if (terminal.autoApproves()) return { status: 403 };
  terminal.show(call.body?.sessionID);
  return { status: 200 };
}

/** @param {Terminal} terminal */
function reportScreen(terminal) {
  let activeAt = Date.now();
  let session = terminal.session();
  let directory = terminal.directory();
  /** @type {boolean | undefined} */
  let focused;
  /** @type {string[]} */
  let history = [];

  function report() {
    if (session) history = [session, ...history.filter((earlier) => earlier !== session)].slice(0, MOST_HISTORY);
    // These multiplexers cannot be asked what they show, so focus proves nothing under them.
    const isKnown = !process.env.ZELLIJ && !process.env.STY;
    const about = { shared: terminal.shared, autoApproves: terminal.autoApproves(), tmux: tmuxPane() };
    link.send({ type: "screen", directory, session, history, activeAt, focused: isKnown && focused, ...about });
  }
  function look() {
    if (session !== terminal.session() || directory !== terminal.directory()) {
      [session, directory, activeAt] = [terminal.session(), terminal.directory(), Date.now()];
      report();
    }
    return { activeAt };
  }
  function onFocus() {
    [focused, activeAt] = [true, Date.now()];
    report();
  }
  function onBlur() {
    focused = false;
    report();
  }

  const link = new Link(
    { dialect: terminal.dialect, role: "terminal" },
    async (call) => (call.path === "/screen" ? { status: 200, body: look() } : serveTerminal(terminal, call)),
    report,
  );
  const looking = setInterval(look, LOOK_MS).unref();
  terminal.renderer.on("focus", onFocus);
  terminal.renderer.on("blur", onBlur);
  return () => {
    clearInterval(looking);
    terminal.renderer.off("focus", onFocus);
    terminal.renderer.off("blur", onBlur);
    link.close();
  };
}

/** @param {ApiV1} api */
async function terminalV1(api) {
  const stop = reportScreen({
    dialect: 1,
    shared: false,
    renderer: api.renderer,
    directory: () => api.state.path.directory || process.cwd(),
    session: () => api.route.current.params?.sessionID,
    autoApproves: startedWithAuto,
    show: (sessionID) => api.route.navigate("session", { sessionID }),
  });
  api.lifecycle.onDispose(stop);
}

/**
 * A private server's own plugin cannot fork, run a command, or read the inbox or all messages.
 * @param {ContextV2["client"]} client
 * @param {import("./link.js").Call} call
 */
async function serveChat({ session, message, shell }, { path, body }) {
  const { pathname, searchParams } = new URL(path, "http://opencode");
  const [area, sessionID, part, id] = pathname.split("/").slice(2);
  const [limit, cursor] = [Number(searchParams.get("limit")), searchParams.get("cursor") ?? undefined];
  if (area === "shell") {
    const location = { directory: searchParams.get("location[directory]") };
    return shell.output({ id: sessionID, location, limit, cursor: Number(cursor ?? 0) });
  }
  if (part === "message" && !id) return message.list({ sessionID, limit, cursor });
  if (part === "message") return { data: await session.message.get({ sessionID, messageID: id }) };
  if (part === "fork" || part === "shell") return { data: await session[part]({ ...body, sessionID }) };
  return { data: await (id ? session.inbox.cancel({ sessionID, inboxID: id }) : session.inbox.list({ sessionID })) };
}

/**
 * A private server's own plugin can neither answer a question nor reach the saved grants.
 * @param {ContextV2["client"]} client
 * @param {import("./link.js").Call} call
 */
async function serveBeyondPlugin({ session, location, permission }, { method, path, body }) {
  const { pathname, searchParams } = new URL(path, "http://opencode");
  const [area, sessionID, id, formID] = pathname.split("/").slice(2);
  if (area === "location") return location.get({ location: { directory: searchParams.get("location[directory]") } });
  if (area === "permission" && id) return permission.saved.remove({ id });
  if (area === "permission") return { data: await permission.saved.list({ projectID: searchParams.get("projectID") }) };
  if (method === "GET") return { data: await session.form.list({ sessionID }) };
  if (method === "POST") return session.form.reply({ ...body, sessionID, formID });
  return session.form.cancel({ sessionID, formID, message: searchParams.get("message") });
}

/** @param {ContextV2} ctx */
function terminalV2(ctx) {
  const router = ctx.ui?.router;
  if (!router) return;
  return reportScreen({
    dialect: 2,
    shared: !process.argv.some((flag) => /^--(standalone|server)\b/.test(flag)),
    renderer: ctx.renderer,
    directory: () => ctx.location?.directory ?? process.cwd(),
    session: () => router.current().sessionID,
    autoApproves: () => startedWithAuto() || configuredToAuto(),
    show: (sessionID) => router.navigate({ type: "session", sessionID }),
    serveApi: (call) => (CHAT_ROUTES.test(call.path) ? serveChat : serveBeyondPlugin)(ctx.client, call),
  });
}

export default { id: "loopbell-tui", tui: terminalV1, setup: terminalV2 };
