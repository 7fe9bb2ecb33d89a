import { get, set } from "idb-keyval";
import type { ModelChoice, Target } from "../ipc/wire";
import { asProblem } from "../shared/problem";
import { randomId, type Attachment, type Message } from "./composer/attachments";

/** The part that is needed before the first key. It is in localStorage, which is read without waiting. */
type Words = Pick<Draft, "text" | "target" | "agent" | "model" | "selectionSeen" | "tried"> & { attached: boolean };
/** The part that can be megabytes. It is in IndexedDB, and is written only when it changes. */
type Attached = Pick<Draft, "quote" | "attachments">;

function storedWords(key: string): Partial<Words> {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "{}");
  } catch {
    return {};
  }
}

/** The unsent prompt. Each change is stored at once, so that it outlasts the page, a restart and a kill. */
export class Draft implements Message {
  text = $state("");
  attachments = $state.raw<Attachment[]>([]);
  /** The selection, or the clipboard in its place. */
  quote = $state.raw<Attachment | null>(null);
  /** Set once the user has chosen one, or has sent to it. */
  target = $state.raw<Target | null>(null);
  agent = $state<string | null>(null);
  model = $state.raw<ModelChoice | null>(null);
  /** A digest of the selection at the last opening, which tells a new one from the same one still lying about. */
  selectionSeen = $state<number | null>(null);
  /** What was last marked in the window itself, which on Linux is the selection too. */
  ownSelection = "";
  /** A send that was not confirmed. */
  tried = $state.raw<{ id: string; contents: string } | null>(null);
  trouble = $state<"unsaved" | "unrestored" | null>(null);
  /** Resolves once the stored attachments are back. */
  readonly restored: Promise<void>;

  #restoring = $state(false);
  readonly isEmpty = $derived(this.text.trim() === "" && this.attachments.length === 0 && !this.#restoring);
  readonly parts = $derived(this.quote ? [this.quote, ...this.attachments] : this.attachments);
  readonly #contents = $derived(JSON.stringify([this.text, this.target, this.parts.map(({ id }) => id)]));
  /** Sending it now would be a retry. */
  readonly isRetry = $derived(this.tried !== null && this.tried.contents === this.#contents);
  // A selection alone is no draft, and stays off the disk.
  readonly #attached = $derived<Attached | null>(
    this.isEmpty || this.parts.length === 0 ? null : { quote: this.quote, attachments: this.attachments },
  );

  constructor(readonly key = "prompt-draft") {
    const { attached = false, ...words } = storedWords(key);
    Object.assign(this, words);
    this.restored = attached ? this.#restore() : Promise.resolve();

    let occupied = attached;
    $effect(() => this.#saveWords());
    $effect(() => {
      if (this.#restoring || !(this.#attached || occupied)) return;
      occupied = this.#attached !== null;
      set(key, this.#attached).catch(() => (this.trouble = "unsaved"));
    });
  }

  /** Sends it under an id that stays while the draft does, so that a retry is never delivered twice. */
  async attempt<T>(send: (id: string) => Promise<T>): Promise<T> {
    if (!this.tried || !this.isRetry) this.tried = { id: randomId(), contents: this.#contents };
    this.#saveWords();
    try {
      return await send(this.tried.id);
    } catch (error) {
      // The id is spent, and the user is told that one more send is a new one.
      if (asProblem(error).code === "settled") this.tried = null;
      throw error;
    }
  }

  clear(): void {
    this.text = "";
    this.attachments = [];
    this.quote = this.target = this.agent = this.model = this.selectionSeen = this.tried = this.trouble = null;
  }

  async #restore(): Promise<void> {
    this.#restoring = true;
    const stored = await get<Attached | null>(this.key).catch(() => null);
    if (!stored) this.trouble = "unrestored";
    this.quote = stored?.quote ?? null;
    this.attachments = [...(stored?.attachments ?? []), ...this.attachments];
    this.#restoring = false;
  }

  #saveWords(): void {
    const { text, target, agent, model, selectionSeen, tried } = this;
    const attached = this.#restoring || this.#attached !== null;
    const words: Words = { text, target, agent, model, selectionSeen, tried, attached };
    try {
      if (this.isEmpty) localStorage.removeItem(this.key);
      else localStorage.setItem(this.key, JSON.stringify(words));
    } catch {
      this.trouble = "unsaved";
    }
  }
}
