// What the tests of the chat window share.

import { cleanup, render } from "@testing-library/svelte";
import App from "../src/App.svelte";
import "../src/chat/ChatWindow.svelte";
import { asked, conversation, FakeChat, said, serveChats, words } from "../src/fake/chats";
import { details } from "../src/fake/details";
import { FakeHost } from "../src/fake/host";
import { project, session, state } from "../src/fake/samples";
import type { ChatMessage, Conversation, State } from "../src/ipc/wire";
import { API, LIMITS } from "./prompting";
import { pass, texts } from "./window";

interface Setting {
  messages?: ChatMessage[];
  about?: Partial<Conversation>;
  others?: FakeChat[];
  world?: Partial<State>;
  fields?: Partial<FakeHost>;
  opened?: string | null;
}

/** Long enough for news to arrive, for typing to rest, and for an ask to take answers. */
export async function settle() {
  for (let turn = 0; turn < 5; turn++) await pass(110);
}

export async function chatting({ messages, about, others = [], world, fields, opened = "cart" }: Setting = {}) {
  cleanup();
  const projects = [project(), project({ directory: API, name: "api" })];
  const status = { state: state({ projects, sessions: [session(), LIMITS], ...world }), problem: null, desktop: [] };
  const host = new FakeHost({ status, details, ...fields });
  const chat = new FakeChat(conversation(about), messages ?? [asked("1", "Hello"), said("2", [words("Hi there")])]);
  const limits = new FakeChat(conversation({ id: LIMITS.id, title: LIMITS.title, directory: API }));
  serveChats(host, [chat, limits, ...others]);
  host.open({ view: { type: "chat", session: opened } });
  render(App, { host });
  await settle();
  return { host, chat };
}

export const answering = (text: string) => chatting({ messages: [said("1", [words(text)])] });

export async function openTab(host: FakeHost, session: string) {
  host.open({ view: { type: "chat", session } });
  await settle();
}

export const tabs = () => [...document.querySelectorAll("[role=tab]")].map((tab) => tab.getAttribute("aria-label"));
export const currentTab = () => texts("[role=tab][aria-selected=true]")[0];
export const log = () => texts("[role=log]")[0] ?? "";
