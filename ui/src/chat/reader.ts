import { createContext } from "svelte";
import type { Change, ChatMatch, ChatMessage } from "../ipc/wire";
import { setSetting, type Setting } from "../markdown/setting";

/** What any part of a conversation, however deep, may know of its tab and ask of it. */
export interface Reader extends Setting {
  readonly directory: string | null;
  readonly found: ChatMatch | undefined;
  /** Goes up whenever files change. */
  readonly revision: number;
  quote(text: string): void;
  open(session: string): void;
  change(id: string): Change | undefined;
  rollBack(change: string): void;
  fork(before: ChatMessage): void;
  goBack(to: ChatMessage): void;
}

const [useReader, provide] = createContext<Reader>();
export { useReader };

export function setReader(reader: Reader): void {
  setSetting(provide(reader));
}
