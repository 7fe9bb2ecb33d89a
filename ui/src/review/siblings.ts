import type { Ask } from "../ipc/wire";

/** The other permissions that the same session waits on. opencode rejects them along with this one. */
export function siblingsOf(ask: Ask, asks: Ask[]): Ask[] {
  if (ask.session === null) return [];
  return asks.filter((other) => other.id !== ask.id && other.session === ask.session && other.kind !== "question");
}
