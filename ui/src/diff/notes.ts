import { t } from "../shared/text";
import type { Side } from "./rows";

/** The changes to a file that its lines do not show. */
export function unseenChanges(before: Side, after: Side): string[] {
  const notes: string[] = [];
  if (before.endings !== after.endings && before.endings !== "none" && after.endings !== "none") {
    notes.push(t("diff-endings", { before: before.endings, after: after.endings }));
  }
  if (before.bom !== after.bom) notes.push(after.bom ? t("diff-bom-added") : t("diff-bom-removed"));
  if (before.finalNewline !== after.finalNewline && before.lines.length > 0 && after.lines.length > 0) {
    notes.push(after.finalNewline ? t("diff-newline-added") : t("diff-newline-removed"));
  }
  return notes;
}
