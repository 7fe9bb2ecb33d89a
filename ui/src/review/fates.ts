import type { Fate } from "../ipc/wire";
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
export function fateWords(fate: Fate): { word: string; sentence: string; icon: IconName } {
  return { word: t("review-fate-word", { fate }), sentence: t("review-fate", { fate }), icon: ICONS[fate] };
}
