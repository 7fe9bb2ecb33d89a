import { t } from "../shared/text";
import { visible } from "../shared/visible";
import { EXCERPT } from "./marks";
import type { Row } from "./rows";
import type { Sheet } from "./sheet.svelte";
import type { Viewport } from "./viewport.svelte";

export const isHeader = ({ type }: Row) => type === "file";
export const isStop = ({ type }: Row) => type === "file" || type === "bar" || type === "line";
export const startsHunk = (row: Row) => (row.sheet.divided ? row.type === "bar" && !!row.hunk : isHeader(row));

/** The row that single keys act on. */
export class Cursor {
  #place = $state<number>();

  constructor(readonly viewport: Viewport) {}

  get row(): Row | undefined {
    return this.#place === undefined ? undefined : this.viewport.rows[this.viewport.indexOf(this.#place)];
  }

  /** A key never acts on a row that has been scrolled out of view. */
  get inView(): Row | undefined {
    return this.viewport.shown.find((row) => row === this.row);
  }

  /** The file under the cursor, or else the first in view. */
  get sheet(): Sheet | undefined {
    return (this.inView ?? this.viewport.shown[0])?.sheet;
  }

  put(row: Row | undefined, where?: Parameters<Viewport["reveal"]>[1]): void {
    if (!row) return;
    this.#place = row.place;
    if (where) this.viewport.reveal(row, where);
  }

  toFile(wanted: (sheet: Sheet) => boolean): void {
    this.put(
      this.viewport.rows.find((row) => isHeader(row) && wanted(row.sheet)),
      "start",
    );
  }

  /** Goes to the next row that passes `test`. From out of view, it starts at the top of the view. */
  move(by: 1 | -1, test: (row: Row) => boolean): boolean {
    const { rows, shown, from } = this.viewport;
    const start = this.inView ?? shown[0] ?? rows[from];
    let at = this.viewport.indexOf(start?.place ?? 0) + (this.inView ? by : 0);
    for (let row; (row = rows[at]); at += by) {
      if (!test(row)) continue;
      this.put(row, test === isStop ? "nearest" : "start");
      return true;
    }
    return false;
  }

  /** The row in words, for a screen reader. */
  get words(): string {
    const row = this.row;
    if (row?.type !== "line") {
      if (row?.type !== "bar") return visible(row?.sheet.file.path ?? "");
      return row.hunk ? t("diff-hunk", { number: row.hunk.number }) : t("diff-unfold", { count: row.folded ?? 0 });
    }
    const said = (["before", "after"] as const).map((side) => {
      const line = row[side];
      if (line === undefined || (side === "before" && !row.run)) return "";
      const kind = row.run ? side : "same";
      return t("diff-line-words", { kind, line: String(line + 1), text: row.sheet[side].text(line).slice(0, EXCERPT) });
    });
    return said.join(" ");
  }
}
