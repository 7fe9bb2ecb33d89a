import type { Check, Image, Problem, Reply, Request, State, Target, View } from "./wire";

/** What a window is asked to show. The prompt's target is the one that was active before the window took the focus. */
export interface Opening {
  view: View;
  target: Target | null;
  /** The prompt is only being made ready, out of sight. Another opening follows when the user asks for it. */
  warming?: boolean;
}

/** What the selection or the clipboard holds. Only the clipboard gives an image. */
export type Content =
  | { type: "text"; text: string }
  | { type: "image"; image: Image }
  | { type: "empty" }
  /** A password manager has marked it, so it was not read. */
  | { type: "secret" }
  | { type: "unavailable"; problem: Problem };

/** A file that the user dropped on the window. */
export interface Dropped {
  name: string;
  /** `null` for a folder, and for a file that cannot be read or is too large. */
  base64: string | null;
}

/** The files of loopbell's own that a user may want to open. */
export type OwnFile = "settings" | "debug_log";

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
  onDropped(listener: (files: Dropped[]) => void): void;
  /** What was selected when the prompt was last asked for. It never rejects. */
  selection(): Promise<Content>;
  /** What the clipboard holds now: its text, or else its image as a PNG. It never rejects. */
  clipboard(): Promise<Content>;
  /** Replaces the clipboard, which only the user may ask for. Rejects with a `Problem`. */
  copy(text: string): Promise<void>;
  /** Opens it in the user's own editor. Rejects with a `Problem`. */
  openFile(file: OwnFile): Promise<void>;
  /** Opens a web or mail address in the user's own browser. Rejects with a `Problem`. */
  openLink(url: string): Promise<void>;
  /** Saves Markdown as a new file among the user's downloads, and gives its path. Rejects with a `Problem`. */
  saveExport(name: string, text: string): Promise<string>;
  /** Makes the prompt window this many CSS pixels high, as far as the screen allows. Its top edge stays. */
  fit(height: number): void;
  /** The first view is drawn and has its focus, so the window can appear and take the keys typed so far. */
  ready(): void;
  /** A `target` opens the prompt on it, whichever session is active. */
  show(view: View, target?: Target): void;
  close(): void;
  quit(): void;
}
