// What the user has typed and picked for each ask. It is stored, because closing the window ends its page.

import { SvelteMap } from "svelte/reactivity";
import type { Ask, Feedback, LineComment } from "../ipc/wire";
import type { Choice } from "./choices";

const PREFIX = "review-draft:";
/** Picks with no text are of no use once their ask has gone, so they are dropped at this age. */
const PICKS_LAST_MS = 7 * 24 * 60 * 60_000;

type Subject = Pick<Ask, "id" | "summary" | "directory" | "asked_at">;

export class Draft {
  reason = $state("");
  comments = $state<LineComment[]>([]);
  /** The numbers of the hunks that are left out. */
  dropped = $state.raw<number[]>([]);
  /** The user's own versions of files, by path. */
  edited = $state.raw<Record<string, string>>({});
  choices = $state<Record<number, Choice>>({});
  /** It is past the storage quota, and lives in this window alone. */
  tooLarge = $state(false);

  constructor(readonly ask: Subject) {}

  get feedback(): Feedback {
    const comments = this.comments.map((comment) => ({ ...comment, text: comment.text.trim() }));
    return { message: this.reason.trim(), comments: comments.filter(({ text }) => text) };
  }

  get hasFeedback(): boolean {
    const { message, comments } = this.feedback;
    return message !== "" || comments.length > 0;
  }

  /** The user's own answers to questions. */
  get words(): string[] {
    return Object.values(this.choices).flatMap(({ words }) => words.trim() || []);
  }

  get hasText(): boolean {
    return this.hasFeedback || Object.keys(this.edited).length + this.words.length > 0;
  }

  get serialized(): string {
    const { ask, reason, comments, dropped, edited, choices } = this;
    return JSON.stringify({ ask, reason, comments, dropped, edited, choices });
  }

  store(): void {
    localStorage.removeItem(PREFIX + this.ask.id);
    try {
      const isBlank = !this.hasText && this.dropped.length + Object.keys(this.choices).length === 0;
      if (!isBlank) localStorage.setItem(PREFIX + this.ask.id, this.serialized);
      this.tooLarge = false;
    } catch {
      this.tooLarge = true;
    }
  }
}

export class Drafts {
  readonly #all = new SvelteMap<string, Draft>();

  constructor() {
    for (const key of Object.keys(localStorage).filter((key) => key.startsWith(PREFIX))) {
      const stored = JSON.parse(localStorage.getItem(key) ?? "") as Pick<Draft, "ask">;
      const draft = Object.assign(new Draft(stored.ask), stored);
      if (draft.hasText || Date.now() - draft.ask.asked_at < PICKS_LAST_MS) this.#all.set(draft.ask.id, draft);
      else localStorage.removeItem(key);
    }
  }

  /** The ask's draft, which is begun if there is none. */
  open({ id, summary, directory, asked_at }: Subject): Draft {
    const draft = this.#all.get(id) ?? new Draft({ id, summary, directory, asked_at });
    this.#all.set(id, draft);
    return draft;
  }

  get(id: string): Draft | undefined {
    return this.#all.get(id);
  }

  get withText(): Draft[] {
    return [...this.#all.values()].filter(({ hasText }) => hasText);
  }

  discard(id: string): void {
    this.#all.delete(id);
    localStorage.removeItem(PREFIX + id);
  }
}
