import { Lexer, type MarkedToken } from "marked";

/** More text can still join the last block to the one before, as "2" does when it becomes "2. Two". */
const OPEN_BLOCKS = 2;

function lex(text: string): MarkedToken[] {
  try {
    return Lexer.lex(text) as MarkedToken[];
  } catch {
    // Thousands of nested quotes overflow the stack.
    return [{ type: "code", raw: text, text }];
  }
}

/** Reads Markdown that grows at its end. Blocks that can no longer change are not read again. */
export class Blocks {
  #settled: MarkedToken[] = [];
  #settledText = "";

  of(source: string): MarkedToken[] {
    const text = source.replace(/\r\n?/g, "\n");
    if (!text.startsWith(this.#settledText)) [this.#settled, this.#settledText] = [[], ""];
    const fresh = lex(text.slice(this.#settledText.length));
    if (fresh.some(({ type }) => type === "def")) {
      // A link's definition reaches every block.
      const all = this.#settled.length > 0 ? lex(text) : fresh;
      [this.#settled, this.#settledText] = [[], ""];
      return all;
    }

    const all = [...this.#settled, ...fresh];
    const open = fresh.flatMap(({ type }, index) => (type === "space" ? [] : index)).at(-OPEN_BLOCKS) ?? 0;
    const tail = fresh.slice(open).reduce((tail, { raw }) => tail + raw, "");
    if (open > 0 && text.endsWith(tail)) {
      this.#settled = all.slice(0, this.#settled.length + open);
      this.#settledText = text.slice(0, -tail.length);
    }
    return all;
  }
}

/** The lexer leaves named references, such as `&amp;`, to the browser. Nothing but one of them is ever parsed. */
export function decoded(text: string): string {
  const decode = (reference: string) =>
    new DOMParser().parseFromString(`<p>${reference}`, "text/html").body.textContent ?? reference;
  return text.replace(/&[a-z][a-z\d]{1,31};/gi, (reference) => {
    const character = references.get(reference) ?? decode(reference);
    if (character !== reference) references.set(reference, character);
    return character;
  });
}

const references = new Map<string, string>();
