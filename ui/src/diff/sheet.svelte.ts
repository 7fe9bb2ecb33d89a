import { SvelteMap } from "svelte/reactivity";
import type { FileDiff, FileInsight, Hunk, Run } from "../ipc/wire";
import { compare } from "./compare";
import type { Mark } from "./marks";
import { Side } from "./side";

export type SideName = "before" | "after";

/** Lines, counted from 0. `to` is one past the last. */
export interface Span {
  from: number;
  to: number;
}

/** Unchanged lines, and the run that follows them. The last of a file has no run. */
export interface Stretch {
  before: number;
  after: number;
  length: number;
  run?: Run;
  hunk?: Hunk;
}

/** In characters. A longer file that is moved is shown as deleted and created. */
const LONGEST_COMPARED_MOVE = 500_000;

/** A file as it is drawn, and what the reader has done with it. */
export class Sheet {
  /** With a move's two ends compared. */
  readonly shown: FileDiff;
  readonly before: Side;
  readonly after: Side;
  readonly stretches: Stretch[] = [];
  /** Its lines are those of a patch, all on the side `after`. */
  readonly isPatch: boolean;
  /** It has hunks that can be taken one by one. */
  readonly divided: boolean;
  /** Syntax colours by line, as far as they have been worked out. */
  readonly colours = { before: new SvelteMap<number, Mark[]>(), after: new SvelteMap<number, Mark[]>() };

  collapsed = $state(false);
  /** It arrives after the diff, if at all. */
  insight = $state.raw<FileInsight>();
  /** Lines of the side `after` that are not to be folded. */
  unfolded = $state.raw<Span[]>([]);
  /** The same, until a search moves on to another folded line. */
  aroundMatch = $state.raw<Span[]>([]);

  /** `movedTo` is set for the source of a move, whose lines are shown at its target. */
  constructor(
    readonly file: FileDiff,
    shown: Partial<FileDiff> = {},
    readonly movedTo: string | null = null,
  ) {
    this.shown = { ...file, ...shown };
    const { content, hunks } = this.shown;
    this.isPatch = content.type === "inexact";
    this.divided = content.type === "text" && file.kind === "modified";
    this.before = new Side(content.type === "text" ? content.before : "");
    this.after = new Side(content.type === "text" ? content.after : content.type === "inexact" ? content.patch : "");

    let [before, after] = [0, 0];
    for (const hunk of content.type === "text" ? hunks : []) {
      for (const run of hunk.runs) {
        this.stretches.push({ before, after, length: run.after[0] - after, run, hunk });
        [before, after] = [run.before[0] + run.before[1], run.after[0] + run.after[1]];
      }
    }
    this.stretches.push({ before, after, length: Math.max(0, this.after.length - after) });
  }

  get warnings(): number {
    const { error_line = null, symbols = [] } = this.insight ?? {};
    const removed = symbols.filter(({ signature }) => signature === null);
    return this.file.warnings.length + Number(error_line !== null) + removed.length;
  }

  unfold(from: number, to: number): void {
    this.unfolded = [...this.unfolded, { from, to }];
  }

  /** The file's own hunk that a drawn one stands for. */
  own(hunk: Hunk | undefined): Hunk | undefined {
    return this.divided ? hunk : this.file.hunks[0];
  }
}

/** What a move changes on its way, if both ends are text and it overwrites nothing. */
function moveBetween(source: FileDiff | undefined, target: FileDiff | undefined) {
  if (source?.kind !== "deleted" || target?.kind !== "created") return undefined;
  const [from, to] = [source.content, target.content];
  if (from.type !== "text" || to.type !== "text" || from.lossy || to.lossy) return undefined;
  return from.before.length + to.after.length > LONGEST_COMPARED_MOVE ? undefined : ([from.before, to.after] as const);
}

const made = new WeakMap<FileDiff, Sheet>();

/** A file keeps its sheet, and so its folds, for as long as it is the same object. */
export function sheetsOf(files: FileDiff[]): Sheet[] {
  const sources = files.filter(({ kind }) => kind === "deleted");
  const targets = files.filter(({ moved_from }) => moved_from !== null);
  const make = (file: FileDiff) => {
    const arriving =
      file.moved_from &&
      moveBetween(
        sources.find(({ path }) => path === file.moved_from),
        file,
      );
    if (arriving) return new Sheet(file, compare(...arriving));
    const target = targets.find(({ moved_from }) => moved_from === file.path);
    return target && moveBetween(file, target) ? new Sheet(file, compare("", ""), target.path) : new Sheet(file);
  };
  return files.map((file) => {
    const sheet = made.get(file) ?? make(file);
    made.set(file, sheet);
    return sheet;
  });
}

export function patchSheet(patch: string): Sheet {
  const content = { type: "inexact", patch } as const;
  return new Sheet({ path: "", kind: "modified", moved_from: null, ...compare("", ""), content, warnings: [] });
}
