// @vitest-environment node
import { expect, test } from "vitest";
import { pieces } from "../src/diff/marks";
import { notesOn } from "../src/diff/notes";
import { rowsOf, type Row } from "../src/diff/rows";
import { Search } from "../src/diff/search.svelte";
import { sheetsOf, type Sheet, type SideName } from "../src/diff/sheet.svelte";
import { wordMarks } from "../src/diff/words";
import { file, SHOP } from "../src/fake/samples";
import { pickedText, plain } from "../src/review/picks";

const sheetOf = (before: string, after: string) => sheetsOf([file("a.txt", before, after)])[0] as Sheet;
const numbered = (count: number) => Array.from({ length: count }, (_, n) => `line ${n}\n`);

function randoms(seed: number) {
  return (below: number) => (seed = (seed * 48271) % 0x7fffffff) % below;
}

function* pairs(rounds: number, parts: string[], longest: number) {
  const random = randoms(7);
  const some = (most: number) => Array.from({ length: random(most) }, () => parts[random(parts.length)]).join("");
  for (let round = 0; round < rounds; round++) {
    const before = some(longest);
    let after = before;
    for (let edits = random(4); edits > 0; edits--) {
      const cut = random(after.length + 1);
      after = after.slice(0, cut) + some(4) + after.slice(cut + random(4));
    }
    yield [before, after] as const;
  }
}

/** The lines of one side, with those that are folded read from the other. */
function reading(rows: Row[], side: SideName): string[] {
  return rows.flatMap(({ type, sheet, folded = 0, run, ...lines }) => {
    if (type === "bar") return sheet.after.texts(lines.after ?? 0, folded);
    const line = lines[run ? side : "after"];
    return line === undefined ? [] : [sheet[run ? side : "after"].text(line)];
  });
}

test("in either layout and with any folds, the rows hold both files, in order, with a bar for each hunk", () => {
  const random = randoms(3);
  for (const [before, after] of pairs(600, ["a\n", "b\n", "c\n", "d\n", "e\n", "\n", "f"], 120)) {
    const sheet = sheetOf(before, after);
    for (let count = random(3); count > 0; count--) sheet.unfold(random(120), random(120));
    const rows = rowsOf([sheet], { split: random(2) === 0 });
    const found = {
      before: reading(rows, "before"),
      after: reading(rows, "after"),
      ordered: rows.every(({ place }, index) => place > (rows[index - 1]?.place ?? -1)),
      hunks: rows.flatMap(({ type, hunk }) => (type === "bar" && hunk) || []),
    };
    const lines = (text: string) => (text ? text.replace(/\n$/, "").split("\n") : []);
    expect(found, JSON.stringify([before, after])).toEqual({
      before: lines(before),
      after: lines(after),
      ordered: true,
      hunks: before && after ? sheet.file.hunks : [],
    });
  }
});

test("all hunks give the proposal, and none the file as it is", () => {
  for (const [before, after] of pairs(1000, ["a", "b", "\n", "\n", "\r\n", "\r", " "], 60)) {
    const diff = file("a.txt", before, after);
    const all = diff.hunks.map(({ number }) => number);
    expect([pickedText(diff, []), pickedText(diff, all)]).toEqual([plain(after), plain(before)]);
  }
});

test("only context far from a change is folded, and never a line with a comment", () => {
  const before = numbered(60);
  const sheet = sheetOf(before.join(""), before.with(15, "new\n").join(""));
  const folds = (pinned: number[]) =>
    rowsOf([sheet], { split: false, pinned: () => pinned.map((line) => ({ line, removed: false })) })
      .filter(({ folded }) => folded)
      .map(({ after, folded }) => [after, folded]);
  expect(folds([]).flat()).toEqual([0, 12, 19, 41]);
  expect(folds([40]).flat()).toEqual([0, 12, 19, 20, 40, 20]);
});

test("a move shows what changes on the way, unless it overwrites a file", () => {
  const source = file("old.txt", "a\nb\n", "");
  const changed = (before: string) =>
    rowsOf(sheetsOf([{ ...source }, file("new.txt", before, "a\nc\n", { moved_from: source.path })]), { split: false })
      .filter(({ run }) => run)
      .map((row) => (row.after === undefined ? `-${reading([row], "before")}` : `+${reading([row], "after")}`));
  expect(changed("")).toEqual(["-b", "+c"]);
  expect(changed("lost\n")).toEqual(["-a", "-b", "-lost", "+a", "+c"]);
});

test.each([
  ["a\n", "a\r\n", "from LF to CRLF"],
  ["a\n", "\ufeffa\n", "(BOM) is added"],
  ["a\n", "a", "end of the file is removed"],
  ["a\n", "a\n", "unchanged"],
])("what the lines of %j and %j cannot show is said in words", (before, after, words) => {
  expect(notesOn(sheetOf(before, after), SHOP)[0]?.message).toContain(words);
});

test("words are marked across a run, in a run too large for that, and in a very long line", () => {
  const marked = (before: string, after: string, line: number) => {
    const sheet = sheetOf(before, after);
    const run = sheet.stretches[0]?.run;
    const marks = run ? wordMarks(sheet, run, "after", line) : [];
    return marks.map(({ from, to }) => sheet.after.text(line).slice(from, to)).filter(Boolean);
  };
  expect(marked("const total = price;\n", "// Sum\nconst total = cost;\n", 1)).toEqual(["cost"]);
  expect(marked("let size = old;\n".repeat(500), "let size = new;\n".repeat(500), 400)).toEqual(["new"]);
  const total = "const tax = goods * RATE;\nreturn goods + tax;\n";
  const rounded = "// Never more than the goods.\nconst tax = round(goods * RATE);\nreturn goods + tax + fee;\n";
  expect([0, 1, 2].map((line) => marked(total, rounded, line))).toEqual([[], ["round(", ")"], [" + fee"]]);
  const half = "f();".repeat(100_000);
  expect(marked(`${half}a${half}`, `${half}b${half}`, 0)).toEqual(["b"]);
  expect(marked("one thing\n", "quite other\n", 0)).toEqual([]);
});

test("a mark never cuts a character in two, and hidden ones are spelled out", () => {
  const cut = pieces("a😀\u202eb", 0, [{ from: 2, to: 3, name: "word" }]);
  expect(cut.map(({ text }) => text)).toEqual(["a😀", "<U+202E>", "b"]);
});

test("a search takes its text literally, and finds each line once, in reading order", () => {
  const search = new Search(() => [sheetOf("A.b\naxb\nold a.b\n", "A.b\naxb\nnew a.b\n")]);
  search.open = true;
  search.find("a.b");
  expect(search.matches.map(({ side, line, from }) => `${side} ${line} ${from}`)).toEqual([
    "after 0 0",
    "before 2 4",
    "after 2 4",
  ]);
});
