import type { Change, Gap, Reply, Resolution, ReturnedPrompt, RollbackScope } from "../ipc/wire";
import { bucket } from "../shared/bucket";
import { filesOf } from "./timeline";

/** A rollback, or the undoing of one. */
export interface Job {
  request:
    | { type: "rollback"; scope: RollbackScope }
    | { type: "redo"; rollback: string | null }
    | { type: "go_back"; session: string; message: string };
  /** The project, for showing paths. */
  directory: string | null;
  /** The changes that it takes in, newest first, as far as they are known. */
  changes?: Change[];
  /** It puts the agent's work back. A `redo` of such a job is a rollback once more. */
  undoes?: boolean;
  /** It brings back a save that an edit overwrote. */
  restoresSave?: boolean;
  /** Going back to a message also forks its conversation, and hands back the message. */
  forked?: (session: string, prompt: ReturnedPrompt) => void;
}

export type Verdict = "restored" | "removed" | "reapplied" | "settled" | "kept" | "left";

export interface Outcome {
  job: Job;
  /** `null` if there is nothing to undo. */
  rollback: string | null;
  written: number;
  files: { key: string; path: string; verdict: Verdict }[];
  gaps: Gap[];
}

/** What happened to each file. */
export function outcomeOf(
  job: Job,
  { rollback, paths, left, gaps }: Extract<Reply, { type: "rewritten" | "went_back" }>,
  resolutions: Resolution[],
): Outcome {
  const applied = filesOf(job.changes ?? []).filter(({ state }) => state !== "rolled_back");
  const histories = bucket(applied, ({ path }) => path);
  const chosen = new Set(resolutions.map(({ path }) => path));
  const written = new Set(paths);

  function verdictOn(path: string): Verdict {
    if (!written.has(path)) return "kept";
    if (chosen.has(path)) return "settled";
    if (job.undoes) return "reapplied";
    return histories.get(path)?.at(-1)?.kind === "created" ? "removed" : "restored";
  }

  const files = [
    ...[...new Set([...paths, ...chosen])].map((path) => ({ path, verdict: verdictOn(path) })),
    ...left.map((path) => ({ path, verdict: "left" as const })),
  ];
  const keyed = files.map((file, index) => ({ ...file, key: String(index) }));
  return { job, rollback, written: paths.length, files: keyed, gaps };
}
