import { LanguageDescription } from "@codemirror/language";
import { languages } from "@codemirror/language-data";
import { highlightTree } from "@lezer/highlight";
import type { Mark } from "../diff/marks";
import { highlighter, SLICE_MS } from "../diff/syntax";

/** The syntax colours of a fenced block, worked out in short slices. `name` is a language or a file's extension. */
export async function coloursOf(text: string, name: string): Promise<Mark[]> {
  const description =
    LanguageDescription.matchLanguageName(languages, name, false) ??
    LanguageDescription.matchFilename(languages, `code.${name}`);
  if (!description) return [];
  const parse = (await description.load()).language.parser.startParse(text);
  let tree;
  for (let pauseAt = performance.now() + SLICE_MS; !(tree = parse.advance());) {
    if (performance.now() < pauseAt) continue;
    await new Promise((resume) => setTimeout(resume));
    pauseAt = performance.now() + SLICE_MS;
  }
  const marks: Mark[] = [];
  highlightTree(tree, highlighter, (from, to, name) => marks.push({ from, to, name }));
  return marks;
}
