import type { FileInsight, TouchedSymbol, Warning } from "../ipc/wire";
import { pathIn } from "../shared/names";
import { t } from "../shared/text";
import type { Sheet } from "./sheet.svelte";
import type { Side } from "./side";

export interface Note {
  tone: "info" | "warning";
  message: string;
  hint?: string;
  /** Its callers are listed. */
  symbol?: TouchedSymbol;
}

/** The changes to a file that its lines do not show. */
export function unseenChanges(before: Side, after: Side): string[] {
  const notes: string[] = [];
  if (before.endings !== after.endings && before.endings !== "none" && after.endings !== "none") {
    notes.push(t("diff-endings", { before: before.endings, after: after.endings }));
  }
  if (before.bom !== after.bom) notes.push(after.bom ? t("diff-bom-added") : t("diff-bom-removed"));
  if (before.finalNewline !== after.finalNewline && before.length > 0 && after.length > 0) {
    notes.push(after.finalNewline ? t("diff-newline-added") : t("diff-newline-removed"));
  }
  return notes;
}

function warningWords(warning: Warning): string {
  switch (warning) {
    case "outside_project":
      return t("diff-warning-outside");
    case "secrets":
      return t("diff-warning-secrets");
    case "ci":
      return t("diff-warning-ci");
    case "most_deleted":
      return t("diff-warning-most-deleted");
    case "corrupts":
      return t("diff-warning-corrupts");
    case "line_endings":
      return t("diff-warning-endings");
    case "overwrites":
      return t("diff-warning-overwrites");
  }
}

function insightNotes({ error_line: line, symbols, needs_index }: FileInsight): Note[] {
  const notes: Note[] = line === null ? [] : [{ tone: "warning", message: t("diff-syntax-error", { line }) }];
  for (const symbol of symbols) {
    const { name, count, signature } = symbol;
    if (signature === null) notes.push({ tone: "warning", message: t("diff-removes", { name, count }), symbol });
    else notes.push({ tone: "info", message: t("diff-redeclares", { name, count }), symbol });
  }
  if (needs_index) notes.push({ tone: "info", message: t("diff-needs-index"), hint: t("diff-needs-index-hint") });
  return notes;
}

/** All that is said between a file's header and its lines. */
export function notesOn({ shown, before, after, movedTo, insight }: Sheet, directory: string | null): Note[] {
  const { content, warnings, kind } = shown;
  const notes = warnings.map((warning): Note => ({ tone: "warning", message: warningWords(warning) }));
  const inform = (message: string) => notes.push({ tone: "info", message });
  if (movedTo !== null) {
    inform(t("diff-moved-to", { path: pathIn(directory, movedTo) }));
  } else if (content.type === "opaque") {
    const { before_size: before, after_size: after } = content;
    inform(before + after === 0 ? t("diff-unavailable") : t("diff-opaque", { kind, before, after }));
  } else if (content.type === "inexact") {
    notes.push({ tone: "warning", message: t("diff-inexact"), hint: t("diff-inexact-hint") });
  } else {
    if (content.lossy) notes.push({ tone: "info", message: t("diff-lossy"), hint: t("diff-lossy-hint") });
    const unseen = unseenChanges(before, after);
    if (unseen.length > 0) inform(unseen.join(" "));
    if (before.length + after.length === 0) inform(t("diff-empty"));
    else if (content.before === content.after && !content.lossy) inform(t("diff-same"));
  }
  return insight ? [...notes, ...insightNotes(insight)] : notes;
}
