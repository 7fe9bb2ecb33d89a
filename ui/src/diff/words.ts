import { presentableDiff } from "@codemirror/merge";
import type { Extension, Range, Text } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import { drawnRows } from "./drawn";
import { runs, type Row, type Span } from "./rows";

const LONGEST_COMPARED = 10_000;
/** Where more than this share differs, the lines were rewritten and marks would only be noise. */
const MOST_MARKED = 0.6;
const word = Decoration.mark({ class: "diff-word" });

function compare(doc: Text, removed: Span, added: Span): Range<Decoration>[] {
  const [startA, startB] = [doc.line(removed.from + 1).from, doc.line(added.from + 1).from];
  const end = doc.line(added.to).to;
  if (end - startA > LONGEST_COMPARED) return [];
  const changes = presentableDiff(doc.sliceString(startA, startB - 1), doc.sliceString(startB, end), {
    scanLimit: 500,
  });
  const marks = changes
    .flatMap((change) => [
      { from: startA + change.fromA, to: startA + change.toA },
      { from: startB + change.fromB, to: startB + change.toB },
    ])
    .filter(({ from, to }) => from < to);
  const marked = marks.reduce((sum, { from, to }) => sum + to - from, 0);
  return marked > MOST_MARKED * (end - startA) ? [] : marks.map(({ from, to }) => word.range(from, to));
}

/** Marks the words that differ between removed lines and the lines that replace them. */
export function wordMarks(rows: Row[]): Extension {
  const addedAt = new Map(runs(rows, (row) => row.kind === "added").map((span) => [span.from, span]));
  const marksOfRow = new Map<Row, (doc: Text) => Range<Decoration>[]>();
  for (const removed of runs(rows, (row) => row.kind === "removed")) {
    const added = addedAt.get(removed.to);
    if (!added) continue;
    let marks: Range<Decoration>[] | undefined;
    const marksOnce = (doc: Text) => (marks ??= compare(doc, removed, added));
    for (const row of rows.slice(removed.from, added.to)) marksOfRow.set(row, marksOnce);
  }
  return EditorView.outerDecorations.of((view) => {
    const drawn = new Set(drawnRows(view, rows).map(({ row }) => marksOfRow.get(row)));
    return Decoration.set(
      [...drawn].flatMap((marks) => marks?.(view.state.doc) ?? []),
      true,
    );
  });
}
