import type { Host } from "../ipc/host";
import type { Problem, Reply, Request } from "../ipc/wire";
import { Errands } from "./errands.svelte";
import { asProblem } from "./problem";
import { t } from "./text";

/** Sends a request that is answered with data of one type. */
export async function query<T extends Reply["type"]>(host: Host, request: Request, type: T) {
  const reply = await host.request(request);
  if (reply.type !== type) throw new Error(t("reply-unexpected"));
  return reply as Extract<Reply, { type: T }>;
}

/** One thing that the user sets off. It runs once at a time. */
export class Action extends Errands {
  override run(work: () => Promise<unknown>): Promise<void> {
    return super.run(work, this);
  }
}

/** Asks for a list of all machines, and gives the way to ask for this machine's part of it alone. */
export function everywhere<T>(list: Request, read: (request: Request) => Promise<T>) {
  return [read(list), () => read({ type: "own_part", list })] as const;
}

/** A nearby host has answered by then, and its rows come with the others. */
const UNNOTICED_MS = 50;

/** Data from the daemon. The old value stays during a reload, and only the latest load counts. */
export class Remote<T> {
  value = $state.raw<T>();
  problem = $state.raw<Problem | null>(null);
  #latest?: Promise<T>;

  /** What `meanwhile` gives stands in for a first value that is late. */
  async load(loading: Promise<T>, meanwhile?: () => Promise<T>): Promise<void> {
    this.#latest = loading;
    const timer = meanwhile && setTimeout(() => void this.#standIn(loading, meanwhile), UNNOTICED_MS);
    try {
      const value = await loading;
      if (this.#latest === loading) [this.value, this.problem] = [value, null];
    } catch (error) {
      if (this.#latest === loading) this.problem = asProblem(error);
    }
    clearTimeout(timer);
  }

  async #standIn(loading: Promise<T>, meanwhile: () => Promise<T>): Promise<void> {
    const isWanted = () => this.#latest === loading && this.value === undefined;
    // Its failure is for the load itself to report.
    const value = isWanted() ? await meanwhile().catch(() => undefined) : undefined;
    if (isWanted()) this.value = value;
  }
}
