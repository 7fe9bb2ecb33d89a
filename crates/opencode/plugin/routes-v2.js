/** @param {unknown} listing */
function dataOf(listing) {
  return /** @type {{ data: Record<string, unknown>[] }} */ (listing).data;
}

/**
 * Provider keys are among a model's settings, and they stay in opencode.
 * @param {object} ctx
 * @param {"agent" | "command" | "model" | "skill"} topic
 */
async function listOffers(ctx, topic) {
  const offers = /** @type {Record<typeof topic, { list: import("./server-v2.js").Operation }>} */ (ctx)[topic];
  return dataOf(await offers.list({})).map((offer) => {
    const { id, name, description, mode, hidden, model, providerID, enabled, limit, variants } = offer;
    const ids = /** @type {{ id: string }[]} */ (variants ?? []).map((variant) => ({ id: variant.id }));
    return { id, name, description, mode, hidden, model, providerID, enabled, limit, variants: ids };
  });
}

/** @param {object} ctx */
async function defaultModel(ctx) {
  const { model } = /** @type {{ model: { default(): Promise<{ data?: Record<string, unknown> }> } }} */ (ctx);
  const { data } = await model.default();
  return { id: data?.id, providerID: data?.providerID };
}

/**
 * A private server's password is out of reach, so the routes that loopbell uses are served from the plugin API.
 * @param {import("./server-v2.js").Context} ctx
 * @param {import("./server-v2.js").UnderWay} underWay
 * @param {import("./link.js").Call} call
 */
export async function serveRoute(ctx, { running, forms }, { method, path, body }) {
  const { pathname, searchParams } = new URL(path, "http://opencode");
  const [topic, sessionID, part = "", id, verb] = pathname.split("/").slice(2);
  const limit = Number(searchParams.get("limit") ?? 3);
  if (pathname === "/api/model/default") return defaultModel(ctx);
  if (topic === "agent" || topic === "command" || topic === "model" || topic === "skill") return listOffers(ctx, topic);
  if (topic !== "session") return [];
  if (sessionID === "active") return Object.fromEntries([...running].map((session) => [session, {}]));
  const search = searchParams.get("search") ?? undefined;
  if (!sessionID && method === "GET") return dataOf(await ctx.session.list({ parentID: null, limit, search }));
  if (!sessionID) return ctx.session.create({ ...body });
  if (part === "" && method === "PATCH") return ctx.session.update({ ...body, sessionID });
  if (part === "" && method === "DELETE") return ctx.session.remove({ sessionID });
  if (part === "") return ctx.session.get({ sessionID });
  if (part === "permission" && verb === "reply") return ctx.permission.reply({ ...body, sessionID, requestID: id });
  if (part === "permission") return ctx.permission.list({ sessionID });
  if (["prompt", "command", "interrupt", "synthetic", "compact"].includes(part))
    return ctx.session[part]({ ...body, sessionID });
  if (part === "agent") return ctx.session.switchAgent({ ...body, sessionID });
  if (part === "model") return ctx.session.switchModel({ ...body, sessionID });
  if (part === "message") {
    const messages = /** @type {{ id: string, type: string }[]} */ (await ctx.session.context({ sessionID }));
    const wanted = messages.filter((message) => message.type === (searchParams.get("type") ?? message.type));
    const cursor = searchParams.get("cursor");
    const end = cursor ? wanted.findIndex((message) => message.id === cursor) : wanted.length;
    const page = wanted.slice(0, Math.max(end, 0)).slice(-limit).reverse();
    const found = id ? messages.find((message) => message.id === id) : page;
    if (found) return found;
  }
  if (part === "form" && !id) return [...forms.values()].filter((form) => form.sessionID === sessionID);
  throw new Error(`${method} ${path} was not found`);
}
