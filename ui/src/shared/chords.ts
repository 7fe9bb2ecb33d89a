// A chord is written as in "Mod+Shift+Enter", where Mod is Cmd on macOS and Ctrl elsewhere.

import { t } from "./text";

const isMac = () => navigator.platform.startsWith("Mac");

/** WebKit ends a composition before the key that ended it arrives, and marks that key with code 229 alone. */
export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === 229;
}

export function matches(chord: string, event: KeyboardEvent): boolean {
  const parts = chord.split("+");
  const key = parts.at(-1) ?? "";
  const [mod, other] = isMac() ? [event.metaKey, event.ctrlKey] : [event.ctrlKey, event.metaKey];
  // Where the layout has no Latin letter or digit on a key, its position counts.
  const byPosition = !/^[a-z]$/i.test(event.key) && [`Key${key}`, `Digit${key}`].includes(event.code);
  return (
    (event.key.toLowerCase() === key.toLowerCase() || byPosition) &&
    mod === parts.includes("Mod") &&
    event.shiftKey === parts.includes("Shift") &&
    event.altKey === parts.includes("Alt") &&
    !other
  );
}

export function chordLabel(chord: string): string {
  const names: Record<string, string> = {
    ...(isMac()
      ? { Mod: "⌘", Shift: "⇧", Alt: "⌥", Enter: "↩", Backspace: "⌫" }
      : { Mod: t("key-ctrl"), Shift: t("key-shift"), Alt: t("key-alt"), Enter: t("key-enter"), Backspace: "⌫" }),
    Escape: t("key-escape"),
    ArrowUp: "↑",
    ArrowDown: "↓",
  };
  return chord
    .split("+")
    .map((part) => names[part] ?? part)
    .join(isMac() ? "" : " ");
}

export function ariaChord(chord: string): string {
  return chord.replace("Mod", isMac() ? "Meta" : "Control");
}
