import { createContext, untrack } from "svelte";
import { isComposing, matches } from "./chords";

export interface Binding {
  keys: string | undefined;
  /** Lists it in the sheet of keys. */
  label?: string;
  disabled?: boolean;
  /** In a text field the chord is left to the field. */
  outsideFields?: boolean;
  run: () => void;
}

/** Repeated into the terminal behind a window that closed too early, these would answer an ask or stop the agent. */
const POTENT_KEYS = ["Enter", "Escape", "Backspace", " "];

export const isField = (target: EventTarget | null) =>
  target instanceof Element && target.closest("input, textarea, [contenteditable=true]") !== null;

/** A window's shortcuts. A key repeat, or a key that belongs to an input method, never triggers one. */
class Keyboard {
  #sources = $state.raw<(() => Binding)[]>([]);
  #held: string[] = [];
  #afterRelease?: () => void;

  get bindings(): Binding[] {
    return this.#sources.map((source) => source());
  }

  /** Holds while the calling component lives. Of two bindings for one chord, the later wins. */
  bind(source: () => Binding): void {
    $effect.pre(() => {
      untrack(() => (this.#sources = [...this.#sources, source]));
      return () => void queueMicrotask(() => (this.#sources = this.#sources.filter((other) => other !== source)));
    });
  }

  /** Does what the chord does. */
  run(chord: string): void {
    const binding = this.bindings.findLast(({ keys }) => keys === chord);
    if (!binding?.disabled) binding?.run();
  }

  afterRelease(run: () => void): void {
    if (this.#held.length === 0) run();
    else this.#afterRelease = run;
  }

  down = (event: KeyboardEvent): void => {
    if (isComposing(event)) return;
    if (POTENT_KEYS.includes(event.key) && !this.#held.includes(event.key)) this.#held.push(event.key);
    const binding = this.bindings.findLast(({ keys }) => keys && matches(keys, event));
    if (!binding || (binding.outsideFields && isField(event.target))) return;
    event.preventDefault();
    if (!event.repeat && !binding.disabled) binding.run();
  };

  up = (event: KeyboardEvent): void => {
    // macOS reports no release of a key while Cmd is down.
    this.#held = event.key === "Meta" ? [] : this.#held.filter((key) => key !== event.key);
    if (this.#held.length === 0) this.releaseAll();
  };

  /** A window without the focus hears of no release. */
  releaseAll = (): void => {
    const run = this.#afterRelease;
    this.#held = [];
    this.#afterRelease = undefined;
    run?.();
  };
}

const [useKeyboard, setKeyboard] = createContext<Keyboard>();
export { useKeyboard };

export function provideKeyboard(): Keyboard {
  return setKeyboard(new Keyboard());
}
