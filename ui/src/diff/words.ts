// Marks the words that differ between removed lines and the lines that replace them.

import { presentableDiff } from "@codemirror/merge";
import type { Run } from "../ipc/wire";
import type { Mark } from "./marks";
import type { Sheet, SideName, Span } from "./sheet.svelte";

/** In a run within both limits a line is compared with its likest. In a larger one, with that at its place. */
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

/** For each of the two sides, the line on the other that a line is compared with. Both count from the run's start. */
type Partners = Record<SideName, Map<number, number>>;

const tokensOf = (text: string) => new Set(text.match(/\w+|\S/gu));

/** Pairs the lines that are most alike first, and keeps their order. */
function pairUp(before: string[], after: string[]): Partners {
  const added = after.map(tokensOf);
  const candidates = before.map(tokensOf).flatMap((ours, a) =>
    added.map((theirs, b) => {
      const shared = [...ours].filter((token) => theirs.has(token)).length;
      return { a, b, likeness: shared / (ours.size + theirs.size || 1) };
    }),
  );
  const pairs: typeof candidates = [];
  for (const next of candidates.sort((one, other) => other.likeness - one.likeness)) {
    if (pairs.every(({ a, b }) => (a - next.a) * (b - next.b) > 0)) pairs.push(next);
  }
  return { before: new Map(pairs.map(({ a, b }) => [a, b])), after: new Map(pairs.map(({ a, b }) => [b, a])) };
}

/** `null` for a run that is too large to pair up. */
const paired = new WeakMap<Run, Partners | null>();

function partnersIn(sheet: Sheet, { before, after }: Run): Partners | null {
  if (before[1] + after[1] > MOST_LINES) return null;
  const [removed, added] = [sheet.before.texts(...before), sheet.after.texts(...after)];
  const length = [...removed, ...added].reduce((sum, text) => sum + text.length, 0);
  return length > LONGEST_COMPARED ? null : pairUp(removed, added);
}

export function wordMarks(sheet: Sheet, run: Run, side: SideName, line: number): Mark[] {
  if (!paired.has(run)) paired.set(run, partnersIn(sheet, run));
  const [partners, own, other] = [
    paired.get(run),
    line - run[side][0],
    side === "before" ? "after" : "before",
  ] as const;
  const partner = partners ? partners[side].get(own) : own;
  if (partner === undefined || partner >= run[other][1]) return [];
  const [ours, theirs] = [sheet[side].text(line), sheet[other].text(run[other][0] + partner)];
  const found = side === "before" ? differences(ours, theirs) : differences(theirs, ours);
  return found[side].map((span) => ({ ...span, name: "diff-word" }));
}
