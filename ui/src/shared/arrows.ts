import { on } from "svelte/events";

/** An attachment that lets the up and down arrows move the focus among a list's buttons. */
export function arrows(list: HTMLElement, start: "first" | "last" = "first"): () => void {
  return on(list, "keydown", (event) => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const buttons = [...list.querySelectorAll<HTMLElement>("button:not(:disabled)")];
    const at = buttons.findIndex((button) => button === document.activeElement);
    (at < 0 && start === "last" ? buttons.at(-1) : buttons[at + step])?.focus();
  });
}
