<!-- Every file of an ask or a change, one under the other. It fills its parent, and scrolls by itself. -->
<script lang="ts">
  import { onMount, untrack, type Snippet } from "svelte";
  import type { FileDiff, FileInsight, Hunk } from "../ipc/wire";
  import { matches } from "../shared/chords";
  import { useKeyboard, type Binding } from "../shared/keyboard.svelte";
  import Pending from "../shared/Pending.svelte";
  import { Remote } from "../shared/requests.svelte";
  import { Cursor } from "./cursor.svelte";
  import { commentKeys, moveKeys, onFile, onHunk, openKey } from "./keys";
  import type { CursorKey, Slots } from "./props";
  import { CONTEXT, patchRows, rowsOf } from "./rows";
  import Rows from "./Rows.svelte";
  import { Search, type Match } from "./search.svelte";
  import { GLANCE_MS, see } from "./seen";
  import { patchSheet, sheetsOf, type Sheet } from "./sheet.svelte";
  import Toolbar from "./Toolbar.svelte";
  import { isTyping } from "./typing";
  import { Viewport } from "./viewport.svelte";

  interface Props extends Slots {
    files: FileDiff[];
    directory: string | null;
    insightOf?: (file: FileDiff) => FileInsight | undefined;
    /** More buttons for the toolbar. */
    tools?: Snippet;
    loadPatch?: () => Promise<string>;
    hunkKey?: CursorKey<[Hunk, FileDiff]>;
    /** Their number must not change. */
    fileKeys?: CursorKey<[FileDiff]>[];
    /** Takes the focus at the start, so that the arrow keys scroll it. */
    focus?: boolean;
    /** The path of the file to start at. */
    start?: string;
    /** All that a file changes has been in view. */
    onseen?: (file: FileDiff) => void;
  }

  let {
    files,
    directory,
    insightOf,
    tools,
    loadPatch,
    hunkKey,
    fileKeys = [],
    focus = true,
    start,
    onseen,
    ...slots
  }: Props = $props();

  const LAYOUT = "diff-layout";
  let split = $state(localStorage.getItem(LAYOUT) === "split");
  let raw = $state(false);
  let root: HTMLElement;
  const patch = new Remote<Sheet>();

  const sheets = $derived(sheetsOf(files));
  const [ofFiles, ofPatch] = [
    new Cursor(new Viewport(() => rowsOf(sheets, { split, heading: slots.heading, pinned: slots.comments?.on }))),
    new Cursor(new Viewport(() => (patch.value ? patchRows(patch.value) : []))),
  ];
  const cursor = $derived(raw ? ofPatch : ofFiles);
  const search = new Search(() => (!raw ? sheets : patch.value ? [patch.value] : []));

  function setSplit(on: boolean) {
    [split, raw] = [on, false];
    localStorage.setItem(LAYOUT, on ? "split" : "unified");
  }

  function setRaw(on: boolean) {
    raw = on;
    if (on && loadPatch) void patch.load(loadPatch().then(patchSheet));
  }

  function toWarning() {
    raw = false;
    const warns = (sheet: Sheet) => sheet.warnings > 0;
    if (!ofFiles.move(1, ({ type, sheet }) => type === "file" && warns(sheet))) ofFiles.toFile(warns);
  }

  function toMatch({ sheet, side, line }: Match) {
    const find = () =>
      cursor.viewport.rows.find((row) => row.type === "line" && row.sheet === sheet && row[side] === line);
    sheet.collapsed = false;
    if (!find()) {
      for (const other of sheets) other.aroundMatch = [];
      sheet.aroundMatch = [{ from: line - CONTEXT, to: line + CONTEXT + 1 }];
    }
    cursor.put(find(), "middle");
  }

  $effect(() => {
    for (const sheet of sheets) sheet.insight = insightOf?.(sheet.file);
  });

  $effect(() => {
    const match = search.current;
    if (match) untrack(() => toMatch(match));
  });

  $effect(() => {
    if (!onseen || raw) return;
    const before = ofFiles.viewport.shown;
    setTimeout(() => {
      if (!root?.isConnected || raw) return;
      const now = ofFiles.viewport.shown;
      const stayed = before.filter((row) => now.some(({ place, sheet }) => place === row.place && sheet === row.sheet));
      for (const row of stayed) if (see(row)) onseen?.(row.sheet.file);
    }, GLANCE_MS);
  });

  const keyboard = useKeyboard();

  /** Binds single keys, which are left to a text box while one has the focus. */
  function bindAll(source: () => Binding[], live = () => true) {
    const bindings = $derived(source());
    untrack(() => bindings).forEach((_, index) =>
      keyboard.bind(() => (live() && !isTyping() && bindings[index]) || { keys: undefined, run() {} }),
    );
  }
  bindAll(() => moveKeys(cursor));
  bindAll(
    () => [
      openKey(ofFiles),
      ...commentKeys(ofFiles, slots.comments),
      onHunk(ofFiles, hunkKey),
      ...fileKeys.map((key) => onFile(ofFiles, key)),
    ],
    () => !raw,
  );

  function onkeydown(event: KeyboardEvent) {
    if (!event.repeat || isTyping()) return;
    moveKeys(cursor)
      .find(({ keys }) => matches(keys, event))
      ?.run();
  }

  export function takeFocus() {
    root.querySelector<HTMLElement>(".diff")?.focus();
  }

  onMount(() => {
    if (start !== undefined) ofFiles.toFile(({ file }) => file.path === start);
    if (focus && !isTyping()) takeFocus();
  });
</script>

<svelte:document {onkeydown} />

<div class="column" bind:this={root}>
  <Toolbar
    {sheets}
    {search}
    {tools}
    {toWarning}
    leaveSearch={takeFocus}
    {split}
    {setSplit}
    {raw}
    setRaw={loadPatch && setRaw}
  />
  {#if raw && (!patch.value || patch.problem)}
    <Pending problem={patch.problem} />
  {:else}
    {#key cursor}<Rows {cursor} {search} {directory} {split} {slots} />{/key}
  {/if}
</div>
