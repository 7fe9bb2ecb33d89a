import type { Ask, Project, Session, SessionState, Source, State, Usage } from "../ipc/wire";
import { bucket } from "../shared/bucket";

/** The checkouts of one repository, or a folder that is in none. */
export interface Group {
  key: string;
  repository: string | null;
  checkouts: Checkout[];
}

export interface Checkout {
  key: string;
  directory: string | null;
  project: Project | undefined;
  source: Source;
  /** Each root session, followed by its subagents. */
  rows: Row[];
  /** Asks whose session is not known. */
  looseAsks: Ask[];
}

export interface Row {
  key: string;
  session: Session;
  depth: number;
  /** On a root, the whole tree's. */
  usage: Usage;
  asks: Ask[];
}

/** Where each group, checkout and row stands, by its key. */
export type Places = ReadonlyMap<string, number>;

const RANK: Record<SessionState, number> = {
  waiting: 0,
  failed: 1,
  stalled: 1,
  retrying: 2,
  working: 2,
  done: 3,
  idle: 4,
  disconnected: 5,
};

/** Among projects only a need for the user counts, so that they do not trade places with every turn. */
function need({ rows, looseAsks }: Checkout): number {
  if (looseAsks.length > 0) return RANK.waiting;
  return rows.reduce((least, { session }) => Math.min(least, RANK[session.state]), RANK.working);
}

function total(rows: Row[]): Usage {
  const sum = (field: keyof Usage) => rows.reduce((sum, { usage }) => sum + usage[field], 0);
  return { tokens: sum("tokens"), cost_micros: sum("cost_micros") };
}

/** The weakest source decides, since one folder can be open in an old and a new opencode at once. */
function weakest(sources: (Source | undefined)[]): Source {
  return (["log", "service", "bridge", "gone"] as const).find((source) => sources.includes(source)) ?? "log";
}

/** Every session and ask under its folder, those that need the user first. What is `held` keeps its order. */
export function arrange(state: State, held: Places = new Map()): Group[] {
  function ordered<T extends { key: string }>(items: T[], rank: (item: T) => number): T[] {
    const place = ({ key }: T) => held.get(key) ?? held.size;
    return items.toSorted((a, b) => place(a) - place(b) || rank(a) - rank(b));
  }

  const ids = new Set<string | null>(state.sessions.map(({ id }) => id));
  const asksOf = bucket(state.asks, ({ session }) => (ids.has(session) ? session : null));
  const childrenOf = bucket(state.sessions, ({ parent }) => (ids.has(parent) ? parent : null));
  const [roots, loose] = [childrenOf.get(null) ?? [], asksOf.get(null) ?? []];
  const rootsIn = bucket(roots, ({ directory }) => directory);

  function trees(sessions: Session[], depth: number): Row[] {
    const rows = sessions.map((session) => {
      const asks = asksOf.get(session.id) ?? [];
      return { key: `session ${session.id}`, session, depth, usage: session.progress.usage, asks };
    });
    return ordered(rows, ({ session }) => RANK[session.state]).flatMap((row) => {
      const below = trees(childrenOf.get(row.session.id) ?? [], depth + 1);
      return [depth === 0 ? { ...row, usage: total([row, ...below]) } : row, ...below];
    });
  }

  const directories = new Set([...state.projects, ...roots, ...loose].map(({ directory }) => directory));
  if (directories.delete(null)) directories.add(null);
  const checkouts = [...directories].map((directory): Checkout => {
    const project = state.projects.find((project) => project.directory === directory);
    const sessions = rootsIn.get(directory) ?? [];
    return {
      key: `checkout ${directory}`,
      directory,
      project,
      source: weakest([project?.source, ...sessions.map(({ source }) => source)]),
      rows: trees(sessions, 0),
      looseAsks: loose.filter((ask) => ask.directory === directory),
    };
  });

  const groups = [...bucket(checkouts, ({ project, directory }) => project?.repository ?? directory)].map(
    ([repository, checkouts]) => ({ key: `group ${repository}`, repository, checkouts: ordered(checkouts, need) }),
  );
  return ordered(groups, ({ checkouts }) => Math.min(...checkouts.map(need)));
}

export function placesOf(groups: Group[]): Places {
  const checkouts = groups.flatMap(({ checkouts }) => checkouts);
  const all = [...groups, ...checkouts, ...checkouts.flatMap(({ rows }) => rows)];
  return new Map(all.map(({ key }, place) => [key, place]));
}
