import type { Host } from "../ipc/host";
import type { Problem, Reply, Request } from "../ipc/wire";
import { t } from "./text";

/** Sends a request that is answered with data of one type. */
export async function query<T extends Reply["type"]>(host: Host, request: Request, type: T) {
  const reply = await host.request(request);
  if (reply.type !== type) throw new Error(t("reply-unexpected"));
  return reply as Extract<Reply, { type: T }>;
}

export function asProblem(error: unknown): Problem {
  if (typeof error === "object" && error !== null && "code" in error && "hint" in error) return error as Problem;
  return { code: "failed", message: error instanceof Error ? error.message : String(error), hint: null };
}

/** Something that the user set off. It runs once at a time, and its failure stays until the next try. */
export class Action {
  busy = $state(false);
  problem = $state.raw<Problem | null>(null);

  async run(work: () => Promise<unknown>): Promise<void> {
    if (this.busy) return;
    this.busy = true;
    this.problem = null;
    try {
      await work();
    } catch (error) {
      this.problem = asProblem(error);
    } finally {
      this.busy = false;
    }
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
