// The daemon's side of the chat window.

import type { ChatMessage, ChatNews, ChatPage, ChatPart, Conversation, Tokens, ToolUse } from "../ipc/wire";
import type { FakeHost } from "./host";
import { servePrompts } from "./prompt";
import { builder, minutesAgo, SHOP } from "./samples";

const PAGE = 40;

export const tokens = builder<Tokens>(() => ({ input: 0, output: 0, reasoning: 0, cache_read: 0, cache_write: 0 }));

export const conversation = builder<Conversation>(() => ({
  id: "cart",
  parent: null,
  title: "Apply discounts at checkout",
  directory: SHOP,
  favourite: false,
  agent: "build",
  model: { provider: "acme", model: "deep-5", variant: null },
  usage: { tokens: 0, cost_micros: 0 },
  context: tokens(),
  context_limit: 200_000,
  todos: [],
  queued: [],
  undone_from: null,
}));

export const words = (text: string, type: "text" | "reasoning" = "text"): ChatPart => ({
  type,
  id: type,
  text,
  streaming: false,
});

export const call = (kind: ToolUse["activity"]["kind"], target: string, fields: Partial<ToolUse> = {}): ChatPart => ({
  type: "tool",
  id: `${kind} ${target}`,
  tool: kind,
  activity: { kind, target },
  status: "done",
  input: kind === "command" ? target : "",
  output: "",
  exit_code: null,
  patch: null,
  change: null,
  subagent: null,
  cut: false,
  ...fields,
});

export const said = (id: string, parts: ChatPart[], fields: Partial<ChatMessage> = {}): ChatMessage => ({
  id,
  author: "agent",
  at: minutesAgo(4),
  ended_at: minutesAgo(3),
  agent: "build",
  model: "deep-5",
  parts,
  error: null,
  stopped: false,
  tokens: tokens(),
  cost_micros: 0,
  ...fields,
});

export const asked = (id: string, text: string) => said(id, [words(text)], { author: "user" });

/** One conversation, with all the news that has been told of it. */
export class FakeChat {
  readonly #news: ChatNews[] = [];
  readonly #events = new EventTarget();

  constructor(
    public about: Conversation,
    readonly messages: ChatMessage[] = [],
  ) {}

  tell(...news: ChatNews[]): void {
    this.#news.push(...news);
    this.#events.dispatchEvent(new Event("news"));
  }

  change(fields: Partial<Conversation>): void {
    this.about = { ...this.about, ...fields };
    this.tell({ type: "about", conversation: this.about });
  }

  add(message: ChatMessage): void {
    this.messages.push(message);
    this.tell({ type: "message", message });
  }

  page(older: string | null): ChatPage {
    const end = older === null ? this.messages.length : Number(older);
    const start = Math.max(0, end - PAGE);
    return { messages: this.messages.slice(start, end), older: start > 0 ? String(start) : null };
  }

  async follow(cursor: string | null): Promise<{ cursor: string; news: ChatNews[] }> {
    if (cursor === String(this.#news.length)) {
      await new Promise((wake) => this.#events.addEventListener("news", wake, { once: true }));
    }
    const start: ChatNews[] = [
      { type: "about", conversation: this.about },
      { type: "reset", page: this.page(null) },
    ];
    return { cursor: String(this.#news.length), news: cursor === null ? start : this.#news.slice(Number(cursor)) };
  }
}

/** Has the host answer the chat window's requests from these conversations, which it adds to and takes from. */
export function serveChats(host: FakeHost, chats: FakeChat[]): void {
  function chat(session: string): FakeChat {
    const found = chats.find(({ about }) => about.id === session);
    if (!found) throw { code: "failed", message: "opencode has no such session.", hint: null };
    return found;
  }

  function make(about: Partial<Conversation>, messages: ChatMessage[]): string {
    const id = `made-${chats.length}`;
    chats.push(new FakeChat(conversation({ ...about, id }), messages));
    return id;
  }

  function fork(session: string, before: string | null): string {
    const { about, messages } = chat(session);
    const end = before === null ? undefined : messages.findIndex(({ id }) => id === before);
    return make({ ...about, title: `${about.title} (fork)` }, messages.slice(0, end));
  }

  function done(session: string, fields: Partial<Conversation>) {
    chat(session).change(fields);
    return { type: "done" } as const;
  }

  const textOf = (part: ChatPart) => ("text" in part ? part.text : part.type === "tool" ? part.output : "");
  const returned = (text = "") => ({ text, paste: "", images: [] });
  const has = (text: string, query: string) => text.toLowerCase().includes(query.toLowerCase());

  host.replies = {
    follow_chat: async ({ session, cursor }) => ({ type: "chat_news", ...(await chat(session).follow(cursor)) }),
    read_chat: ({ session, older }) => ({ type: "chat_page", page: chat(session).page(older) }),
    find_in_chat({ session, query }) {
      const matches = chat(session).messages.flatMap(({ id, parts }) =>
        parts.flatMap((part) => (has(textOf(part), query) ? { message: id, part: part.id, excerpt: "" } : [])),
      );
      return { type: "chat_matches", matches, more: false };
    },
    export_chat: ({ session }) => ({ type: "text", text: `# ${chat(session).about.title}\n` }),
    list_chats({ query, directory }) {
      const all = chats.map(({ about }, index) => ({ ...about, used_at: minutesAgo(3 + 200 * index) }));
      const listed = all.filter(
        (it) => !it.parent && has(it.title, query) && (directory ?? it.directory) === it.directory,
      );
      return { type: "chats", chats: listed.toSorted((a, b) => Number(b.favourite) - Number(a.favourite)) };
    },
    subagents: () => ({ type: "subagents", agents: [{ name: "explore", description: "Searches the code" }] }),
    rename_chat: ({ session, title }) => done(session, { title }),
    favourite_chat: ({ session, on }) => done(session, { favourite: on }),
    unqueue({ session, id }) {
      const { queued } = chat(session).about;
      chat(session).change({ queued: queued.filter((it) => it.id !== id) });
      return { type: "taken_back", prompt: returned(queued.find((it) => it.id === id)?.text) };
    },
    fork_chat: ({ session, before }) => ({ type: "chat_made", session: fork(session, before) }),
    delete_chat({ session }) {
      chats.splice(chats.indexOf(chat(session)), 1)[0]?.tell({ type: "deleted" });
      return { type: "done" };
    },
    run_shell: ({ target }) => ({ type: "chat_made", session: target.type === "session" ? target.id : make({}, []) }),
    prompt({ id, target, text }) {
      const session = target.type === "session" ? target.id : make({ directory: target.directory, title: text }, []);
      chat(session).add(asked(id, text));
      return { type: "sent", session };
    },
    go_back: ({ session, message }) => ({
      type: "went_back",
      session: fork(session, message),
      prompt: returned(chat(session).messages.flatMap(({ id, parts }) => (id === message ? parts.map(textOf) : []))[0]),
      rollback: "went-back",
      paths: [`${SHOP}/src/cart.ts`],
      left: [],
      gaps: [],
    }),
    ...host.replies,
  };
  servePrompts(host);
}
