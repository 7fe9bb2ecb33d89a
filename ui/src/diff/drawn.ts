import type { Line } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import type { Row } from "./rows";

/** The rows that the editor draws at present, so that work follows the window's size and not the file's. */
export function drawnRows(view: EditorView, rows: Row[]): { row: Row; line: Line }[] {
  return view.viewportLineBlocks.flatMap((block) => {
    const line = view.state.doc.lineAt(block.from);
    const row = rows[line.number - 1];
    const isFold = block.to > line.to;
    return row && !isFold ? [{ row, line }] : [];
  });
}
