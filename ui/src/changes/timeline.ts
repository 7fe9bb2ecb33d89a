import type { Change, ChangeState, Gap, RollbackScope } from "../ipc/wire";
import { bucket } from "../shared/bucket";

export type Origin = Pick<Change, "session" | "title" | "directory" | "turn" | "prompt">;

/** A session, one of its turns, or one change of that turn. */
export interface Entry {
  key: string;
  kind: "session" | "turn" | "change";
  parent: string | null;
  /** Its place among its siblings, from 1, and their number. */
  place: [number, number];
  /** That of its newest work. */
  origin: Origin;
  /** Newest first. */
  changes: Change[];
  gaps: Gap[];
  children: Entry[];
}

type Work = Change | Gap;

export const turnKey = (session: string, turn: number) => `turn-${turn}-${session}`;

const isChange = (work: Work) => "id" in work;
const LEVELS = [
  { kind: "session", keyOf: ({ session }: Work) => `session-${session}` },
  { kind: "turn", keyOf: ({ session, turn }: Work) => turnKey(session, turn) },
  { kind: "change", keyOf: (work: Work) => (isChange(work) ? `change-${work.id}` : "") },
] as const;

function entriesOf(work: Work[], depth: number, parent: string | null): Entry[] {
  const level = LEVELS[depth];
  if (!level) return [];
  const groups = bucket(level.kind === "change" ? work.filter(isChange) : work, level.keyOf);
  return [...groups].map(([key, work], index) => ({
    key,
    kind: level.kind,
    parent,
    place: [index + 1, groups.size],
    origin: work[0] as Work,
    changes: work.filter(isChange),
    gaps: work.filter((work): work is Gap => !isChange(work)),
    children: entriesOf(work, depth + 1, key),
  }));
}

/** The sessions, newest first at every level. */
export function timeline(changes: Change[], gaps: Gap[]): Entry[] {
  const work = [...changes, ...gaps].sort((a, b) => b.at - a.at);
  return entriesOf(work, 0, null);
}

/** Each entry, followed by those under it unless it is folded. */
export function flatten(entries: Entry[], folded?: ReadonlySet<string>): Entry[] {
  return entries.flatMap((entry) => (folded?.has(entry.key) ? entry : [entry, ...flatten(entry.children, folded)]));
}

export function jointState(parts: { state: ChangeState }[]): ChangeState {
  const first = parts[0]?.state ?? "applied";
  return parts.every(({ state }) => state === first) ? first : "partly_rolled_back";
}

/** The changes that rolling it back takes in. Those of shell commands go only when they are picked by name. */
export function reached({ kind, changes }: Entry): Change[] {
  return kind === "change" ? changes : changes.filter(({ cause }) => cause !== "shell");
}

export function canRollBack({ files }: Change): boolean {
  return files.some(({ state, recorded }) => recorded && state !== "rolled_back");
}

export function scopeOf({ kind, origin: { session, turn }, changes }: Entry): RollbackScope {
  if (kind === "change") return { type: "changes", ids: changes.map(({ id }) => id) };
  return kind === "turn" ? { type: "turn", session, turn } : { type: "session", session };
}

export function filesOf(changes: Change[]) {
  return changes.flatMap(({ files, cause }) => files.map((file) => ({ ...file, cause })));
}
