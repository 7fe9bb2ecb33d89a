import type { Excerpt, ModelChoice, State, Target } from "../ipc/wire";
import type { IconName } from "../shared/Icon.svelte";
import { findSession, pathIn, sessionTitle } from "../shared/names";
import { t } from "../shared/text";

/** `title` serves for a session that loopbell has not seen at work. */
export function targetTitle(state: State | null, target: Target, title: string | undefined): string {
  switch (target.type) {
    case "session": {
      const known = findSession(state, target.id)?.title ?? title;
      return known === undefined ? t("prompt-session-id", { id: target.id }) : sessionTitle(known);
    }
    case "quick_session":
      return t("prompt-quick-session");
    case "new_session":
      return t("prompt-new-session");
    case "new_worktree":
      return t("prompt-new-worktree");
  }
}

export function targetIcon({ type }: Target): IconName {
  return ({ session: "idle", quick_session: "bolt", new_session: "plus", new_worktree: "branch" } as const)[type];
}

export function placeOf({ path, lines }: Excerpt, directory: string | null): string {
  const span = lines ? `:${[...new Set(lines)].join("-")}` : "";
  return pathIn(directory, path) + span;
}

export function modelWord({ model, variant }: ModelChoice): string {
  return variant === null ? model : `${model}:${variant}`;
}
