import { ensureSyntaxTree, LanguageDescription } from "@codemirror/language";
import { languages } from "@codemirror/language-data";
import { EditorState, Text, type Extension, type Range } from "@codemirror/state";
import { Decoration, ViewPlugin, type EditorView } from "@codemirror/view";
import { highlightTree, tagHighlighter, tags } from "@lezer/highlight";
import { baseName } from "../shared/names";
import { drawnRows } from "./drawn";
import type { Row } from "./rows";

const PARSE_SLICE_MS = 15;
const LONGEST_COLOURED_LINE = 5_000;

const highlighter = tagHighlighter([
  { tag: [tags.keyword, tags.heading], class: "code-keyword" },
  { tag: [tags.string, tags.regexp, tags.link], class: "code-string" },
  { tag: [tags.number, tags.bool, tags.null, tags.atom, tags.escape, tags.attributeName], class: "code-literal" },
  {
    tag: [tags.function(tags.variableName), tags.function(tags.propertyName), tags.macroName],
    class: "code-function",
  },
  { tag: [tags.typeName, tags.className, tags.namespace], class: "code-type" },
  { tag: [tags.comment, tags.meta], class: "code-comment" },
]);

/** Each side is parsed apart: read as one text, a changed line that opens a string would open it twice. */
function sideState(rows: Row[], without: Row["kind"], language: Extension) {
  const own = rows.filter((row) => row.kind !== without && row.kind !== "heading");
  const doc = own.length > 0 ? Text.of(own.map((row) => row.text)) : Text.empty;
  return {
    state: EditorState.create({ doc, extensions: language }),
    lineNumbers: new Map(own.map((row, index) => [row, index + 1])),
  };
}

/** Loads the language of `path`, if it has one, and colours the drawn rows as parsing reaches them. */
export async function syntaxColours(path: string, rows: Row[]): Promise<Extension> {
  const support = await LanguageDescription.matchFilename(languages, baseName(path))?.load();
  if (!support) return [];
  const [before, after] = [sideState(rows, "added", support.language), sideState(rows, "removed", support.language)];

  function colour(view: EditorView) {
    const marks: Range<Decoration>[] = [];
    const deadline = performance.now() + PARSE_SLICE_MS;
    for (const { row, line } of drawnRows(view, rows)) {
      const { state, lineNumbers } = row.kind === "removed" ? before : after;
      const number = lineNumbers.get(row);
      if (!number || line.length === 0 || line.length > LONGEST_COLOURED_LINE) continue;
      const { from, to } = state.doc.line(number);
      const tree = ensureSyntaxTree(state, to, Math.max(1, deadline - performance.now()));
      if (!tree) return { marks, complete: false };
      const mark = (start: number, end: number, name: string) =>
        marks.push(Decoration.mark({ class: name }).range(line.from + start - from, line.from + end - from));
      highlightTree(tree, highlighter, mark, from, to);
    }
    return { marks, complete: true };
  }

  return ViewPlugin.define(
    (view) => {
      let timer: ReturnType<typeof setTimeout> | undefined;
      const plugin = {
        decorations: Decoration.none,
        update() {
          const { marks, complete } = colour(view);
          plugin.decorations = Decoration.set(marks, true);
          clearTimeout(timer);
          if (!complete) timer = setTimeout(() => view.dispatch({}), PARSE_SLICE_MS);
        },
        destroy: () => clearTimeout(timer),
      };
      plugin.update();
      return plugin;
    },
    { decorations: (plugin) => plugin.decorations },
  );
}
