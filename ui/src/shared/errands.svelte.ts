import { SvelteSet } from "svelte/reactivity";
import type { Problem } from "../ipc/wire";
import { asProblem } from "./problem";

/** Things that the user sets off side by side, so that a slow one swallows no other. A failure stays until the next. */
export class Errands {
  problem = $state.raw<Problem | null>(null);
  readonly #running = new SvelteSet<unknown>();

  get busy(): boolean {
    return this.#running.size > 0;
  }

  /** One with a `name` is not begun again while it runs, as by a double click. */
  async run(work: () => Promise<unknown>, name: unknown = {}): Promise<void> {
    if (this.#running.has(name)) return;
    this.#running.add(name);
    this.problem = null;
    try {
      await work();
    } catch (error) {
      this.problem = asProblem(error);
    } finally {
      this.#running.delete(name);
    }
  }
}
