// What the tests of the prompt window share.

import "fake-indexeddb/auto";
import { cleanup, render, screen } from "@testing-library/svelte";
import { clear, values } from "idb-keyval";
import { afterEach } from "vitest";
import App from "../src/App.svelte";
import { FakeHost } from "../src/fake/host";
import { servePrompts } from "../src/fake/prompt";
import { project, session, state } from "../src/fake/samples";
import type { Content } from "../src/ipc/host";
import type { Outlook, State, Target } from "../src/ipc/wire";
import "../src/prompt/PromptWindow.svelte";
import { pass, press, sent, texts } from "./window";

export const CART = { type: "session", id: "cart" } as const;
export const API = "/code/api";
export const LIMITS = session({ id: "limits", directory: API, title: "Add rate limits" });
export const FAILURE = { code: "failed", message: "opencode has exited.", hint: "Start it again." } as const;
export const PICTURE = { mime: "image/png", base64: "AQID" };

interface Setting extends Partial<FakeHost> {
  target?: Target | null;
  world?: Partial<State>;
  outlook?: Partial<Outlook>;
}

afterEach(async () => {
  cleanup();
  await Promise.all([clear(), stored()]);
});

/** IndexedDB takes several turns of the event loop. */
async function stored() {
  for (let turn = 0; turn < 10; turn++) await pass(1);
}

export async function onDisk() {
  const [attached] = await Promise.all([values(), stored()]);
  return [...attached.filter(Boolean), ...Array.from({ length: localStorage.length }, (_, at) => localStorage.key(at))];
}

export async function show({ target = CART, world, outlook, ...fields }: Setting = {}) {
  const projects = [project(), project({ directory: API, name: "api" })];
  const status = { state: state({ projects, sessions: [session(), LIMITS], ...world }), problem: null, desktop: [] };
  const host = new FakeHost({ status, opening: { view: { type: "prompt" }, target }, ...fields });
  servePrompts(host, outlook);
  render(App, { host });
  await stored();
  return host;
}

/** The page ends with no warning, and a new one opens. */
export async function restart(setting: Setting = {}) {
  await stored();
  cleanup();
  return show(setting);
}

export async function reopen(host: FakeHost, target: Target = CART) {
  host.open({ target });
  await pass();
}

export const text = (text: string): Content => ({ type: "text", text });
export const later = <T>(ms: number, value: T) => new Promise<T>((done) => setTimeout(() => done(value), ms));
export const box = () => screen.getByRole<HTMLTextAreaElement>("textbox", { name: "Prompt" });
export const chips = () => texts(".chip strong");
export const rows = () => texts("[role=option] .label");
export const header = () => texts("header p")[0];
export const prompts = (host: FakeHost) => sent(host, "prompt");
export const ctrl = (key: string, more: KeyboardEventInit = {}) => press(key, { ctrlKey: true, ...more });

/** Tells whether the browser would go on to put it in the box. */
export async function paste(content: string | File | null) {
  const clipboardData = {
    getData: () => (typeof content === "string" ? content : ""),
    files: content instanceof File ? [content] : [],
  };
  const acted = box().dispatchEvent(
    Object.assign(new Event("paste", { bubbles: true, cancelable: true }), { clipboardData }),
  );
  await stored();
  return acted;
}
