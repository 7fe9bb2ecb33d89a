import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { indentUnit, syntaxHighlighting } from "@codemirror/language";
import { unifiedMergeView } from "@codemirror/merge";
import { EditorState, StateEffect } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { highlighter, languageOf } from "../diff/syntax";
import { HIDDEN, spell } from "../shared/visible";

export interface Options {
  path: string;
  label: string;
  /** The file as it is now, against which the changes are marked. */
  before: string;
  text: string;
  /** The line to start at, from 0. */
  line: number;
  onchange: (text: string) => void;
}

const theme = EditorView.theme({
  "&": { height: "100%" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { font: "var(--font-sm)/var(--leading) var(--mono)", fontVariantLigatures: "none" },
  "&.cm-editor .cm-content": { caretColor: "var(--text)" },
  "&.cm-editor .cm-gutters": { border: "0", background: "none", color: "var(--muted)" },
  ".cm-lineNumbers .cm-gutterElement": { minWidth: "5ch", paddingRight: "1ch" },
  "&.cm-editor.cm-merge-b .cm-changedLine": { background: "var(--added)" },
  "&.cm-editor.cm-merge-b .cm-changedText": { background: "var(--added-word)" },
  "&.cm-editor .cm-deletedChunk": { background: "var(--removed)" },
  "&.cm-editor .cm-deletedChunk .cm-deletedText": { background: "var(--removed-word)" },
});

function hiddenCharacter(code: number): HTMLElement {
  const textContent = spell(String.fromCodePoint(code));
  return Object.assign(document.createElement("span"), { className: "diff-hidden", textContent });
}

/** Opens an editor in `parent`, and gives it the focus. */
export function openEditor(parent: HTMLElement, { path, label, before, text, line, onchange }: Options): EditorView {
  const view = new EditorView({
    parent,
    doc: text,
    extensions: [
      // A lone carriage return stays a character, and does not become a line break.
      EditorState.lineSeparator.of("\n"),
      EditorView.clipboardInputFilter.of((pasted) => pasted.replaceAll("\r\n", "\n")),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": label }),
      EditorView.updateListener.of(({ docChanged, state }) => docChanged && onchange(state.doc.toString())),
      indentUnit.of(/^(\t| {2,4})/m.exec(text)?.[0] ?? "  "),
      history(),
      keymap.of([...defaultKeymap, ...historyKeymap, indentWithTab]),
      lineNumbers(),
      highlightSpecialChars({ specialChars: new RegExp(HIDDEN), render: hiddenCharacter }),
      syntaxHighlighting(highlighter),
      unifiedMergeView({ original: before, mergeControls: false, gutter: false, diffConfig: { timeout: 100 } }),
      theme,
    ],
  });
  const anchor = view.state.doc.line(Math.min(line + 1, view.state.doc.lines)).to;
  view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
  view.focus();
  void languageOf(path).then((language) => view.dispatch({ effects: StateEffect.appendConfig.of(language ?? []) }));
  return view;
}
