import type { Fate, Settlement } from "../ipc/wire";
import type { IconName } from "../shared/Icon.svelte";
import { t } from "../shared/text";

const ICONS: Record<Fate, IconName> = {
  allowed: "done",
  allowed_elsewhere: "done",
  partly_applied: "done",
  rejected: "close",
  rejected_elsewhere: "close",
  sent_back: "retrying",
  dropped: "idle",
};

/** How an ask ended: in a word or two, in a sentence, and as a shape. */
export function fateWords({ fate, kind }: Pick<Settlement, "fate" | "kind">) {
  const isAnswered = kind === "question" && (fate === "allowed" || fate === "allowed_elsewhere");
  const told = { fate: isAnswered ? "answered" : fate };
  return { word: t("review-fate-word", told), sentence: t("review-fate", told), icon: ICONS[fate] };
}
