import type { Activity } from "../ipc/wire";
import { pathIn } from "./names";
import { t } from "./text";

/** A tool call in plain words, with paths as they read inside `directory`. */
export function activityWords({ kind, target }: Activity, directory: string | null): string {
  switch (kind) {
    case "read":
      return t("doing-read", { target: pathIn(directory, target) });
    case "edit":
      return t("doing-edit", { target: pathIn(directory, target) });
    case "command":
      return t("doing-command", { target });
    case "search":
      return t("doing-search", { target });
    case "web":
      return t("doing-web", { target });
    case "subagent":
      return t("doing-subagent", { target });
    case "other":
      return t("doing-other", { target });
  }
}
