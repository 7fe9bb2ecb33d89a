// The daemon finds the hunks of an ask or a change. This is for the two pairs of texts that it does not compare:
// the ends of a move, and a file with the user's own version.

import { Change, diff } from "@codemirror/merge";
import type { FileDiff, Hunk } from "../ipc/wire";
import { wholeLines } from "./side";

/** Runs with no more unchanged lines than this between them share a hunk. */
const NEAR = 6;
/** Past either limit the hunks turn coarser, though they stay true. */
const TIME_LIMIT_MS = 100;
const MOST_LETTERS = 0xd800;

/** Compares by line with a differ of characters, by giving each line a letter. */
function lineChanges(before: string[], after: string[]): readonly Change[] {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;

  const letters = new Map<string, string>();
  const letterOf = (line: string) => {
    if (!letters.has(line)) letters.set(line, String.fromCharCode(letters.size));
    return letters.get(line);
  };
  const spelled = (lines: string[]) =>
    lines
      .slice(head, lines.length - tail)
      .map(letterOf)
      .join("");
  const [a, b] = [spelled(before), spelled(after)];
  const found =
    letters.size > MOST_LETTERS ? [new Change(0, a.length, 0, b.length)] : diff(a, b, { timeout: TIME_LIMIT_MS });
  return found.map(({ fromA, toA, fromB, toB }) => new Change(head + fromA, head + toA, head + fromB, head + toB));
}

/** The parts of a `FileDiff` that follow from its two texts. Its hunks are numbered from 1. */
export function compare(
  before: string,
  after: string,
): Pick<FileDiff, "content" | "hunks" | "additions" | "deletions"> {
  const hunks: Hunk[] = [];
  let [end, additions, deletions] = [-Infinity, 0, 0];
  for (const { fromA, toA, fromB, toB } of lineChanges(wholeLines(before), wholeLines(after))) {
    if (fromA - end > NEAR) hunks.push({ number: hunks.length + 1, runs: [], rolled_back: false });
    hunks.at(-1)?.runs.push({ before: [fromA, toA - fromA], after: [fromB, toB - fromB] });
    [end, additions, deletions] = [toA, additions + toB - fromB, deletions + toA - fromA];
  }
  return { content: { type: "text", before, after, lossy: false }, hunks, additions, deletions };
}
