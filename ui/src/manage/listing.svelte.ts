import type { Host } from "../ipc/host";
import type { ConfigEdit, Reply, Request } from "../ipc/wire";
import { Errands } from "../shared/errands.svelte";
import { query, Remote } from "../shared/requests.svelte";

/** opencode takes a change up, and connects to a server, a moment later and without a word. */
const SECOND_LOOKS = [1000, 2000, 4000, 8000, 16_000];

/** The entries of one project, and the edits made to them. */
export class Listing {
  readonly entries = new Remote<Extract<Reply, { type: "extensions" }>>();
  readonly action = new Errands();
  latest = $state.raw<ConfigEdit | null>(null);

  readonly host: Host;
  readonly directory: string | null;
  #timer?: ReturnType<typeof setTimeout>;
  #round = 0;

  constructor(host: Host, directory: string | null) {
    [this.host, this.directory] = [host, directory];
  }

  /** The files are read at once, while opencode may take seconds to answer. */
  async refresh(filesFirst = false): Promise<void> {
    const round = this.stop();
    if (filesFirst || !this.entries.value) await this.#load(false);
    await this.#look(round, SECOND_LOOKS);
  }

  stop(): number {
    clearTimeout(this.#timer);
    return ++this.#round;
  }

  /** Rejects with a `Problem`. */
  async edit(request: Request): Promise<void> {
    try {
      this.latest = (await query(this.host, request, "config_edited")).edit;
    } finally {
      void this.refresh(true);
    }
  }

  change = (request: Request): Promise<void> => this.action.run(() => this.edit(request), JSON.stringify(request));

  #load(live: boolean): Promise<void> {
    return this.entries.load(query(this.host, { type: "extensions", directory: this.directory, live }, "extensions"));
  }

  async #look(round: number, [pause, ...later]: number[]): Promise<void> {
    if (round !== this.#round) return;
    await this.#load(true);
    const { extensions = [], uptake } = this.entries.value ?? {};
    const isUnderWay = extensions.some(({ status }) => status === "connecting" || status === "not_loaded");
    const isFresh = this.latest !== null && later.length >= SECOND_LOOKS.length - 2;
    if (pause && round === this.#round && (isUnderWay || isFresh || uptake === "after_turn")) {
      this.#timer = setTimeout(() => void this.#look(round, later), pause);
    }
  }
}
