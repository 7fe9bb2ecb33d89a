export type Endings = "LF" | "CRLF" | "mixed" | "none";

/** One version of a file: its lines, and what a reader cannot see in them. */
export class Side {
  readonly bom: boolean;
  readonly endings: Endings;
  readonly finalNewline: boolean;
  readonly #lines: string[];

  constructor(content: string) {
    this.bom = content.startsWith("\ufeff");
    this.#lines = content.slice(this.bom ? 1 : 0).split("\n");
    this.finalNewline = this.#lines.at(-1) === "";
    if (this.finalNewline) this.#lines.pop();
    if (content.includes("\r\n")) this.endings = /(^|[^\r])\n/.test(content) ? "mixed" : "CRLF";
    else this.endings = content.includes("\n") ? "LF" : "none";
  }

  get length(): number {
    return this.#lines.length;
  }

  endsInCrlf(line: number): boolean {
    return (this.finalNewline || line < this.length - 1) && (this.#lines[line]?.endsWith("\r") ?? false);
  }

  /** A line, counted from 0, without its ending. */
  text(line: number): string {
    const text = this.#lines[line] ?? "";
    return this.endsInCrlf(line) ? text.slice(0, -1) : text;
  }

  texts(from: number, count: number): string[] {
    return Array.from({ length: count }, (_, offset) => this.text(from + offset));
  }
}

/** The lines of a text, each with its ending. */
export function wholeLines(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}
