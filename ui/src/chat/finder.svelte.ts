import { literal } from "../diff/search.svelte";
import type { Host } from "../ipc/host";
import type { ChatMatch } from "../ipc/wire";
import { query, Remote } from "../shared/requests.svelte";
import type { Thread } from "./thread.svelte";

/** A search through a whole conversation, the pages that are not loaded included. */
export class Finder {
  open = $state(false);
  /** Goes up each time that the search is asked for. */
  calls = $state(0);
  text = $state("");
  /** Counted back from the newest match. */
  #back = $state(0);
  readonly result = new Remote<{ text: string; matches: ChatMatch[]; more: boolean }>();

  readonly matches = $derived((this.open && this.result.value?.matches) || []);
  readonly at = $derived(this.matches.length - 1 - this.#back);
  readonly current = $derived(this.matches[this.at]);
  readonly pattern = $derived.by(() => {
    const text = this.open && this.result.value?.text;
    return text ? new RegExp(`(${literal(text)})`, "iu") : null;
  });

  readonly #host: Host;

  constructor(
    host: Host,
    readonly thread: Thread,
  ) {
    this.#host = host;
  }

  begin(): void {
    this.open = true;
    this.calls++;
  }

  async search(): Promise<void> {
    const { text, thread } = this;
    const request = { type: "find_in_chat", session: thread.session, query: text } as const;
    const nothing = Promise.resolve({ matches: [], more: false });
    const finding = text === "" ? nothing : query(this.#host, request, "chat_matches");
    await this.result.load(finding.then(({ matches, more }) => ({ text, matches, more })));
    this.#back = 0;
  }

  step(back: number): void {
    const count = this.matches.length;
    if (count > 0) this.#back = (this.#back + back + count) % count;
  }
}
