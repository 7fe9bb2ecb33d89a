import { on } from "svelte/events";

/** An attachment that lets the up and down arrows move the focus among a list's buttons. */
export function arrows(list: HTMLElement): () => void {
  return on(list, "keydown", (event) => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step || event.altKey) return;
    event.preventDefault();
    const buttons = [...list.querySelectorAll<HTMLElement>("button:not(:disabled)")];
    buttons[buttons.findIndex((button) => button === document.activeElement) + step]?.focus();
  });
}
