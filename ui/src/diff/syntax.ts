import { LanguageDescription, type Language } from "@codemirror/language";
import { languages } from "@codemirror/language-data";
import { highlightTree, tagHighlighter, tags } from "@lezer/highlight";
import { baseName } from "../shared/names";
import { EXCERPT, type Mark } from "./marks";
import type { Row } from "./rows";
import type { Sheet, SideName } from "./sheet.svelte";
import type { Side } from "./side";

/** A file of up to this many lines is parsed whole, and a longer one a chunk at a time. */
const PARSED_WHOLE = 400;
const CHUNK = 24;
const LONGEST_LEAD = 150;
export const SLICE_MS = 5;

export const highlighter = tagHighlighter([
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

export async function languageOf(path: string): Promise<Language | undefined> {
  return (await LanguageDescription.matchFilename(languages, baseName(path))?.load())?.language;
}

/** The nearest line above that looks like the start of a declaration, and so is outside any string or comment. */
function leadOf(side: Side, line: number): number {
  let lead = line;
  while (lead > Math.max(0, line - LONGEST_LEAD) && !/^[\w@#/<]/.test(side.text(lead))) lead--;
  return lead;
}

/** Colours the chunk that holds `line`. Each side is parsed apart, or a changed line could open a string twice. */
function* colourChunk(language: Language, sheet: Sheet, name: SideName, line: number): Generator<void> {
  const side = sheet[name];
  const size = side.length > PARSED_WHOLE ? CHUNK : PARSED_WHOLE;
  const first = line - (line % size);
  const lead = leadOf(side, first);
  const texts = side.texts(lead, first + size - lead).map((text) => (text.length > EXCERPT ? "" : text));
  const parse = language.parser.startParse(texts.join("\n"));
  let tree;
  while (!(tree = parse.advance())) yield;

  let start = 0;
  for (const [offset, { length }] of texts.entries()) {
    const marks: Mark[] = [];
    const mark = (from: number, to: number, name: string) => marks.push({ from: from - start, to: to - start, name });
    if (lead + offset >= first) {
      highlightTree(tree, highlighter, mark, start, start + length);
      sheet.colours[name].set(lead + offset, marks);
    }
    start += length + 1;
  }
}

/** Works out the colours of these rows in short slices, for as long as they are `wanted`. */
export async function colourRows(rows: Row[], wanted: () => boolean): Promise<void> {
  let pauseAt = performance.now() + SLICE_MS;
  const loaded = new Map<Sheet, Language | undefined>();
  for (const { type, sheet, run, ...lines } of rows) {
    if (type !== "line" || sheet.isPatch) continue;
    if (!loaded.has(sheet)) loaded.set(sheet, await languageOf(sheet.file.path));
    const language = loaded.get(sheet);
    for (const name of run ? (["before", "after"] as const) : (["after"] as const)) {
      const line = lines[name];
      if (!language || line === undefined || sheet.colours[name].has(line)) continue;
      if (!wanted()) return;
      for (const steps = colourChunk(language, sheet, name, line); !steps.next().done;) {
        if (performance.now() < pauseAt) continue;
        await new Promise((resume) => setTimeout(resume));
        pauseAt = performance.now() + SLICE_MS;
      }
    }
  }
}
