import { EXCERPT } from "./marks";
import { notesOn } from "./notes";
import type { Row } from "./rows";
import type { Sheet } from "./sheet.svelte";

/** A row that is in view for less than this was only scrolled past. */
export const GLANCE_MS = 250;

const seenOf = new WeakMap<Sheet, Set<string>>();

/**
 * Notes that a row was read, and tells whether every changed line and note of its file now has been.
 * That never holds for a file that cannot be drawn exactly, or that changes a line too long to draw whole.
 */
export function see(row: Row): boolean {
  const { sheet, type, run } = row;
  if (sheet.shown.content.type !== "text" || (type !== "notes" && !run)) return false;
  const seen = seenOf.get(sheet) ?? new Set();
  seenOf.set(sheet, seen);
  if (type === "notes") seen.add(type);
  for (const side of ["before", "after"] as const) {
    const line = row[side];
    if (line !== undefined && sheet[side].text(line).length <= EXCERPT) seen.add(`${side} ${line}`);
  }
  const lines = sheet.stretches.reduce((sum, { run }) => sum + (run ? run.before[1] + run.after[1] : 0), 0);
  return seen.size === lines + Math.min(1, notesOn(sheet, null).length);
}
