import type { Snippet } from "svelte";
import type { FileDiff, Hunk } from "../ipc/wire";
import type { Spot } from "./rows";

/** What a user of the diff adds to its rows. Rows come and go as they scroll, so a snippet must hold no state. */
export interface Slots {
  /** At the end of a file's header. */
  fileActions?: Snippet<[FileDiff]>;
  /** At the end of the bar above a hunk. A file that is created, deleted or opaque has no such bar. */
  hunkActions?: Snippet<[Hunk, FileDiff]>;
  /** Words to stand above a file, which starts a new part of the change. */
  heading?: (file: FileDiff) => string | undefined;
  /** Fades a hunk, as one that is rolled back is. */
  dimmed?: (hunk: Hunk, file: FileDiff) => boolean;
  comments?: {
    /** The lines that have one, or `undefined` for a file that takes none. */
    on: (file: FileDiff) => Spot[] | undefined;
    add: (file: FileDiff, spot: Spot) => void;
    view: Snippet<[FileDiff, Spot]>;
  };
}

/** A key that acts on what is under the cursor. */
export interface CursorKey<Arguments extends unknown[]> {
  keys: string;
  label: string;
  /** With the cursor elsewhere, it acts on the first one in view instead of only moving there. */
  eager?: boolean;
  run: (...under: Arguments) => void;
}
