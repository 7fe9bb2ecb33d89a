import { Toolbox, callTool } from "./tools.js";

// The code tools inside opencode 2.

/**
 * @typedef {{ permissions?: { action: string, resource: string, effect: string }[] }} RuledV2
 * @typedef {{ id: string, sessionID: string, messageID: string, agent: string, signal: AbortSignal }} ToolCallV2
 * @typedef {{ type: "text", text: string }} TextPart
 * @typedef {{ system: TextPart[], tools: Record<string, { description: string } | undefined> }} ContextHook
 * @typedef {{ sessionID: string, tool: string, input: unknown, result?: { content?: string | TextPart[] } }} AfterHook
 * @typedef {object} ToolsContext
 * @property {{ directory: string, project?: { directory: string } }} location
 * @property {{ get(input: object): Promise<{ data: RuledV2 }> }} agent
 * @property {{ assert(input: object): Promise<unknown> }} permission
 * @property {{ get(input: object): Promise<RuledV2>, hook(name: string, run: (event: ContextHook) => unknown): unknown }} session
 * @property {{ transform(change: (tools: { add(tool: object): void }) => void): unknown,
 *   hook(name: string, run: (event: AfterHook) => unknown): unknown }} tool
 */

/**
 * @param {ToolsContext} ctx
 * @param {ToolCallV2} call
 * @returns {Promise<import("./tools.js").ToolHost>}
 */
async function hostV2(ctx, { id, sessionID, messageID, agent, signal }) {
  const { directory, project } = ctx.location;
  const [{ data }, session] = await Promise.all([ctx.agent.get({ agentID: agent }), ctx.session.get({ sessionID })]);
  const rules = [...(data.permissions ?? []), ...(session.permissions ?? [])];
  const source = { type: "tool", messageID, id };
  return {
    directory,
    worktree: project?.directory ?? directory,
    base: (isInside) => (isInside ? directory : null),
    rules: rules.map(({ action, resource, effect }) => ({ permission: action, pattern: resource, action: effect })),
    ask: (action, resource, save) =>
      ctx.permission.assert({ sessionID, agent, action, resources: [resource], save: [save], source }),
    signal,
  };
}

/** @param {object} context */
export async function toolsV2(context) {
  const ctx = /** @type {ToolsContext} */ (context);
  const toolbox = new Toolbox(ctx.location.directory);
  const offered = await toolbox.tools();
  await ctx.tool.transform((tools) => {
    for (const { name, description, schema, onlyReads } of offered) {
      tools.add({
        name,
        description,
        input: schema,
        // Directly in the model's list, for every agent that may read.
        options: { codemode: false, ...(onlyReads && { permission: "read" }) },
        /**
         * @param {unknown} input
         * @param {ToolCallV2} call
         */
        execute: async (input, call) => ({ content: await callTool(name, input, await hostV2(ctx, call)) }),
      });
    }
  });
  await ctx.session.hook("context", async ({ system, tools }) => {
    const steering = tools.semantic_search && (await toolbox.steering());
    if (!steering) return;
    system.push({ type: "text", text: steering.rule });
    for (const [name, line] of Object.entries(steering.descriptions)) {
      const tool = tools[name];
      if (tool) tool.description += `\n${line}`;
    }
  });
  await ctx.tool.hook("execute.after", async ({ sessionID, tool, input, result }) => {
    const note = result && (await toolbox.noteAfter(sessionID, tool, input));
    if (!note || !result.content) return;
    const { content } = result;
    result.content = typeof content === "string" ? `${content}\n\n${note}` : [...content, { type: "text", text: note }];
  });
}
