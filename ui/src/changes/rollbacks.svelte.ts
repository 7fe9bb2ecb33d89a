import type { Host } from "../ipc/host";
import type { Conflict, Resolution } from "../ipc/wire";
import { Action } from "../shared/requests.svelte";
import { t } from "../shared/text";
import { outcomeOf, type Job, type Outcome } from "./outcome";

/** A job that has written nothing, and waits for the user's choices. */
export interface Halted {
  job: Job;
  conflicts: Conflict[];
  /** The choices of earlier rounds. */
  resolutions: Resolution[];
}

/** A window's rollbacks, one at a time, with how the last one ended. */
export class Rollbacks extends Action {
  outcome = $state.raw<Outcome | null>(null);
  halted = $state.raw<Halted | null>(null);
  readonly #host: Host;
  readonly #onrewritten: () => void;

  constructor(host: Host, onrewritten: () => void) {
    super();
    this.#host = host;
    this.#onrewritten = onrewritten;
  }

  start(job: Job): void {
    if (this.halted) return;
    void this.run(() => {
      this.outcome = null;
      return this.#send(job, []);
    });
  }

  /** Undoes what `outcome` tells of. If that fails, it is still on offer. */
  undo({ job, rollback }: Outcome): void {
    void this.run(() => this.#send({ ...job, request: { type: "redo", rollback }, undoes: !job.undoes }, []));
  }

  settle({ job, resolutions: earlier }: Halted, resolutions: Resolution[]): void {
    const standing = earlier.filter(({ path }) => !resolutions.some((newer) => newer.path === path));
    void this.run(() => this.#send(job, [...standing, ...resolutions]));
  }

  dismiss(): void {
    this.outcome = null;
  }

  giveUp(): void {
    if (!this.busy) this.halted = this.problem = null;
  }

  async #send(job: Job, resolutions: Resolution[]): Promise<void> {
    const reply = await this.#host.request({ ...job.request, resolutions });
    if (reply.type === "conflicts") {
      this.halted = { job, conflicts: reply.conflicts, resolutions };
    } else if (reply.type === "rewritten") {
      [this.halted, this.outcome] = [null, outcomeOf(job, reply, resolutions)];
      this.#onrewritten();
    } else if (reply.type === "went_back") {
      const isNews = reply.paths.length + reply.left.length + reply.gaps.length > 0;
      [this.halted, this.outcome] = [null, isNews ? outcomeOf(job, reply, resolutions) : null];
      this.#onrewritten();
      job.forked?.(reply.session, reply.prompt);
    } else {
      throw new Error(t("reply-unexpected"));
    }
  }
}
