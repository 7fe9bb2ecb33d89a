import { go } from "fuzzysort";
import type { IconName } from "../../shared/Icon.svelte";

/** One row of a picker or of the completions. */
export interface Option {
  label: string;
  /** Beside the label, and searched with it. */
  detail?: string;
  /** At the end of the row. */
  note?: string;
  icon?: IconName;
  keys?: string;
  current?: boolean;
}

const MOST_ROWS = 100;

/** The options that match, best first. With nothing typed, they keep their order. */
export function matching<T extends Option>(query: string, options: T[], keys = ["label", "detail"]): T[] {
  if (query.trim() === "") return options.slice(0, MOST_ROWS);
  return go(query, options, { keys, limit: MOST_ROWS, threshold: 0 }).map(({ obj }) => obj);
}

/** The row that an arrow key leads to, or `null` for any other key. */
export function stepped(event: KeyboardEvent, from: number, count: number): number | null {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  return step && count > 0 ? (from + step + count) % count : null;
}
