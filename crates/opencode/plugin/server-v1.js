import { Link, asksFirst, markAgentShell, witnessEdit } from "./link.js";
import { covers } from "./tools.js";
import { toolsV1 } from "./tools-v1.js";

// The bridge inside opencode 1, which loads it once for each directory.

/**
 * @typedef {string | Record<string, string>} Rule
 * @typedef {string | Record<string, Rule>} Permission
 * @typedef {{ permission?: Permission, agent?: Record<string, { permission?: Permission }> }} Config
 * @typedef {{ sessionID: string, callID: string, tool: string }} ToolCall
 * @typedef {(options: object) => Promise<{ response: { status: number }, data?: unknown, error?: unknown }>} Send
 * @typedef {{ request: Send, getConfig: () => { fetch: (request: Request) => Promise<Response> } }} Client
 */

/** These agents cannot edit by default, so they get no rule that would let them. */
const READ_ONLY_AGENTS = ["plan", "explore", "title", "summary", "compaction"];

/**
 * @param {Permission | undefined} permission
 * @returns {Record<string, Rule>}
 */
function rulesByTool(permission) {
  return typeof permission === "string" ? { "*": permission } : { ...permission };
}

/**
 * The last matching rule wins, so each agent's edit rules are repeated at the end with "ask" for "allow".
 * @param {Config} config
 */
function askBeforeEdits(config) {
  const agents = (config.agent ??= {});
  for (const name of new Set(["build", "general", "plan", "explore", ...Object.keys(agents)])) {
    const own = rulesByTool(agents[name]?.permission);
    /** @type {Map<string, string>} */
    const edit = new Map(READ_ONLY_AGENTS.includes(name) ? [] : [["*", "ask"]]);
    for (const [tool, rule] of [...Object.entries(rulesByTool(config.permission)), ...Object.entries(own)]) {
      if (!covers(tool, "edit")) continue;
      for (const [pattern, action] of Object.entries(typeof rule === "string" ? { "*": rule } : rule)) {
        edit.delete(pattern);
        edit.set(pattern, action === "allow" ? "ask" : action);
      }
    }
    if (edit.size === 0) continue;
    delete own.edit;
    agents[name] = { ...agents[name], permission: { ...own, edit: Object.fromEntries(edit) } };
  }
}

/** @param {{ directory: string, client: { _client: Client } }} input */
export async function serverV1({ directory, client }) {
  const isTerminal = /tui[\\/]worker/.test(process.argv[1] ?? "");
  const isRun = !isTerminal && process.argv.find((word) => ["run", "serve", "acp", "web"].includes(word)) === "run";
  // `opencode run` rejects whatever it is asked.
  const askFirst = isRun ? null : asksFirst(directory);
  /** @type {Map<string | undefined, unknown>} */
  const openAsks = new Map();

  /**
   * The client moves this header into the query. Without either, opencode would open its working folder as a project.
   * @param {Request} request
   */
  function fetchHere(request) {
    request.headers.set("x-opencode-directory", encodeURIComponent(directory));
    return client._client.getConfig().fetch(request);
  }

  /** @param {import("./link.js").Call} call */
  async function request({ method, path, body }) {
    const headers = body ? { "content-type": "application/json" } : {};
    const [url, search] = path.split("?");
    // A directory in the query would narrow this list to that directory's sessions.
    const listsAll = url === "/experimental/session";
    const { response, data, error } = await client._client.request({
      method,
      url,
      query: { ...Object.fromEntries(new URLSearchParams(search)), directory: listsAll ? "" : directory },
      body,
      headers,
      ...(listsAll && { fetch: fetchHere }),
    });
    return { status: response.status, body: data ?? error };
  }

  /** @param {import("./link.js").Call} call */
  async function serve(call) {
    // opencode's own list fails whenever it holds a glob or grep ask with no path.
    if (call.path === "/permission") return { status: 200, body: [...openAsks.values()] };
    const response = await request(call);
    if (call.path === "/instance/dispose") {
      // A server starts the directory again only when it is next asked about it.
      setTimeout(() => void request({ method: "GET", path: "/path" }).catch(() => undefined), 500).unref();
    }
    return response;
  }

  const role = isRun ? "run" : isTerminal ? "private" : "server";
  const link = new Link({ dialect: 1, role, directory, terminal: process.pid, askFirst }, serve, () => {
    // Tells loopbell's log reader that this process has a better source.
    const body = { service: "loopbell", level: "info", message: "loopbell bridge connected" };
    request({ method: "POST", path: "/log", body }).catch(() => undefined);
  });

  // Ctrl+C is the user's own stop. Without a farewell it would look like a crash.
  if (isRun) {
    // opencode's own listener ends the process only if it finds itself alone, so this one goes first and is gone by then.
    process.prependOnceListener("SIGINT", () => {
      link.close();
      if (process.listenerCount("SIGINT") === 0) process.kill(process.pid, "SIGINT");
    });
  }

  const tools = await toolsV1(directory, request);

  return {
    ...tools.hooks,
    /** @param {Config} config */
    async config(config) {
      tools.lendToExplorer(config);
      if (askFirst) askBeforeEdits(config);
    },
    /** @param {{ event: { type: string, properties?: { sessionID?: string, id?: string, requestID?: string } } }} input */
    async event({ event }) {
      if (event.type === "permission.asked") openAsks.set(event.properties?.id, event.properties);
      if (event.type === "permission.replied") openAsks.delete(event.properties?.requestID);
      link.forward(event, event.properties?.sessionID);
      if (event.type === "server.instance.disposed") link.close();
    },
    async dispose() {
      link.close();
    },
    /**
     * @param {Partial<ToolCall>} call
     * @param {{ env: Record<string, string> }} output
     */
    async "shell.env"({ sessionID, callID }, output) {
      markAgentShell(output.env, directory);
      // With the password of loopbell's own server, the agent could answer its asks.
      if (process.env.LOOPBELL_SERVER) output.env.OPENCODE_SERVER_PASSWORD = "";
      if (callID) link.send({ type: "cleared", call: callID, session: sessionID });
    },
    /**
     * @param {ToolCall} call
     * @param {{ args: unknown }} output
     */
    async "tool.execute.before"({ sessionID, callID, tool }, output) {
      await link.hold({ type: "before", call: callID, session: sessionID, tool, input: output.args });
    },
    /**
     * @param {ToolCall} call
     * @param {{ output?: unknown }} [result]
     */
    async "tool.execute.after"(call, result) {
      const { sessionID, callID } = call;
      await tools.addNote(call, result);
      witnessEdit(sessionID, callID);
      await link.hold({ type: "after", call: callID, session: sessionID });
    },
  };
}
