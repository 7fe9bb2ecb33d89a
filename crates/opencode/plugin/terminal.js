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
 * @property {(sessionID: unknown) => void} show
 * @typedef {object} ApiV1
 * @property {Renderer} renderer
 * @property {{ path: { directory: string } }} state
 * @property {{ current: { params?: { sessionID?: string } }, navigate(name: string, params: object): void }} route
 * @property {{ onDispose(run: () => void): unknown }} lifecycle
 * @typedef {object} ContextV2
 * @property {Renderer} renderer
 * @property {{ directory: string }} [location]
 * @property {{ router?: { current(): { sessionID?: string }, navigate(route: object): void } }} [ui]
 */

/** Neither version announces a change of screen. */
const LOOK_MS = 200;

/** @param {Terminal} terminal */
function reportScreen(terminal) {
  let activeAt = Date.now();
  let session = terminal.session();
  let directory = terminal.directory();
  const report = () => link.send({ type: "screen", directory, session, activeAt, shared: terminal.shared });
  const onActive = () => {
    activeAt = Date.now();
    report();
  };
  /** @type {Link} */
  const link = new Link(
    { dialect: terminal.dialect, role: "terminal" },
    async ({ body }) => {
      terminal.show(body?.sessionID);
      return { status: 200 };
    },
    report,
  );
  const looking = setInterval(() => {
    if (session === terminal.session() && directory === terminal.directory()) return;
    [session, directory] = [terminal.session(), terminal.directory()];
    onActive();
  }, LOOK_MS).unref();
  terminal.renderer.on("focus", onActive);
  return () => {
    clearInterval(looking);
    terminal.renderer.off("focus", onActive);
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
    show: (sessionID) => api.route.navigate("session", { sessionID }),
  });
  api.lifecycle.onDispose(stop);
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
    show: (sessionID) => router.navigate({ type: "session", sessionID }),
  });
}

export default { id: "loopbell-tui", tui: terminalV1, setup: terminalV2 };
