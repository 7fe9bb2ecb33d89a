import type { Ask, SessionState, Source, State } from "../ipc/wire";
import { labelOf } from "./machines";
import { t } from "./text";
import { visibleLine } from "./visible";

export function baseName(path: string): string {
  return path.split(/[\\/]/).findLast(Boolean) ?? path;
}

/** A folder of another machine keeps its label. */
export function folderName(path: string): string {
  const label = labelOf(path);
  return label === null ? baseName(path) : `${label}:${baseName(path.slice(label.length + 1))}`;
}

/** A path as it reads inside its project. One outside the project stays absolute. */
export function pathIn(directory: string | null, path: string): string {
  const inside = directory && path.startsWith(directory) && /[\\/]/.test(path.charAt(directory.length));
  return visibleLine(inside ? path.slice(directory.length + 1) : path);
}

export function projectName(state: State | null, directory: string | null): string {
  if (directory === null) return t("project-unknown");
  return visibleLine(state?.projects.find((project) => project.directory === directory)?.name ?? folderName(directory));
}

export function sessionTitle(title: string | undefined): string {
  return title ? visibleLine(title) : t("session-untitled");
}

export function findSession(state: State | null, id: string | null) {
  return state?.sessions.find((session) => session.id === id);
}

export function isRunning(state: SessionState): boolean {
  return ["working", "waiting", "retrying", "stalled"].includes(state);
}

/** Nothing can be sent to an opencode that has exited, or that is known from its log alone. */
export function isReachable(source: Source): boolean {
  return source === "bridge" || source === "service";
}

export function stateWord(state: SessionState): string {
  return {
    working: t("state-working"),
    waiting: t("state-waiting"),
    retrying: t("state-retrying"),
    stalled: t("state-stalled"),
    failed: t("state-failed"),
    done: t("state-done"),
    idle: t("state-idle"),
    disconnected: t("state-disconnected"),
  }[state];
}

export function askWord(ask: Ask): string {
  if (ask.unconfirmed) return t("ask-unconfirmed");
  return {
    edit: t("ask-edit"),
    command: t("ask-command"),
    question: t("ask-question"),
    other: t("ask-other"),
  }[ask.kind];
}
