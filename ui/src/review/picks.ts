// Turns picked hunks and edited files into the text to edit, and into an answer.

import { compare } from "../diff/compare";
import { wholeLines } from "../diff/side";
import type { Answer, FileDiff } from "../ipc/wire";
import type { Draft } from "./drafts.svelte";

const numbersOf = ({ hunks }: FileDiff) => hunks.map(({ number }) => number);

/** The files at the other ends of its moves. */
export function partnersOf(file: FileDiff, files: FileDiff[]): FileDiff[] {
  return files.filter(({ path, moved_from }) => path === file.moved_from || moved_from === file.path);
}

/** The hunks that are picked along with a whole file. Half a move would lose the file or double it. */
export function hunksOf(file: FileDiff, files: FileDiff[]): number[] {
  return [file, ...partnersOf(file, files)].flatMap(numbersOf);
}

/** Leaves these hunks out, or takes them all back in if any is left out. */
export function toggled(dropped: number[], hunks: number[]): number[] {
  const these = new Set(hunks);
  const others = dropped.filter((number) => !these.has(number));
  return others.length < dropped.length ? others : [...dropped, ...hunks];
}

export function canEdit(file: FileDiff, files: FileDiff[]): boolean {
  const { content, kind } = file;
  return content.type === "text" && !content.lossy && kind !== "deleted" && partnersOf(file, files).length === 0;
}

/** A text as the editor holds it. The daemon gives the file its own line endings and BOM back. */
export const plain = (text: string) => text.replace(/^\ufeff/, "").replaceAll("\r\n", "\n");

export const plainBefore = ({ content }: FileDiff) => (content.type === "text" ? plain(content.before) : "");

/** The file with all but the `dropped` hunks applied. */
export function pickedText({ content, hunks }: FileDiff, dropped: number[]): string {
  if (content.type !== "text") return "";
  const [before, after] = [wholeLines(content.before), wholeLines(content.after)];
  let [text, at] = ["", 0];
  for (const run of hunks.flatMap(({ number, runs }) => (dropped.includes(number) ? [] : runs))) {
    text += before.slice(at, run.before[0]).join("") + after.slice(run.after[0], run.after[0] + run.after[1]).join("");
    at = run.before[0] + run.before[1];
  }
  return plain(text + before.slice(at).join(""));
}

export function withOwnVersion(file: FileDiff, text: string): FileDiff {
  return { ...file, ...compare(plainBefore(file), text) };
}

export type Part = Extract<Answer, { type: "part" }>;

/** What is picked of `files`, and whether that is all of them just as they were proposed. */
export function partOf(files: FileDiff[], draft: Draft): { part: Part; total: number; whole: boolean } {
  const edited = Object.entries(draft.edited).map(([path, text]) => ({ path, text }));
  const offered = files.filter(({ path }) => !(path in draft.edited)).flatMap(numbersOf);
  const dropped = new Set(draft.dropped);
  const hunks = offered.filter((number) => !dropped.has(number));
  const whole = edited.length === 0 && hunks.length === offered.length;
  return { part: { type: "part", hunks, edited, feedback: draft.feedback }, total: offered.length, whole };
}
