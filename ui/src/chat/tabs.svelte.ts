import type { Host } from "../ipc/host";
import type { ReturnedPrompt, Target } from "../ipc/wire";
import { attach, randomId, type Payload } from "../prompt/composer/attachments";
import { Draft } from "../prompt/draft.svelte";
import { Action } from "../shared/requests.svelte";
import { asMessage } from "./shell";
import { Thread } from "./thread.svelte";

const KEY = "chat-tabs";

/** `title` and `directory` are as last seen, for a session that the daemon does not list. */
type Kept = Pick<Tab, "key" | "target" | "title" | "directory">;

interface Stored {
  open: Kept[];
  shelved: Kept[];
  current?: string;
}

/** A conversation, or the place where one is to begin, with what the user has typed for it. */
export class Tab {
  readonly key: string;
  /** `null` until a project is chosen. */
  target: Target | null;
  title: string;
  directory: string | null;
  readonly sending = new Action();
  draft!: Draft;
  caret?: [start: number, end: number];
  /** Ends the storing of its draft. */
  readonly release: () => void;

  readonly #host: Host;
  #thread?: Thread;

  constructor(host: Host, { key = randomId(), target = null, title = "", directory = null }: Partial<Kept>) {
    [this.#host, this.key] = [host, key];
    this.target = $state.raw(target);
    this.title = $state(title);
    this.directory = $state(directory);
    // A send can end while another tab is shown, so the draft outlives the tab's components.
    this.release = $effect.root(() => void (this.draft = new Draft(`chat-draft:${key}`)));
  }

  get session(): string | null {
    return this.target?.type === "session" ? this.target.id : null;
  }

  /** An id or a path, either of which tells its machine. */
  get place(): string | null {
    return this.session ?? this.directory;
  }

  get thread(): Thread | undefined {
    if (this.session !== null) this.#thread ??= new Thread(this.#host, this.session);
    return this.#thread;
  }

  /** Adds to what is typed, and never replaces it. */
  write(text: string): void {
    const typed = this.draft.text.trimEnd();
    this.draft.text = asMessage(typed === "" ? text : `${typed}\n\n${text}`);
    this.caret = undefined;
  }

  takeBack({ text, paste, images }: ReturnedPrompt): void {
    const parts: Payload[] = images.map((image) => ({ type: "image", image }));
    if (paste !== "") parts.push({ type: "text", text: paste });
    this.draft.attachments = [...this.draft.attachments, ...parts.map((part) => attach(part, "paste"))];
    this.write(text);
  }

  toJSON(): Kept {
    return { key: this.key, target: this.target, title: this.title, directory: this.directory };
  }
}

function stored(): Stored {
  try {
    return { open: [], shelved: [], ...JSON.parse(localStorage.getItem(KEY) ?? "{}") };
  } catch {
    return { open: [], shelved: [] };
  }
}

/** The window's tabs, stored at each change. */
export class Tabs {
  all = $state.raw<Tab[]>([]);
  current = $state.raw<Tab>();
  /** Tabs that were closed with a draft. It comes back with their conversation, or with the next new one. */
  #shelved = $state.raw<Tab[]>([]);
  readonly #host: Host;

  constructor(host: Host) {
    this.#host = host;
    const { open, shelved, current } = stored();
    this.all = open.map((kept) => new Tab(host, kept));
    this.#shelved = shelved.map((kept) => new Tab(host, kept));
    this.current = this.all.find(({ key }) => key === current) ?? this.all[0];

    $effect(() => {
      const shelved = this.#shelved.filter(({ draft }) => !draft.isEmpty);
      const json = JSON.stringify({ open: this.all, shelved, current: this.current?.key });
      try {
        localStorage.setItem(KEY, json);
      } catch {
        // The draft says so when the storage is full.
      }
    });
    $effect(() => () => [...this.all, ...this.#shelved].forEach((tab) => tab.release()));
  }

  open(id: string, known: Partial<Kept> = {}): Tab {
    const isIt = (tab: Tab) => tab.session === id;
    const tab = this.all.find(isIt) ?? this.#shelved.find(isIt);
    return this.#show(tab ?? new Tab(this.#host, { ...known, target: { type: "session", id } }));
  }

  begin(directory: string | null): Tab {
    const target = directory === null ? null : ({ type: "new_session", directory } as const);
    const unsent = this.#shelved.findLast(({ session }) => session === null);
    return this.#show(unsent ?? new Tab(this.#host, { target, directory }));
  }

  close(tab: Tab): void {
    const at = this.all.indexOf(tab);
    this.all = this.all.filter((other) => other !== tab);
    if (this.current === tab) this.current = this.all[at] ?? this.all.at(-1);
    if (tab.draft.isEmpty) queueMicrotask(tab.release);
    else this.#shelved = [...this.#shelved, tab];
  }

  step(by: number): void {
    if (this.current) this.current = this.all.at((this.all.indexOf(this.current) + by) % this.all.length);
  }

  #show(tab: Tab): Tab {
    if (!this.all.includes(tab)) this.all = [...this.all, tab];
    this.#shelved = this.#shelved.filter((other) => other !== tab);
    return (this.current = tab);
  }
}
