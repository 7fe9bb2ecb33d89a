import { diff } from "@codemirror/merge";
import type { Hunk } from "../ipc/wire";

/** Runs with no more unchanged lines than this between them share a hunk. */
const NEAR = 6;

/** The hunks between two texts, numbered from 1, much as the daemon finds them. */
export function hunksBetween(before: string, after: string): Hunk[] {
  const letters = new Map<string, string>();
  const letterOf = (line: string) => {
    if (!letters.has(line)) letters.set(line, String.fromCharCode(letters.size));
    return letters.get(line);
  };
  const spelled = (text: string) => (text.match(/[^\n]*\n|[^\n]+/g) ?? []).map(letterOf).join("");

  const hunks: Hunk[] = [];
  let end = -Infinity;
  for (const { fromA, toA, fromB, toB } of diff(spelled(before), spelled(after))) {
    if (fromA - end > NEAR) hunks.push({ number: hunks.length + 1, runs: [], rolled_back: false });
    hunks.at(-1)?.runs.push({ before: [fromA, toA - fromA], after: [fromB, toB - fromB] });
    end = toA;
  }
  return hunks;
}
