/**
 * A private server's password is out of reach, so the routes that loopbell uses are served from the plugin API.
 * @param {import("./server-v2.js").Context} ctx
 * @param {import("./server-v2.js").UnderWay} underWay
 * @param {import("./link.js").Call} call
 */
export async function serveRoute(ctx, { running, forms }, { method, path, body }) {
  const [sessionID, part = "", id, verb] = (path.split("?")[0] ?? "").split("/").slice(3);
  if (!path.startsWith("/api/session")) return [];
  if (sessionID === "active") return Object.fromEntries([...running].map((session) => [session, {}]));
  if (!sessionID) return ctx.session.create({ ...body });
  if (part === "") return ctx.session.get({ sessionID });
  if (part === "permission" && verb === "reply") return ctx.permission.reply({ ...body, sessionID, requestID: id });
  if (part === "permission") return ctx.permission.list({ sessionID });
  if (part === "prompt" || part === "interrupt" || part === "synthetic")
    return ctx.session[part]({ ...body, sessionID });
  if (part === "message") {
    const messages = /** @type {{ id: string }[]} */ (await ctx.session.context({ sessionID }));
    return id ? messages.find((message) => message.id === id) : messages.slice(-3).reverse();
  }
  if (part === "form" && !id) return [...forms.values()].filter((form) => form.sessionID === sessionID);
  throw new Error(`${method} ${path} was not found`);
}
