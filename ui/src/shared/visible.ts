/** Control, invisible and direction-changing characters, bar tabs, line feeds and the two emoji style selectors. */
export const HIDDEN = /(?![\t\n]|\ufe0e|\ufe0f)[\p{Cc}\p{Default_Ignorable_Code_Point}\u2028\u2029\ufff9-\ufffb]/gu;

const JOINERS = ["\u200c", "\u200d"];

export function spell(character: string): string {
  return `<U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0")}>`;
}

/** `text` with its hidden characters spelled out, as in `<U+202E>`. */
export function visible(text: string): string {
  return text.replace(HIDDEN, spell);
}

/** The same for prose, in which emoji and several scripts need the two joiners. */
export function prose(text: string): string {
  return text.replaceAll("\r\n", "\n").replace(HIDDEN, (hidden) => (JOINERS.includes(hidden) ? hidden : spell(hidden)));
}

/** The same for a path or a title, where a line feed or a tab would pass for a space. */
export function visibleLine(text: string): string {
  return visible(text).replace(/[\t\n]/g, spell);
}

/** Prose from a model, a provider or the user, on one line. */
export function flat(text: string | null): string {
  return visibleLine((text ?? "").trim().replace(/\s+/g, " "));
}
