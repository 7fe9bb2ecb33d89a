import { SvelteMap } from "svelte/reactivity";
import type { Host } from "../ipc/host";
import type { ChatMessage, ChatNews, ChatPage, Conversation, Problem } from "../ipc/wire";
import { asProblem } from "../shared/problem";
import { Action, query } from "../shared/requests.svelte";

/** The daemon gathers what streams in meanwhile, so the page is drawn no more often than this. */
const PACE_MS = 30;
const RETRY_MS = [500, 2000, 5000];
/** About a window's worth. They are drawn without waiting to learn what is in sight. */
const FIRST_DRAWN = 16;

/** A message, with its place on the page. */
export class Entry {
  message: ChatMessage;
  /** Far from the view, an empty box of its last `height` stands in for it. */
  drawn = $state(false);
  height = 60;
  /** The parts that the reader has folded or unfolded. */
  readonly unfolded = new SvelteMap<string, boolean>();

  constructor(message: ChatMessage) {
    this.message = $state.raw(message);
  }
}

const pause = (ms: number) => new Promise((resume) => setTimeout(resume, ms));

/** The newest messages of a conversation, kept equal to opencode's for as long as it is followed. */
export class Thread {
  about = $state.raw<Conversation>();
  /** Oldest first; `undefined` until the first page has come. */
  entries = $state.raw<Entry[]>();
  older = $state<string | null>(null);
  deleted = $state(false);
  problem = $state.raw<Problem | null>(null);
  readonly paging = new Action();
  /** Where the reader is, unless that is the end: a message, and how far into it. */
  spot?: { id: string; offset: number };

  readonly #host: Host;
  #cursor: string | null = null;
  #follower?: object;
  #page?: Promise<void>;

  constructor(
    host: Host,
    readonly session: string,
  ) {
    this.#host = host;
  }

  /** Gives the way to stop, after which it keeps no more than it needs to come back at once. */
  follow(): () => void {
    const follower = (this.#follower = {});
    void this.#listen(() => this.#follower === follower);
    return () => {
      if (this.#follower === follower) this.#follower = undefined;
      queueMicrotask(() => this.#follower ?? this.#shrink());
    };
  }

  entry(id: string): Entry | undefined {
    return this.entries?.findLast(({ message }) => message.id === id);
  }

  /** While one page is on its way, this waits for that one. */
  readOlder(): Promise<void> {
    if (!this.paging.busy) this.#page = this.paging.run(() => this.#readOlder());
    return this.#page ?? Promise.resolve();
  }

  /** Reads back as far as this message, while that is still `wanted`. */
  async reach(id: string, wanted: () => boolean): Promise<Entry | undefined> {
    while (wanted() && !this.entry(id) && this.older !== null) {
      await this.readOlder();
      if (this.paging.problem) break;
    }
    return this.entry(id);
  }

  async readWhole(entry: Entry): Promise<void> {
    const request = { type: "whole_message", session: this.session, message: entry.message.id } as const;
    const { message } = await query(this.#host, request, "whole_message");
    // Text may have streamed in since, and is never cut.
    const whole = (id: string) => message.parts.find((part) => part.id === id);
    const parts = entry.message.parts.map((part) => ("text" in part ? part : (whole(part.id) ?? part)));
    entry.message = { ...entry.message, parts };
  }

  async #readOlder(): Promise<void> {
    const { session, older } = this;
    if (older === null) return;
    const { page } = await query(this.#host, { type: "read_chat", session, older }, "chat_page");
    if (this.older !== older) return;
    const fresh = page.messages.filter(({ id }) => !this.entry(id)).map((message) => new Entry(message));
    [this.entries, this.older] = [[...fresh, ...(this.entries ?? [])], page.older];
  }

  async #listen(wanted: () => boolean): Promise<void> {
    for (let failures = 0; wanted() && !this.deleted;) {
      try {
        const request = { type: "follow_chat", session: this.session, cursor: this.#cursor } as const;
        const { cursor, news } = await query(this.#host, request, "chat_news");
        if (!wanted()) return;
        for (const one of news) this.#apply(one);
        [this.#cursor, this.problem, failures] = [cursor, null, 0];
        await pause(PACE_MS);
      } catch (error) {
        if (!wanted()) return;
        this.problem = asProblem(error);
        const wait = RETRY_MS[failures++];
        if (wait === undefined) return;
        await pause(wait);
      }
    }
  }

  #apply(news: ChatNews): void {
    switch (news.type) {
      case "reset":
        return this.#reset(news.page);
      case "about":
        this.about = news.conversation;
        return;
      case "message":
        return this.#put(news.message);
      case "append":
        return this.#append(news);
      case "deleted":
        this.deleted = true;
    }
  }

  #reset({ messages, older }: ChatPage): void {
    const entries = messages.map((message) => Object.assign(this.entry(message.id) ?? new Entry(message), { message }));
    for (const entry of entries.slice(-FIRST_DRAWN)) entry.drawn = true;
    // A reader who has gone back keeps the pages that lead up to this one.
    const known = this.spot && this.#cursor !== null ? (this.entries ?? []) : [];
    const start = known.findIndex((entry) => entry === entries[0]);
    [this.entries, this.older] = start > 0 ? [[...known.slice(0, start), ...entries], this.older] : [entries, older];
  }

  #put(message: ChatMessage): void {
    const known = this.entry(message.id);
    if (known) known.message = message;
    else this.entries = [...(this.entries ?? []), Object.assign(new Entry(message), { drawn: true })];
  }

  #append({ message, part: id, text }: Extract<ChatNews, { type: "append" }>): void {
    const entry = this.entry(message);
    if (!entry) return;
    const parts = entry.message.parts.map((part) =>
      part.id === id && "text" in part ? { ...part, text: part.text + text } : part,
    );
    entry.message = { ...entry.message, parts };
  }

  #shrink(): void {
    if (this.spot || !this.entries || this.entries.length <= FIRST_DRAWN) return;
    [this.entries, this.older, this.#cursor] = [this.entries.slice(-FIRST_DRAWN), null, null];
  }
}
