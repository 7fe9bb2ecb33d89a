// @vitest-environment node
import { expect, test } from "vitest";
import { unseenChanges } from "../src/diff/notes";
import { foldedSpans, patchRows, readSide, unifiedRows, type Row } from "../src/diff/rows";

const rowsOf = (before: string, after: string) => unifiedRows(readSide(before), readSide(after));
const changed = (rows: Row[]) => rows.filter(({ kind }) => kind !== "context");
const without = (rows: Row[], kind: Row["kind"]) => rows.filter((row) => row.kind !== kind).map(({ text }) => text);
const numbered = (count: number) => Array.from({ length: count }, (_, n) => `line ${n}`);

test("for any two files, the rows hold both, and a difference is never invisible", () => {
  let seed = 7;
  const random = (below: number) => (seed = (seed * 48271) % 0x7fffffff) % below;
  const pieces = ["a", "b", "\n", "\n", "\r\n", "\r", " ", "\ufeff"];
  const some = (most: number) => Array.from({ length: random(most) }, () => pieces[random(pieces.length)]).join("");
  for (let round = 0; round < 5000; round++) {
    const before = some(16);
    const cut = random(before.length + 1);
    const after = before.slice(0, cut) + some(3) + before.slice(cut + random(3));
    const [a, b] = [readSide(before), readSide(after)];
    const rows = unifiedRows(a, b);
    const found = {
      before: without(rows, "added"),
      after: without(rows, "removed"),
      differs: changed(rows).length + unseenChanges(a, b).length > 0,
    };
    expect(found, JSON.stringify([before, after])).toEqual({
      before: a.lines,
      after: b.lines,
      differs: before !== after,
    });
  }
});

test("CRLF adds no noise", () => {
  expect(changed(rowsOf("a\r\n  b\r\nc\r\n", "a\r\n  B\r\nc\r\n"))).toEqual([
    { kind: "removed", text: "  b", before: 2, crlf: false },
    { kind: "added", text: "  B", after: 2, crlf: false },
  ]);
});

test("one changed line ending is marked on its line", () => {
  expect(changed(rowsOf("a\nb\n", "a\r\nb\n"))).toMatchObject([{ crlf: false }, { crlf: true }]);
});

test("lines that share a code in a very long file are still told apart", () => {
  const before = numbered(60_000);
  const twin = 0xd800 - 2;
  const after = before.with(0, `line ${twin}`).with(twin, "line 0");
  expect(changed(rowsOf(before.join("\n"), after.join("\n")))).toHaveLength(4);
});

test("only context far from a change is folded", () => {
  const before = numbered(30);
  expect(foldedSpans(rowsOf(before.join("\n"), before.with(15, "new").join("\n")))).toEqual([
    { from: 0, to: 12 },
    { from: 20, to: 31 },
  ]);
});

test("a patch loses its header and none of its lines", () => {
  expect(patchRows("--- a\n+++ b\n@@ -1 +1 @@\n--- comment\n+++i\n")).toEqual([
    { kind: "heading", text: "@@ -1 +1 @@" },
    { kind: "removed", text: "-- comment" },
    { kind: "added", text: "++i" },
  ]);
});
