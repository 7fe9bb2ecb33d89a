import { invoke } from "@tauri-apps/api/core";
import { asProblem } from "../shared/problem";
import type { Content, Dropped, Host, Opening, Status } from "./host";
import type { Reply } from "./wire";

/** `News` in src-tauri/src/windows/news.rs. */
type News =
  | { type: "status"; value: Status }
  | { type: "opening"; value: Opening }
  | { type: "files_changed" }
  | { type: "dropped"; value: Dropped[] };

/** A value that a late listener still gets to hear. */
class Latest<T> {
  #value: T | undefined;
  readonly #listeners: ((value: T) => void)[] = [];

  set(value: T): void {
    this.#value = value;
    for (const listener of this.#listeners) listener(value);
  }

  listen(listener: (value: T) => void): void {
    this.#listeners.push(listener);
    if (this.#value !== undefined) listener(this.#value);
  }
}

/** Tauri's own failures, such as a request that it cannot parse, arrive as bare strings. */
function call<T>(command: string, args: Record<string, unknown> = {}): Promise<T> {
  return invoke<T>(command, args).catch((error: unknown) => Promise.reject(asProblem(error)));
}

const NEWS_RETRY = 1000;

async function followNews(hear: (news: News) => void): Promise<void> {
  const pause = () => new Promise<"failed">((resolve) => setTimeout(resolve, NEWS_RETRY, "failed"));
  let justLoaded = true;
  for (;;) {
    const batch: News[] | null | "failed" = await invoke<News[] | null>("news", { justLoaded }).catch(pause);
    if (!batch) return;
    // What that answer held is lost, so the page starts over.
    justLoaded = batch === "failed";
    if (batch === "failed") continue;
    // Apart from this loop, so that a listener that throws cannot end it.
    for (const news of batch) queueMicrotask(() => hear(news));
  }
}

function content(command: "selection" | "clipboard"): Promise<Content> {
  return invoke<Content>(command).catch((error: unknown) => ({ type: "unavailable", problem: asProblem(error) }));
}

/** The longest that the prompt's questions wait for a window that does not get the focus. */
const FOCUS_PATIENCE = 250;

/** Keys typed since the hotkey arrive with the focus. They go first, before the work that any answer brings. */
function afterEarlyKeys(): Promise<void> {
  return new Promise((resolve) => {
    const afterDrawing = () => requestAnimationFrame(() => requestAnimationFrame(() => resolve()));
    if (document.hasFocus()) afterDrawing();
    else addEventListener("focus", afterDrawing, { once: true });
    setTimeout(resolve, FOCUS_PATIENCE);
  });
}

function pageBackground(): string {
  return getComputedStyle(document.documentElement).getPropertyValue("--bg").trim();
}

/** The host inside the tray app. Make one per page. */
export function tauriHost(): Host {
  const status = new Latest<Status>();
  const opening = new Latest<Opening>();
  const fileListeners: (() => void)[] = [];
  const dropListeners: ((files: Dropped[]) => void)[] = [];
  let earlyKeys = Promise.resolve();

  opening.listen(({ view, warming }) => {
    if (view.type === "prompt" && !warming) earlyKeys = afterEarlyKeys();
  });
  status.set({ state: null, problem: null, desktop: [] });
  void followNews((news) => {
    if (news.type === "status") status.set(news.value);
    else if (news.type === "opening") opening.set(news.value);
    else if (news.type === "dropped") for (const listener of dropListeners) listener(news.value);
    else for (const listener of fileListeners) listener();
  });

  return {
    request: (request) => earlyKeys.then(() => call<Reply>("request", { request })),
    onStatus: (listener) => status.listen(listener),
    onOpening: (listener) => opening.listen(listener),
    onFilesChanged: (listener) => void fileListeners.push(listener),
    onDropped: (listener) => void dropListeners.push(listener),
    selection: () => earlyKeys.then(() => content("selection")),
    clipboard: () => content("clipboard"),
    copy: (text) => call("copy", { text }),
    openFile: (file) => call("open_file", { file }),
    openLink: (url) => call("open_link", { url }),
    saveExport: (name, text) => call("save_export", { name, text }),
    fit: (height) => void invoke("fit", { height }),
    ready: () => void invoke("ready", { background: pageBackground() }),
    show: (view, target) => void invoke("show", { view, target }),
    close: () => void invoke("close"),
    quit: () => void invoke("quit"),
  };
}
