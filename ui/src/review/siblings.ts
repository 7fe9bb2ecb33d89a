import type { Ask } from "../ipc/wire";

/** The other permissions that the same agent waits on. opencode rejects them along with this one. */
export function siblingsOf(ask: Ask, asks: Ask[]): Ask[] {
  if (ask.session === null || ask.kind === "question") return [];
  const sameAgent = asks.filter(({ session, subagent }) => session === ask.session && subagent === ask.subagent);
  return sameAgent.filter(({ id, kind }) => id !== ask.id && kind !== "question");
}
