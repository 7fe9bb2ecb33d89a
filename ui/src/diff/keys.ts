import type { FileDiff, Hunk } from "../ipc/wire";
import type { Binding } from "../shared/keyboard.svelte";
import { t } from "../shared/text";
import { isHeader, isStop, startsHunk, type Cursor } from "./cursor.svelte";
import type { CursorKey, Slots } from "./props";
import { spotsOf } from "./rows";

/** These may be held down. */
export function moveKeys(cursor: Cursor): (Binding & { keys: string })[] {
  return [
    { keys: "J", label: t("diff-next-line"), run: () => cursor.move(1, isStop) },
    { keys: "K", label: t("diff-previous-line"), run: () => cursor.move(-1, isStop) },
    { keys: "N", label: t("diff-next-hunk"), run: () => cursor.move(1, startsHunk) },
    { keys: "P", label: t("diff-previous-hunk"), run: () => cursor.move(-1, startsHunk) },
    { keys: "Shift+N", label: t("diff-next-file"), run: () => cursor.move(1, isHeader) },
    { keys: "Shift+P", label: t("diff-previous-file"), run: () => cursor.move(-1, isHeader) },
  ];
}

export function openKey(cursor: Cursor): Binding {
  function run() {
    const { type, sheet, after = 0, folded } = cursor.inView ?? {};
    if (sheet && type === "file") sheet.collapsed = !sheet.collapsed;
    else if (folded) sheet?.unfold(after, after + folded);
  }
  return { keys: "O", label: t("diff-open"), run };
}

/** Side by side, a row can hold two changed lines, and Shift means the old one. */
export function commentKeys(cursor: Cursor, comments: Slots["comments"]): Binding[] {
  const comment = (end: 0 | -1) => () => {
    const row = cursor.inView;
    const spot = row && spotsOf(row).at(end);
    if (spot && comments?.on(row.sheet.file)) comments.add(row.sheet.file, spot);
    else cursor.move(1, ({ run }) => run !== undefined);
  };
  return [
    { keys: comments && "C", label: t("diff-comment"), run: comment(-1) },
    { keys: comments && "Shift+C", label: t("diff-comment-old"), run: comment(0) },
  ];
}

export function onHunk(cursor: Cursor, key: CursorKey<[Hunk, FileDiff]> | undefined): Binding {
  function run() {
    const isOnHunk = cursor.inView?.sheet.own(cursor.inView.hunk) !== undefined;
    if (!isOnHunk && !(cursor.move(1, startsHunk) && key?.eager)) return;
    const hunk = cursor.row?.sheet.own(cursor.row.hunk);
    if (cursor.row && hunk) key?.run(hunk, cursor.row.sheet.file);
  }
  return { keys: key?.keys, label: key?.label, run };
}

export function onFile(cursor: Cursor, key: CursorKey<[FileDiff]>): Binding {
  return { ...key, run: () => cursor.sheet && key.run(cursor.sheet.file) };
}
