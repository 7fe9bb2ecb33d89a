import type { Sheet, SideName } from "./sheet.svelte";

export interface Match {
  sheet: Sheet;
  side: SideName;
  line: number;
  from: number;
  to: number;
}

export const MOST_MATCHES = 5_000;

/** In reading order, and in folded lines too. An unchanged line counts once. */
function findAll(sheets: Sheet[], pattern: RegExp): Match[] {
  const matches: Match[] = [];
  const scan = (sheet: Sheet, side: SideName, first: number, count: number) => {
    for (let line = first; line < first + count; line++) {
      const text = sheet[side].text(line);
      pattern.lastIndex = 0;
      for (let found; matches.length < MOST_MATCHES && (found = pattern.exec(text));) {
        matches.push({ sheet, side, line, from: found.index, to: pattern.lastIndex });
      }
    }
  };
  for (const sheet of sheets) {
    for (const { after, length, run } of sheet.stretches) {
      scan(sheet, "after", after, length);
      if (run) for (const side of ["before", "after"] as const) scan(sheet, side, ...run[side]);
    }
  }
  return matches;
}

/** A pattern's source that matches this text as it is. */
export const literal = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** A search for plain text, without regard to letter case. */
export class Search {
  open = $state(false);
  query = $state("");
  readonly #sheets: () => Sheet[];

  readonly pattern = $derived(this.open && this.query ? new RegExp(literal(this.query), "gi") : undefined);
  readonly matches = $derived.by(() => (this.pattern ? findAll(this.#sheets(), new RegExp(this.pattern)) : []));
  at = $state(0);
  readonly current = $derived(this.matches[Math.min(this.at, this.matches.length - 1)]);

  constructor(sheets: () => Sheet[]) {
    this.#sheets = sheets;
  }

  find(query: string): void {
    [this.query, this.at] = [query, 0];
  }

  step(by: number): void {
    const count = this.matches.length;
    if (count > 0) this.at = (this.at + by + count) % count;
  }
}
