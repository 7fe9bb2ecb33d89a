import type { Host } from "../ipc/host";
import type { Change, Gap } from "../ipc/wire";
import { query, Remote } from "../shared/requests.svelte";

const FIRST_PAGE = 500;

interface Page {
  changes: Change[];
  gaps: Gap[];
  /** There may be older ones. */
  more: boolean;
}

/** The newest recorded changes, of one session or of all. */
export class Listing extends Remote<Page> {
  readonly #host: Host;
  readonly #session: string | null;
  #limit = FIRST_PAGE;
  #reading = false;
  #stale = false;

  constructor(host: Host, session: string | null) {
    super();
    this.#host = host;
    this.#session = session;
  }

  /** However often this is called during a read, one more read follows. */
  async refresh(): Promise<void> {
    this.#stale = true;
    if (this.#reading) return;
    this.#reading = true;
    while (this.#stale) {
      this.#stale = false;
      await this.load(this.#read(this.#limit));
    }
    this.#reading = false;
  }

  showOlder(): void {
    this.#limit = Math.max(FIRST_PAGE, 4 * (this.value?.changes.length ?? 0));
    void this.refresh();
  }

  async #read(limit: number): Promise<Page> {
    const request = { type: "changes", directory: null, session: this.#session, limit } as const;
    const { changes, gaps } = await query(this.#host, request, "changes");
    return { changes, gaps, more: changes.length >= limit };
  }
}
