import { Change, diff } from "@codemirror/merge";

export interface Row {
  kind: "context" | "removed" | "added" | "heading";
  text: string;
  /** Line numbers, from 1, on the sides that have this line. */
  before?: number;
  after?: number;
  /** Set on a changed line that ends in CRLF, in a file whose endings are mixed. */
  crlf?: boolean;
}

export type Endings = "LF" | "CRLF" | "mixed" | "none";

/** One version of a file: its lines, and what a reader cannot see in them. */
export interface Side {
  lines: string[];
  crlf: boolean[];
  endings: Endings;
  bom: boolean;
  finalNewline: boolean;
}

export function readSide(content: string): Side {
  const bom = content.startsWith("\ufeff");
  const ended = content.slice(bom ? 1 : 0).split("\n");
  const rest = ended.pop();
  const crlf = ended.map((line) => line.endsWith("\r"));
  const lines = ended.map((line, index) => (crlf[index] ? line.slice(0, -1) : line));
  if (rest) lines.push(rest);
  const [someCrlf, someLf] = [crlf.includes(true), crlf.includes(false)];
  const endings = someCrlf ? (someLf ? "mixed" : "CRLF") : someLf ? "LF" : "none";
  return { lines, crlf, endings, bom, finalNewline: !rest };
}

/** Past this the diff turns coarser, though still true, so that the window stays responsive. */
const DIFF_TIME_LIMIT_MS = 250;
/** Code units 2 to 0xD7FF stand for lines. */
const LINE_CODES = 0xd800 - 2;

/** Diffs by line with a character differ, by giving each line a character. Codes repeat in very long files. */
function lineChanges(before: string[], after: string[]): readonly Change[] {
  const inAfter = new Set(after);
  const codes = new Map<string, string>();
  for (const line of before) {
    if (inAfter.has(line) && !codes.has(line)) codes.set(line, String.fromCharCode(2 + (codes.size % LINE_CODES)));
  }
  if (codes.size === 0) return [new Change(0, before.length, 0, after.length)];
  const encode = (lines: string[], unshared: string) => lines.map((line) => codes.get(line) ?? unshared).join("");
  return diff(encode(before, "\0"), encode(after, "\x01"), { timeout: DIFF_TIME_LIMIT_MS });
}

/** Every line of both sides in unified order. Line endings count only where a side mixes them. */
export function unifiedRows(before: Side, after: Side): Row[] {
  const mixed = before.endings === "mixed" || after.endings === "mixed";
  const keys = ({ lines, crlf }: Side) => (mixed ? lines.map((line, at) => (crlf[at] ? `${line}\n` : line)) : lines);
  const [keysA, keysB] = [keys(before), keys(after)];
  const rows: Row[] = [];
  let [a, b] = [0, 0];

  function replaceUpTo(toA: number, toB: number) {
    for (; a < toA; a++) {
      rows.push({ kind: "removed", text: before.lines[a] ?? "", before: a + 1, crlf: mixed && before.crlf[a] });
    }
    for (; b < toB; b++) {
      rows.push({ kind: "added", text: after.lines[b] ?? "", after: b + 1, crlf: mixed && after.crlf[b] });
    }
  }
  function keepUpTo(toA: number) {
    while (a < toA) {
      if (keysA[a] !== keysB[b]) replaceUpTo(a + 1, b + 1);
      else rows.push({ kind: "context", text: after.lines[b] ?? "", before: ++a, after: ++b });
    }
  }

  for (const change of lineChanges(keysA, keysB)) {
    keepUpTo(change.fromA);
    replaceUpTo(change.toA, change.toB);
  }
  keepUpTo(keysA.length);
  return rows;
}

/** The lines of opencode's own unified diff, as they are, from its first hunk on. */
export function patchRows(patch: string): Row[] {
  const lines = patch.replace(/\r?\n$/, "").split(/\r?\n/);
  const firstHunk = lines.findIndex((line) => line.startsWith("@@"));
  return lines.slice(Math.max(firstHunk, 0)).map((line) => {
    const kind = ({ " ": "context", "-": "removed", "+": "added" } as const)[line.charAt(0)];
    return kind ? { kind, text: line.slice(1) } : { kind: "heading", text: line };
  });
}

export interface Span {
  /** Row indexes; `to` is one past the last. */
  from: number;
  to: number;
}

/** The longest runs of rows that pass `test`. */
export function runs(rows: Row[], test: (row: Row) => boolean): Span[] {
  const found: Span[] = [];
  rows.forEach((row, index) => {
    if (!test(row)) return;
    const last = found.at(-1);
    if (last?.to === index) last.to++;
    else found.push({ from: index, to: index + 1 });
  });
  return found;
}

const CONTEXT_LINES = 3;
const SHORTEST_FOLD = 4;

/** The unchanged rows that are far enough from a change to be folded away. */
export function foldedSpans(rows: Row[]): Span[] {
  return runs(rows, (row) => row.kind === "context" && row.after !== undefined)
    .map(({ from, to }) => ({
      from: from === 0 ? from : from + CONTEXT_LINES,
      to: to === rows.length ? to : to - CONTEXT_LINES,
    }))
    .filter(({ from, to }) => to - from >= SHORTEST_FOLD);
}
