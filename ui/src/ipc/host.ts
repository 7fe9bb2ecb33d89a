import type { Check, Problem, Reply, Request, State, Target, View } from "./wire";

/** What a window is asked to show. The prompt's target and selection are read before it takes the focus. */
export interface Opening {
  view: View;
  selection: Selection;
  target: Target | null;
}

export type Selection = { type: "text"; text: string } | { type: "empty" } | { type: "unavailable"; problem: Problem };

export interface Status {
  /** `null` while the daemon cannot be reached. */
  state: State | null;
  /** Why it cannot be reached; `null` while it is still starting. */
  problem: Problem | null;
  /** The tray, notifications and hotkey, as found on this desktop. */
  desktop: Check[];
}

/** A window's only door to the rest of loopbell. */
export interface Host {
  /** Rejects with a `Problem`. */
  request(request: Request): Promise<Reply>;
  /** Calls back at once, and on every change. */
  onStatus(listener: (status: Status) => void): void;
  /** Calls back at once, and each time the window is asked for again. */
  onOpening(listener: (opening: Opening) => void): void;
  onFilesChanged(listener: () => void): void;
  /** The first view is drawn, so the window can appear without a flash. */
  ready(): void;
  show(view: View): void;
  close(): void;
  quit(): void;
}
