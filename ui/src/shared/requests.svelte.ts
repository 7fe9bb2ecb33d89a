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

/** Data from the daemon. The old value stays during a reload, and only the latest load counts. */
export class Remote<T> {
  value = $state.raw<T>();
  problem = $state.raw<Problem | null>(null);
  #latest?: Promise<T>;

  async load(loading: Promise<T>): Promise<void> {
    this.#latest = loading;
    try {
      const value = await loading;
      if (this.#latest === loading) [this.value, this.problem] = [value, null];
    } catch (error) {
      if (this.#latest === loading) this.problem = asProblem(error);
    }
  }
}
