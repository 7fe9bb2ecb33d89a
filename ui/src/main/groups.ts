import type { Ask, Project, Session, Source, State } from "../ipc/wire";

export interface Group {
  directory: string | null;
  project: Project | undefined;
  source: Source;
  sessions: { session: Session; asks: Ask[] }[];
  /** Asks whose session is not known. */
  looseAsks: Ask[];
}

/** Every root session and every ask, under its folder. What has no folder comes last. */
export function groupByProject(state: State): Group[] {
  const roots = state.sessions.filter(({ parent }) => parent === null);
  const loose = state.asks.filter((ask) => !roots.some(({ id }) => id === ask.session));
  const directories = new Set([...state.projects, ...roots, ...loose].map(({ directory }) => directory));
  if (directories.delete(null)) directories.add(null);

  return [...directories].map((directory) => {
    const project = state.projects.find((project) => project.directory === directory);
    const sessions = roots.filter((session) => session.directory === directory);
    // The weakest source decides, since one folder can be open in an old and a new opencode at once.
    const sources = [project?.source, ...sessions.map(({ source }) => source)];
    return {
      directory,
      project,
      source: (["log", "service", "bridge"] as const).find((source) => sources.includes(source)) ?? "log",
      sessions: sessions.map((session) => ({ session, asks: state.asks.filter((ask) => ask.session === session.id) })),
      looseAsks: loose.filter((ask) => ask.directory === directory),
    };
  });
}
