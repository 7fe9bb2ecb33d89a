import type { Host } from "../ipc/host";
import type { Change, Gap, Request } from "../ipc/wire";
import { everywhere, query, Remote } from "../shared/requests.svelte";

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
      const list = { type: "changes", directory: null, session: this.#session, limit: this.#limit } as const;
      await this.load(...everywhere(list, (request) => this.#read(request, list.limit)));
    }
    this.#reading = false;
  }

  showOlder(): void {
    this.#limit = Math.max(FIRST_PAGE, 4 * (this.value?.changes.length ?? 0));
    void this.refresh();
  }

  async #read(request: Request, limit: number): Promise<Page> {
    const { changes, gaps } = await query(this.#host, request, "changes");
    return { changes, gaps, more: changes.length >= limit };
  }
}
