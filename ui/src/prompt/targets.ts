import type { Session, State, Target } from "../ipc/wire";
import { findSession, isReachable, projectName, sessionTitle } from "../shared/names";
import { t } from "../shared/text";

export interface Destination {
  target: Target;
  key: string;
  project: string | null;
  title: string;
  session?: Session;
}

export function describe(state: State | null, target: Target): Destination {
  if (target.type === "new_session") {
    const title = t("prompt-new-session", { project: projectName(state, target.directory) });
    return { target, key: `new ${target.directory}`, project: null, title };
  }
  const session = findSession(state, target.id);
  return {
    target,
    key: target.id,
    project: session ? projectName(state, session.directory) : null,
    title: session ? sessionTitle(session.title) : t("prompt-session-id", { id: target.id }),
    session,
  };
}

/** Everywhere that a prompt can go. */
export function destinations(state: State | null): Destination[] {
  if (!state) return [];
  const sessions = state.sessions.filter(({ parent, source }) => parent === null && isReachable(source));
  const projects = state.projects.filter(({ source }) => isReachable(source));
  return [
    ...sessions.map(({ id }) => describe(state, { type: "session", id })),
    ...projects.map(({ directory }) => describe(state, { type: "new_session", directory })),
  ];
}
