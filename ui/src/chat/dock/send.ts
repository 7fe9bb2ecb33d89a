import type { Host } from "../../ipc/host";
import type { Target } from "../../ipc/wire";
import { contentsOf } from "../../prompt/request";
import { query } from "../../shared/requests.svelte";
import { commandIn } from "../shell";
import type { Tab } from "../tabs.svelte";

export type Delivery = "steer" | "queue";

/** Sends a tab's draft. The box stays open meanwhile, so only what was sent is taken out of it. */
export async function send(host: Host, tab: Tab, target: Target, type: Delivery, drop_undo: boolean): Promise<void> {
  const { draft } = tab;
  const { text, attachments } = draft;
  const command = commandIn(text);
  let session;
  draft.target = target;
  if (command === null) {
    const prompt = { target, ...contentsOf(draft, null), delivery: { type }, drop_undo };
    ({ session } = await draft.attempt((id) => query(host, { type: "prompt", id, ...prompt }, "sent")));
    draft.attachments = draft.attachments.filter((attachment) => !attachments.includes(attachment));
    // The session has them now, and its terminal may change them.
    if (draft.agent === prompt.agent && draft.model === prompt.model) draft.agent = draft.model = null;
  } else {
    ({ session } = await draft.attempt((id) => query(host, { type: "run_shell", id, target, command }, "chat_made")));
  }
  if (draft.text.startsWith(text)) draft.text = draft.text.slice(text.length);
  draft.target = draft.tried = null;
  if (tab.session === null) tab.target = { type: "session", id: session };
}
