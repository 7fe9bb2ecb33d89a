import { on } from "svelte/events";
import { createSubscriber } from "svelte/reactivity";
import { isComposing, matches } from "../shared/chords";

const TEXT_BOX = "textarea, input:not([type=checkbox], [type=radio]), [contenteditable=true]";

// The focus can move while Svelte updates the page, when no state may change.
const onFocus = createSubscriber((update) => {
  const stops = ["focusin", "focusout"].map((type) => on(document, type, () => queueMicrotask(update)));
  return () => stops.forEach((stop) => stop());
});

export function isTextBox(target: EventTarget | null): boolean {
  return target instanceof Element && target.matches(TEXT_BOX);
}

/** Whether a text box has the focus. Whatever asks is redrawn when that changes. */
export function isTyping(): boolean {
  onFocus();
  return isTextBox(document.activeElement);
}

/** Whether the key ends the typing in a box. If so, it goes no further, since it would close the window or answer. */
export function takeLeavingKey(event: KeyboardEvent): boolean {
  if (isComposing(event) || !["Escape", "Mod+Enter"].some((chord) => matches(chord, event))) return false;
  event.preventDefault();
  event.stopPropagation();
  return true;
}
