import { EditorState, StateEffect, Text } from "@codemirror/state";
import { Decoration, EditorView, gutter, GutterMarker, highlightSpecialChars } from "@codemirror/view";
import { HIDDEN, spell } from "../shared/visible";
import { drawnRows } from "./drawn";
import "./editor.css";
import { folds } from "./folds";
import type { Row } from "./rows";
import { syntaxColours } from "./syntax";
import { wordMarks } from "./words";

function span(className: string, text: string): HTMLElement {
  return Object.assign(document.createElement("span"), { className, textContent: text });
}

class Margin extends GutterMarker {
  constructor(readonly row: Row) {
    super();
    this.elementClass = `diff-${row.kind}`;
  }

  override eq(other: Margin) {
    return other.row === this.row;
  }

  override toDOM() {
    const { before, after, kind } = this.row;
    const margin = span("diff-margin", "");
    margin.append(
      span("diff-number", String(before ?? "")),
      span("diff-number", String(after ?? "")),
      span("diff-sign", { removed: "−", added: "+", context: "", heading: "" }[kind]),
    );
    return margin;
  }
}

function rowStyles(view: EditorView, rows: Row[]) {
  return Decoration.set(
    drawnRows(view, rows).map(({ row, line }) =>
      Decoration.line({
        class: `diff-${row.kind}${row.crlf ? " diff-crlf" : ""}`,
        attributes: row.kind === "removed" ? { role: "deletion" } : row.kind === "added" ? { role: "insertion" } : {},
      }).range(line.from),
    ),
  );
}

/**
 * Draws `rows` in `parent`, and gives the function that takes them away.
 * Removed lines are part of the document, so they too are drawn only when in view, with hidden characters shown.
 */
export function drawRows(parent: HTMLElement, path: string, label: string, rows: Row[]): () => void {
  const highest = rows.reduce((most, row) => Math.max(most, row.before ?? 0, row.after ?? 0), 0);
  parent.style.setProperty("--number-width", highest ? `${Math.max(3, String(highest).length) + 1}ch` : "0");
  const view = new EditorView({
    parent,
    doc: Text.of(rows.map((row) => row.text)),
    extensions: [
      EditorState.readOnly.of(true),
      EditorView.editable.of(false),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": label }),
      EditorView.decorations.of((view) => rowStyles(view, rows)),
      gutter({
        lineMarker(view, block) {
          const row = rows[view.state.doc.lineAt(block.from).number - 1];
          return row ? new Margin(row) : null;
        },
      }),
      highlightSpecialChars({
        specialChars: new RegExp(HIDDEN),
        render: (code) => span("diff-hidden", spell(String.fromCodePoint(code))),
      }),
      folds(rows),
      wordMarks(rows),
    ],
  });
  let live = true;
  void syntaxColours(path, rows).then((colours) => {
    if (live) view.dispatch({ effects: StateEffect.appendConfig.of(colours) });
  });
  return () => {
    live = false;
    view.destroy();
  };
}
