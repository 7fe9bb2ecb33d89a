import type { Host } from "../ipc/host";
import type { LogEntry, LogFilter, Problem } from "../ipc/wire";
import { asProblem } from "../shared/problem";
import { query } from "../shared/requests.svelte";

export const MAX_LINES = 1000;
const MAX_CHARACTERS = 4 << 20;
const LINES_PER_REPLY = 500;
/** Lets a busy log gather into batches. */
const BREATH_MS = 100;
const RETRY_MS = 2000;

export interface Line extends LogEntry {
  key: number;
}

/** The newest lines that fit the limits, and always the very last. */
function bounded(lines: Line[]): Line[] {
  let room = MAX_CHARACTERS;
  const firstOver = lines.findLastIndex(({ text, raw }) => (room -= text.length + raw.length) < 0);
  return lines.slice(Math.max(Math.min(firstOver + 1, lines.length - 1), lines.length - MAX_LINES));
}

/** The end of the log under one filter. */
export class Tail {
  /** `undefined` until the first reply. */
  lines = $state.raw<Line[]>();
  problem = $state.raw<Problem | null>(null);
  #cursor: string | null = null;
  #count = 0;
  readonly #host: Host;
  readonly #filter: LogFilter;

  constructor(host: Host, filter: LogFilter) {
    this.#host = host;
    this.#filter = filter;
  }

  /** Reads on from where it left off, until the returned function is called. */
  follow(): () => void {
    let stopped = false;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const poll = async () => {
      const request = { filter: this.#filter, lines: LINES_PER_REPLY, cursor: this.#cursor };
      try {
        const { entries, cursor } = await query(this.#host, { type: "logs", ...request }, "logs");
        if (stopped) return;
        const added = entries.map((entry) => ({ ...entry, key: this.#count++ }));
        if (request.cursor === null) this.lines = bounded(added);
        else if (added.length > 0) this.lines = bounded([...(this.lines ?? []), ...added]);
        [this.#cursor, this.problem] = [cursor, null];
      } catch (error) {
        if (stopped) return;
        // The cursor may be what was refused.
        [this.#cursor, this.problem] = [null, asProblem(error)];
      }
      timer = setTimeout(poll, this.problem ? RETRY_MS : BREATH_MS);
    };
    void poll();
    return () => {
      stopped = true;
      clearTimeout(timer);
    };
  }
}
