import { details } from "../src/fake/details";
import type { FakeHost } from "../src/fake/host";
import { project, session } from "../src/fake/samples";
import type { Ask } from "../src/ipc/wire";
import "../src/review/ReviewWindow.svelte";
import { open, pass, sent } from "./window";

export const CTRL = { ctrlKey: true };
export const CTRL_SHIFT = { ctrlKey: true, shiftKey: true };
export const NO_FEEDBACK = { message: "", comments: [] };

export const show = (asks: Ask[], fields: Partial<FakeHost> = {}) =>
  open(
    { view: { type: "review", ask: null } },
    { asks, projects: [project()], sessions: [session()] },
    { details, ...fields },
  );

/** The window, once it takes answers. */
export async function armed(asks: Ask[], fields: Partial<FakeHost> = {}) {
  const host = await show(asks, fields);
  await pass(420);
  return host;
}

export const answers = (host: FakeHost) => sent(host, "answer").map(({ answer }) => answer);
