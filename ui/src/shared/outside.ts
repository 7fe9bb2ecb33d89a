import type { Attachment } from "svelte/attachments";
import { on } from "svelte/events";

/** An attachment that calls `leave` when this event happens anywhere but in its element. */
export function outside(type: "pointerdown" | "focusin", leave: () => void): Attachment {
  return (element) =>
    on(document, type, ({ target }) => {
      if (target instanceof Node && !element.contains(target)) leave();
    });
}
