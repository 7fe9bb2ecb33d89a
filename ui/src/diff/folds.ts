import { StateEffect, StateField, type Extension } from "@codemirror/state";
import { Decoration, EditorView, WidgetType } from "@codemirror/view";
import { t } from "../shared/text";
import { foldedSpans, type Row } from "./rows";

const unfold = StateEffect.define<number>();

class Fold extends WidgetType {
  constructor(
    readonly position: number,
    readonly lines: number,
  ) {
    super();
  }

  override get estimatedHeight() {
    return 24;
  }

  toDOM(view: EditorView) {
    const button = document.createElement("button");
    button.className = "diff-fold";
    button.textContent = t("diff-unfold", { count: this.lines });
    button.onclick = () => view.dispatch({ effects: unfold.of(this.position) });
    return button;
  }
}

/** Replaces long unchanged stretches with a button that shows them. */
export function folds(rows: Row[]): Extension {
  return StateField.define({
    create: ({ doc }) =>
      Decoration.set(
        foldedSpans(rows).map(({ from, to }) => {
          const start = doc.line(from + 1).from;
          return Decoration.replace({ widget: new Fold(start, to - from), block: true }).range(start, doc.line(to).to);
        }),
      ),
    update: (folded, { effects }) =>
      effects.reduce(
        (rest, effect) => (effect.is(unfold) ? rest.update({ filter: (from) => from !== effect.value }) : rest),
        folded,
      ),
    provide: (field) => EditorView.decorations.from(field),
  });
}
