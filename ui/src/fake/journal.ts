import { jointState } from "../changes/timeline";
import type { Change, Conflict, Detail, Gap, JournalReply, JournalRequest, Problem, RollbackScope } from "../ipc/wire";

interface Recorded {
  changes: Change[];
  gaps: Gap[];
  details: Record<string, Detail>;
  /** What the next rollback or redo meets, until each is resolved under its seal. */
  conflicts: Conflict[];
}

type Marked = Pick<Recorded, "changes" | "details">;

function reaches(scope: RollbackScope, change: Change): boolean {
  if ("change" in scope) return scope.change === change.id;
  if (scope.type === "changes") return scope.ids.includes(change.id);
  return covers(scope, change);
}

function covers(scope: RollbackScope, { session, turn }: Change | Gap): boolean {
  return "session" in scope && scope.session === session && (scope.type === "session" || scope.turn === turn);
}

/** Keeps the states of changes and hunks as the daemon would, without any files. */
export class FakeJournal {
  readonly #recorded: Recorded;
  readonly #undo: { id: string; paths: string[]; before: Marked }[] = [];
  #count = 0;

  constructor(recorded: Recorded) {
    this.#recorded = recorded;
  }

  reply(request: JournalRequest): JournalReply {
    if (request.type === "changes") {
      const wanted = ({ session }: Change | Gap) => (request.session ?? session) === session;
      const { changes, gaps } = this.#recorded;
      return {
        type: "changes",
        changes: changes.filter(wanted).slice(0, request.limit ?? 50),
        gaps: gaps.filter(wanted),
      };
    }
    const conflicts = this.#recorded.conflicts.filter(
      ({ path, seal }) => !request.resolutions.some((it) => it.path === path && it.seal === seal),
    );
    if (conflicts.length > 0) return { type: "conflicts", conflicts };
    this.#recorded.conflicts = [];
    return request.type === "rollback" ? this.#rollBack(request.scope) : this.#redo(request.rollback);
  }

  #rollBack(scope: RollbackScope): JournalReply {
    const { changes, details, gaps } = this.#recorded;
    const [paths, left] = [new Set<string>(), new Set<string>()];
    this.#recorded.details = { ...details };
    this.#recorded.changes = changes.map((change) => {
      if (!reaches(scope, change)) return change;
      if (change.cause !== "shell" || !("session" in scope)) return this.#mark(change, scope, paths);
      for (const { path } of change.files) left.add(path);
      return change;
    });
    const rollback = this.#remember([...paths], { changes, details });
    return {
      type: "rewritten",
      rollback,
      paths: [...paths],
      left: [...left],
      gaps: gaps.filter((gap) => covers(scope, gap)),
    };
  }

  #remember(paths: string[], before: Marked): string {
    const id = `rollback-${++this.#count}`;
    this.#undo.push({ id, paths, before });
    return id;
  }

  #mark(change: Change, scope: RollbackScope, written: Set<string>): Change {
    const picked = (path: string, hunk: number) =>
      scope.type === "hunks" ? scope.hunks.includes(hunk) : scope.type !== "files" || scope.paths.includes(path);
    const detail = this.#recorded.details[change.id];
    const diffs = (detail?.type === "edit" ? detail.files : []).map((diff) => ({
      ...diff,
      hunks: diff.hunks.map((hunk) => ({ ...hunk, rolled_back: hunk.rolled_back || picked(diff.path, hunk.number) })),
    }));
    if (detail) this.#recorded.details[change.id] = { type: "edit", files: diffs };
    const files = change.files.map((file) => {
      const hunks = diffs.find(({ path }) => path === file.path)?.hunks ?? [{ number: 0, rolled_back: true }];
      if (!file.recorded || !hunks.some(({ number }) => picked(file.path, number))) return file;
      if (file.state !== "rolled_back") written.add(file.path);
      return {
        ...file,
        state: jointState(hunks.map((hunk) => ({ state: hunk.rolled_back ? "rolled_back" : "applied" }))),
      };
    });
    return { ...change, files, state: jointState(files) };
  }

  #redo(rollback: string | null): JournalReply {
    const index = this.#undo.findLastIndex(({ id }) => (rollback ?? id) === id);
    const [undone] = index < 0 ? [] : this.#undo.splice(index, 1);
    if (!undone) throw { code: "refused", message: "There is no rollback to undo.", hint: null } satisfies Problem;
    const { changes, details } = this.#recorded;
    Object.assign(this.#recorded, undone.before);
    return {
      type: "rewritten",
      rollback: this.#remember(undone.paths, { changes, details }),
      paths: undone.paths,
      left: [],
      gaps: [],
    };
  }
}
