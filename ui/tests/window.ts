import { cleanup, render, screen } from "@testing-library/svelte";
import { afterEach, beforeEach, vi } from "vitest";
import App from "../src/App.svelte";
import { FakeHost, type RequestOf } from "../src/fake/host";
import { state } from "../src/fake/samples";
import type { Opening } from "../src/ipc/host";
import type { Request, State } from "../src/ipc/wire";

beforeEach(() => {
  vi.useFakeTimers();
  localStorage.clear();
});

afterEach(() => {
  cleanup();
  vi.useRealTimers();
});

/** Lets replies arrive and the window redraw, while `ms` go by. */
export async function pass(ms = 0) {
  await vi.advanceTimersByTimeAsync(0);
  await vi.dynamicImportSettled();
  await vi.advanceTimersByTimeAsync(ms);
}

export async function open(opening: Partial<Opening>, world: Partial<State>, fields: Partial<FakeHost> = {}) {
  const host = new FakeHost({ status: { state: state(world), problem: null, desktop: [] }, ...fields });
  host.open(opening);
  render(App, { host });
  await pass();
  await pass();
  return host;
}

/** Sends a key event to whatever has the focus, and tells whether the browser would go on to act on it. */
export async function key(type: "keydown" | "keyup", key: string, init: KeyboardEventInit = {}) {
  const event = new KeyboardEvent(type, { key, bubbles: true, cancelable: true, ...init });
  const acted = (document.activeElement ?? document.body).dispatchEvent(event);
  await pass();
  return acted;
}

export async function press(name: string, init: KeyboardEventInit = {}) {
  const acted = await key("keydown", name, init);
  await key("keyup", name, init);
  return acted;
}

export const button = (name: string | RegExp) => screen.getByRole<HTMLButtonElement>("button", { name });
export const hasButton = (name: string | RegExp) => screen.queryByRole("button", { name }) !== null;

export async function click(name: string | RegExp) {
  button(name).click();
  await pass();
}

export async function type(text: string) {
  const box = document.activeElement as HTMLInputElement;
  box.value = text;
  box.dispatchEvent(new Event("input", { bubbles: true }));
  await pass();
}

export const page = () => document.body.textContent.replace(/\s+/g, " ");
export const sent = <T extends Request["type"]>(host: FakeHost, type: T) =>
  host.requests.filter((request): request is RequestOf<T> => request.type === type);
export const texts = (selector: string) =>
  [...document.querySelectorAll(selector)].map((node) => node.textContent.replace(/\s+/g, " ").trim());
