import { on } from "svelte/events";
import type { Opening } from "../ipc/host";

/** A key or a click that comes sooner was meant for whatever was there before. */
const GUARD_MS = 400;

/** Opens once `ready` has held for a moment. The wait starts over whenever `occasion` gives something new. */
export class Guard {
  #waitedFor = $state.raw<{ occasion: unknown }>();
  readonly #ready: () => boolean;
  readonly #occasion: () => unknown;

  constructor(ready: () => boolean, occasion: () => unknown) {
    const isReady = $derived.by(ready);
    const current = $derived.by(occasion);
    [this.#ready, this.#occasion] = [ready, occasion];
    $effect(() => {
      const occasion = current;
      this.#waitedFor = undefined;
      if (!isReady) return;
      const timer = setTimeout(() => (this.#waitedFor = { occasion }), GUARD_MS);
      return () => clearTimeout(timer);
    });
  }

  get open(): boolean {
    return this.#ready() && this.#waitedFor !== undefined && this.#waitedFor.occasion === this.#occasion();
  }
}

/** The latest opening that brought the window forward. One that finds it in use must not take a click from the user. */
export function raising(opening: () => Opening): () => Opening {
  let focusedAt = document.hasFocus() ? Date.now() : Infinity;
  let raisedBy: Opening | undefined;
  $effect(() => on(window, "focus", () => (focusedAt = Date.now())));
  $effect(() => on(window, "blur", () => (focusedAt = Infinity)));
  const latest = $derived.by(() => {
    const next = opening();
    if (!raisedBy || Date.now() - focusedAt < GUARD_MS) raisedBy = next;
    return raisedBy;
  });
  return () => latest;
}
