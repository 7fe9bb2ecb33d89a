// Lays files out as one flat list of rows, of which only those in view are ever drawn.

import type { FileDiff, Hunk, Run } from "../ipc/wire";
import { notesOn } from "./notes";
import type { Sheet, Span, Stretch } from "./sheet.svelte";

export interface Row {
  /** An `entry` is in the list of files. A `bar` starts a hunk, stands for folded lines, or both. */
  type: "entry" | "heading" | "file" | "notes" | "bar" | "line";
  /** Grows down the list, and stays the same when lines unfold or the layout changes. */
  place: number;
  sheet: Sheet;
  /** From 0, on the sides that have this line. A bar has its first folded line as `after`. */
  before?: number;
  after?: number;
  folded?: number;
  hunk?: Hunk;
  /** Set on a changed line. */
  run?: Run;
}

/** A line as a comment names it: from 1, in the old file if it is `removed`, and otherwise in the new. */
export interface Spot {
  line: number;
  removed: boolean;
}

export interface Layout {
  split: boolean;
  /** Words to stand above a file. */
  heading?: (file: FileDiff) => string | undefined;
  /** Lines that are never folded. */
  pinned?: (file: FileDiff) => Spot[] | undefined;
}

export const CONTEXT = 3;
const SHORTEST_FOLD = 4;
/** The list of files, each heading and each file have a range of places this wide. */
const SECTOR = 2 ** 32;

/** The place of the first row of the file, the heading or the list that `place` is in. */
export const sectorOf = (place: number) => Math.floor(place / SECTOR) * SECTOR;

/** A created or deleted file has only one side to show. */
export const hasTwoSides = ({ before, after }: Sheet) => before.length > 0 && after.length > 0;

/** The parts of a stretch that are folded, by their offsets in it. */
function foldsIn({ after, length, run }: Stretch, isFirst: boolean, open: Span[]): Span[] {
  const kept = open.map(({ from, to }) => ({ from: from - after, to: to - after }));
  kept.push({ from: run ? length - CONTEXT : length, to: length });
  const folds: Span[] = [];
  let at = isFirst ? 0 : CONTEXT;
  for (const { from, to } of kept.sort((one, other) => one.from - other.from)) {
    if (Math.min(from, length) - at >= SHORTEST_FOLD) folds.push({ from: at, to: Math.min(from, length) });
    at = Math.max(at, to);
  }
  return folds;
}

/** A line's place is `origin` plus the number of lines above it on both sides. */
function addLines(rows: Row[], sheet: Sheet, origin: number, layout: Layout): void {
  const pinned = (layout.pinned?.(sheet.file) ?? []).filter(({ removed }) => !removed);
  const open = [...sheet.unfolded, ...sheet.aroundMatch, ...pinned.map(({ line }) => ({ from: line - 1, to: line }))];
  const split = layout.split && hasTwoSides(sheet);
  let current: Hunk | undefined;
  const addLine = (above: number, before?: number, after?: number, run?: Run) =>
    rows.push({ type: "line", place: origin + above, sheet, before, after, hunk: current, run });

  sheet.stretches.forEach((stretch, index) => {
    const { before, after, length, run, hunk } = stretch;
    const folds = sheet.isPatch ? [] : foldsIn(stretch, index === 0, open);
    const hunkStart = sheet.divided && hunk && hunk !== current ? Math.max(0, length - CONTEXT) : undefined;
    for (let at = 0; at <= length; at++) {
      const from = at;
      if (folds[0]?.from === at) at = folds.shift()?.to ?? at;
      if (at === hunkStart) current = hunk;
      const above = before + after + 2 * at;
      if (at > from || at === hunkStart) {
        const starts = at === hunkStart ? hunk : undefined;
        rows.push({
          type: "bar",
          place: origin + above - 0.5,
          sheet,
          after: after + from,
          folded: at - from,
          hunk: starts,
        });
      }
      if (at < length) addLine(above, before + at, after + at);
    }
    if (!run) return;

    const [[old, removed], [fresh, added]] = [run.before, run.after];
    if (split) {
      for (let at = 0; at < Math.max(removed, added); at++) {
        const above = old + fresh + Math.min(at, removed) + Math.min(at, added);
        addLine(above, at < removed ? old + at : undefined, at < added ? fresh + at : undefined, run);
      }
    } else {
      for (let at = 0; at < removed; at++) addLine(old + fresh + at, old + at, undefined, run);
      for (let at = 0; at < added; at++) addLine(old + fresh + removed + at, undefined, fresh + at, run);
    }
  });
}

export function rowsOf(sheets: Sheet[], layout: Layout): Row[] {
  const rows: Row[] = sheets.length > 1 ? sheets.map((sheet, place) => ({ type: "entry", place, sheet })) : [];
  sheets.forEach((sheet, index) => {
    const place = (2 * index + 2) * SECTOR;
    if (layout.heading?.(sheet.file)) rows.push({ type: "heading", place: place - SECTOR, sheet });
    rows.push({ type: "file", place, sheet });
    if (sheet.collapsed) return;
    if (notesOn(sheet, null).length > 0) rows.push({ type: "notes", place: place + 1, sheet });
    addLines(rows, sheet, place + 3, layout);
  });
  return rows;
}

export function patchRows(sheet: Sheet): Row[] {
  const rows: Row[] = [];
  addLines(rows, sheet, 0, { split: false });
  return rows;
}

/** The lines of a row that can take a comment, the old one first. */
export function spotsOf({ type, sheet, before, after, run }: Row): Spot[] {
  if (type !== "line" || sheet.isPatch) return [];
  const old = run && before !== undefined ? [{ line: before + 1, removed: true }] : [];
  return after === undefined ? old : [...old, { line: after + 1, removed: false }];
}

export const isAt = (one: Spot, other: Spot) => one.line === other.line && one.removed === other.removed;
