import type { Alert, Overlay, Step } from "../ipc/wire";
import { activityWords } from "../shared/activity";
import type { IconName } from "../shared/Icon.svelte";
import { pathIn } from "../shared/names";
import { t } from "../shared/text";

/** A step in plain words, with the shape of the state that it leaves the loop in. */
function describe({ what, directory }: Pick<Step, "what" | "directory">): { icon: IconName; words: string } {
  switch (what.type) {
    case "started":
      return { icon: "working", words: t("step-started") };
    case "tool":
      return { icon: "working", words: activityWords(what.activity, directory) };
    case "edited":
      return { icon: "working", words: t("step-edited", { path: pathIn(directory, what.path) }) };
    case "asked":
      return { icon: "waiting", words: t("step-asked", { summary: what.summary }) };
    case "answered":
      return { icon: "working", words: what.approved ? t("step-answered") : t("step-rejected") };
    case "retrying":
      return { icon: "retrying", words: t("step-retrying", { reason: what.reason.replace(/\s+/g, " ") }) };
    case "finished":
      return { icon: "done", words: t("state-done") };
    case "failed":
      return { icon: "failed", words: t("step-failed", { reason: what.reason.replace(/\s+/g, " ") }) };
    case "stopped":
      return { icon: "idle", words: t("step-stopped") };
  }
}

/** A failure always ends the list, even where the exclude list has kept its step out. */
export function describeSteps({ steps, failure, directory }: Overlay, alerts: Alert[]) {
  const lines = steps.map(describe);
  const reason = alerts.find(({ id }) => id === failure)?.reason;
  if (!reason || steps.at(-1)?.what.type === "failed") return lines;
  return [...lines, describe({ what: { type: "failed", reason }, directory })];
}
