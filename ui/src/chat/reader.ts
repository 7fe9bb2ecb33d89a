import { createContext } from "svelte";
import type { Host } from "../ipc/host";
import type { Change, ChatMatch, ChatMessage } from "../ipc/wire";

/** What any part of a conversation, however deep, may know of its tab and ask of it. */
export interface Reader {
  readonly host: Host;
  readonly directory: string | null;
  /** What is being looked for, with the whole match as its one group. */
  readonly pattern: RegExp | null;
  readonly found: ChatMatch | undefined;
  /** Goes up whenever files change. */
  readonly revision: number;
  /** Runs an errand, and shows its failure. */
  run(work: () => Promise<unknown>): void;
  quote(text: string): void;
  open(session: string): void;
  change(id: string): Change | undefined;
  rollBack(change: string): void;
  fork(before: ChatMessage): void;
  goBack(to: ChatMessage): void;
}

export const [useReader, setReader] = createContext<Reader>();
