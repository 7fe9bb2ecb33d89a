import { Toolbox, callTool, covers } from "./tools.js";

// The code tools inside opencode 1.

/**
 * @typedef {import("./tools.js").PermissionRule} RuleV1
 * @typedef {object} ToolContextV1
 * @property {string} sessionID
 * @property {string} agent
 * @property {string} directory
 * @property {string} worktree
 * @property {AbortSignal} abort
 * @property {(ask: object) => Promise<unknown>} ask
 * @typedef {(call: import("./link.js").Call) => Promise<import("./link.js").Response>} RequestV1
 */

/**
 * @param {RequestV1} request
 * @param {ToolContextV1} context
 * @returns {Promise<import("./tools.js").ToolHost>}
 */
async function hostV1(request, context) {
  const { sessionID, directory, worktree } = context;
  const [agents, session] = await Promise.all(
    ["/agent", `/session/${sessionID}`].map(async (path) => {
      const { status, body } = await request({ method: "GET", path });
      if (status !== 200) throw new Error("opencode's permission rules cannot be read. Use grep and read.");
      return body;
    }),
  );
  const agent = /** @type {{ name: string, permission: RuleV1[] }[]} */ (agents).find(
    ({ name }) => name === context.agent,
  );
  const own = /** @type {{ permission?: RuleV1[] }} */ (session).permission ?? [];
  return {
    directory,
    worktree,
    base: () => worktree,
    rules: [...(agent?.permission ?? [{ permission: "*", pattern: "*", action: "deny" }]), ...own],
    ask: (permission, pattern, always, metadata) =>
      context.ask({ permission, patterns: [pattern], always: [always], metadata }),
    signal: context.abort,
  };
}

/**
 * @param {string} directory
 * @param {RequestV1} request
 */
export async function toolsV1(directory, request) {
  const toolbox = new Toolbox(directory);
  const offered = await toolbox.tools();
  let hasLsp = false;
  const tools = offered.map(({ name, description, schema }) => {
    /**
     * @param {unknown} input
     * @param {ToolContextV1} context
     */
    const execute = async (input, context) => callTool(name, input, await hostV1(request, context));
    return [name, { description, args: schema.properties, execute }];
  });

  return {
    hooks: {
      tool: Object.fromEntries(tools),
      /**
       * @param {{ toolID: string }} input
       * @param {{ description: string, jsonSchema?: object }} definition
       */
      async "tool.definition"({ toolID }, definition) {
        hasLsp ||= toolID === "lsp";
        // From `args` alone, opencode makes every argument a required one.
        const ours = offered.find(({ name }) => name === toolID);
        if (ours && definition.description === ours.description) definition.jsonSchema = ours.schema;
        if (toolID !== "grep" && toolID !== "glob") return;
        const line = (await toolbox.steering())?.descriptions[toolID];
        if (line) definition.description += `\n${line}`;
      },
      /**
       * @param {{ sessionID?: string }} input
       * @param {{ system: string[] }} output
       */
      async "experimental.chat.system.transform"({ sessionID }, { system }) {
        const steering = sessionID && (await toolbox.steering());
        if (!steering) return;
        // Some models take only one system message.
        system.push(`${system.pop() ?? ""}\n\n${steering.rule}${hasLsp ? ` ${steering.lsp}` : ""}`);
      },
    },
    /**
     * The explore agent is denied every tool that it does not know. The user's own rules stand.
     * @param {import("./server-v1.js").Config} config
     */
    lendToExplorer(config) {
      const explore = config.agent?.explore;
      if (typeof config.permission === "string" || typeof explore?.permission === "string") return;
      const ruled = Object.keys({ ...config.permission, ...explore?.permission });
      const lent = offered.filter(({ name, onlyReads }) => onlyReads && !ruled.some((rule) => covers(rule, name)));
      if (lent.length === 0) return;
      const permission = { ...Object.fromEntries(lent.map(({ name }) => [name, "allow"])), ...explore?.permission };
      (config.agent ??= {}).explore = { ...explore, permission };
    },
    /**
     * @param {{ sessionID: string, tool: string, args?: unknown }} call
     * @param {{ output?: unknown }} [result]
     */
    async addNote({ sessionID, tool, args }, result) {
      const note = await toolbox.noteAfter(sessionID, tool, args);
      if (note && typeof result?.output === "string") result.output += `\n\n${note}`;
    },
  };
}
