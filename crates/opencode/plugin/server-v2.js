import { Link, asksFirst, markAgentShell, witnessEdit } from "./link.js";
import { serveRoute } from "./routes-v2.js";
import { toolsV2 } from "./tools-v2.js";

// The bridge inside opencode 2, which loads it once for each directory.

/**
 * @typedef {{ id: string, parentID?: string, location: { directory: string } }} SessionInfo
 * @typedef {{ type: string, location?: { directory: string }, data?: { sessionID?: string, id?: string, form?: Form } }} ServerEvent
 * @typedef {{ id: string, sessionID: string }} Form
 * @typedef {{ running: Set<string>, forms: Map<string, Form> }} UnderWay what the plugin API cannot list
 * @typedef {(input: object) => Promise<unknown>} Operation
 * @typedef {{ id: string, sessionID: string, tool: string, input: unknown, status?: string }} ToolHook
 * @typedef {{ sessionID: string, action: string, effect: string }} PermissionHook
 * @typedef {{ sessionID: string, prompt: { files?: unknown[], agents?: unknown[] } }} PromptHook
 * @typedef {object} Context
 * @property {{ directory: string }} location
 * @property {{ subscribe(options: { signal: AbortSignal }): AsyncIterable<ServerEvent> }} event
 * @property {{ hook(name: string, run: (event: ToolHook) => Promise<void>): unknown }} [tool]
 * @property {{ hook(name: string, run: (event: { env: Record<string, string> }) => void): unknown }} shell
 * @property {Record<"list" | "reply", Operation>
 *   & { hook(name: string, run: (event: PermissionHook) => Promise<void>): unknown }} permission
 * @property {Record<string, Operation>
 *   & { get(input: object): Promise<SessionInfo>, hook(name: string, run: (event: PromptHook) => void): unknown }} session
 */

const IS_ACP = process.env.OPENCODE_CLIENT === "acp";

/**
 * Every directory's plugin hears the events of all directories, and passes on those of its own.
 * @param {Context} ctx
 * @param {Link} link
 * @param {UnderWay} underWay
 * @param {AbortSignal} signal
 */
async function forwardEvents(ctx, link, { running, forms }, signal) {
  for await (const event of ctx.event.subscribe({ signal })) {
    const sessionID = event.data?.sessionID ?? "";
    const isTurnEvent = event.type.startsWith("session.execution.");
    const place = isTurnEvent ? await ctx.session.get({ sessionID }).catch(() => undefined) : event;
    const isOurs = place?.location ? place.location.directory === ctx.location.directory : running.has(sessionID);
    // loopbell would take an editor's prompt for that of a one-off run.
    if (!isOurs || (IS_ACP && event.type === "session.inbox.enqueued")) continue;
    if (event.type === "session.execution.started") running.add(sessionID);
    else if (isTurnEvent) running.delete(sessionID);
    if (event.data?.form) forms.set(event.data.form.id, event.data.form);
    else if (event.type.startsWith("form.")) forms.delete(event.data?.id ?? "");
    link.forward(event, sessionID);
  }
}

/** @param {Context} ctx */
function hookAskFirst(ctx) {
  /** Sessions whose latest prompt came from `opencode run`, which rejects whatever it is asked. */
  const oneOffRuns = new Set();
  ctx.session.hook("prompt", ({ sessionID, prompt }) => {
    // Only `run` and `acp` send an empty list of files and no list of agents.
    if (prompt.files?.length === 0 && !prompt.agents && !IS_ACP) oneOffRuns.add(sessionID);
    else oneOffRuns.delete(sessionID);
  });
  ctx.permission.hook("evaluate", async (event) => {
    if (event.action !== "edit" || event.effect !== "allow" || !asksFirst(ctx.location.directory)) return;
    /** @type {string | undefined} */
    let sessionID = event.sessionID;
    while (sessionID && !oneOffRuns.has(sessionID)) {
      sessionID = (await ctx.session.get({ sessionID }).catch(() => undefined))?.parentID;
    }
    if (!sessionID) event.effect = "ask";
  });
}

/** @param {Context} ctx */
export async function serverV2(ctx) {
  // opencode 1 calls this too, with a context that has no tools.
  if (!ctx.tool?.hook) return;
  const role = process.argv.includes("--service") ? "hooks" : process.argv.includes("--stdio") ? "private" : "server";
  /** @type {UnderWay} */
  const underWay = { running: new Set(), forms: new Map() };
  const link = new Link({ dialect: 2, role, directory: ctx.location.directory, terminal: process.ppid }, (call) =>
    serveRoute(ctx, underWay, call).then((data) => ({ status: 200, body: { data } })),
  );
  const stop = new AbortController();
  // loopbell reads the shared service's events from its own stream.
  if (role !== "hooks") forwardEvents(ctx, link, underWay, stop.signal).catch(() => undefined);

  hookAskFirst(ctx);
  ctx.shell.hook("create.before", ({ env }) => markAgentShell(env, ctx.location.directory));
  ctx.tool.hook("execute.before", ({ id, sessionID, tool, input }) =>
    link.hold({ type: "before", call: id, session: sessionID, tool, input }),
  );
  ctx.tool.hook("execute.after", async ({ id, sessionID, status }) => {
    if (status !== "completed") return;
    witnessEdit(sessionID, id);
    await link.hold({ type: "after", call: id, session: sessionID });
  });
  // A release whose plugins cannot add tools still has its bridge.
  await toolsV2(ctx).catch(() => undefined);
  return () => {
    stop.abort();
    link.close();
  };
}
