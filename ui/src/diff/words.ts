// Marks the words that differ between removed lines and the lines that replace them.

import { presentableDiff } from "@codemirror/merge";
import type { Run } from "../ipc/wire";
import type { Mark } from "./marks";
import type { Sheet, SideName, Span } from "./sheet.svelte";

/** A run within both limits is compared as a whole, and a larger one line by line. */
const MOST_LINES = 60;
const LONGEST_COMPARED = 10_000;
/** Where more than this share differs, the lines were rewritten and marks would only be noise. */
const MOST_MARKED = 0.6;

type Differences = Record<SideName, Span[]>;

/** All that lies between the common start and the common end. */
function middles(a: string, b: string): Differences {
  const shorter = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < shorter && a.charCodeAt(head) === b.charCodeAt(head)) head++;
  while (head + tail < shorter && a.charCodeAt(a.length - 1 - tail) === b.charCodeAt(b.length - 1 - tail)) tail++;
  return { before: [{ from: head, to: a.length - tail }], after: [{ from: head, to: b.length - tail }] };
}

function differences(a: string, b: string): Differences {
  if (a.length + b.length > LONGEST_COMPARED) return middles(a, b);
  const changes = presentableDiff(a, b, { scanLimit: 500 });
  const marked = changes.reduce((sum, { fromA, toA, fromB, toB }) => sum + toA - fromA + toB - fromB, 0);
  if (marked > MOST_MARKED * (a.length + b.length)) return { before: [], after: [] };
  return {
    before: changes.map(({ fromA, toA }) => ({ from: fromA, to: toA })),
    after: changes.map(({ fromB, toB }) => ({ from: fromB, to: toB })),
  };
}

const compared = new WeakMap<Run, Map<number, Differences>>();

function isSmall(sheet: Sheet, { before, after }: Run): boolean {
  if (before[1] + after[1] > MOST_LINES) return false;
  const texts = [...sheet.before.texts(...before), ...sheet.after.texts(...after)];
  return texts.reduce((sum, text) => sum + text.length + 1, 0) <= LONGEST_COMPARED;
}

export function wordMarks(sheet: Sheet, run: Run, side: SideName, line: number): Mark[] {
  const whole = isSmall(sheet, run);
  const first = whole ? 0 : line - run[side][0];
  if (first >= Math.min(run.before[1], run.after[1])) return [];
  const texts = (side: SideName) => sheet[side].texts(run[side][0] + first, whole ? run[side][1] : 1);

  const known = compared.get(run) ?? new Map<number, Differences>();
  const found = known.get(first) ?? differences(texts("before").join("\n"), texts("after").join("\n"));
  compared.set(run, known.set(first, found));

  const above = texts(side).slice(0, line - run[side][0] - first);
  const start = above.reduce((sum, text) => sum + text.length + 1, 0);
  const end = start + sheet[side].text(line).length;
  return found[side]
    .filter(({ from, to }) => to >= start && from <= end)
    .map(({ from, to }) => ({ from: Math.max(from, start) - start, to: Math.min(to, end) - start, name: "diff-word" }));
}
