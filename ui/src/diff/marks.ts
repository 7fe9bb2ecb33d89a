import { HIDDEN, visible } from "../shared/visible";

/** Characters of one line that get a CSS class. */
export interface Mark {
  from: number;
  to: number;
  name: string;
}

/** Of a longer line, only this many characters are drawn at a time. */
export const EXCERPT = 1_000;

export function marksFor(pattern: RegExp, text: string, name: string, offset = 0): Mark[] {
  return Array.from(text.matchAll(pattern), ({ 0: found, index }) => ({
    from: offset + index,
    to: offset + index + found.length,
    name,
  }));
}

/** Cuts `text`, which starts at `offset` in its line, wherever its classes change. Hidden characters are spelled out. */
export function pieces(text: string, offset: number, marks: Mark[]): { text: string; names: string }[] {
  const all = [...marks, ...marksFor(HIDDEN, text, "diff-hidden", offset)];
  if (all.length === 0) return [{ text, names: "" }];
  const names = Array<string>(text.length).fill("");
  for (const { from, to, name } of all) {
    for (let at = Math.max(0, from - offset); at < Math.min(text.length, to - offset); at++) names[at] += ` ${name}`;
  }
  const cut = [];
  for (let [from, at] = [0, 1]; at <= text.length; at++) {
    const splitsCharacter = (text.codePointAt(at - 1) ?? 0) > 0xffff && at < text.length;
    if (names[at] === names[from] || splitsCharacter) continue;
    cut.push({ text: visible(text.slice(from, at)), names: names[from] ?? "" });
    from = at;
  }
  return cut;
}
