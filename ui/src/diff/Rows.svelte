<!-- The rows that are in view, between spaces that stand for all the others. -->
<script lang="ts">
  import Icon from "../shared/Icon.svelte";
  import ListButton from "../shared/ListButton.svelte";
  import { pathIn } from "../shared/names";
  import Notice from "../shared/Notice.svelte";
  import { t } from "../shared/text";
  import Bar from "./Bar.svelte";
  import Callers from "./Callers.svelte";
  import "./code.css";
  import type { Cursor } from "./cursor.svelte";
  import FileLine from "./FileLine.svelte";
  import Line from "./Line.svelte";
  import { notesOn } from "./notes";
  import type { Slots } from "./props";
  import { sectorOf, type Row } from "./rows";
  import type { Search } from "./search.svelte";

  interface Props {
    cursor: Cursor;
    search: Search;
    directory: string | null;
    split: boolean;
    slots: Slots;
  }

  let { cursor, search, directory, split, slots }: Props = $props();

  /** Side by side, text is selected on the side where the drag began. */
  let selecting = $state<string>();
  const viewport = $derived(cursor.viewport);
  const drawn = $derived(viewport.rows.slice(viewport.from, viewport.to));
  const current = $derived(cursor.row);

  /** The first file's header is drawn even when it is far above, because it sticks to the top. */
  const { sections, above, skipped } = $derived.by(() => {
    const { rows, from } = viewport;
    const start = viewport.indexOf(sectorOf(rows[from]?.place ?? 0));
    const header = start < from && rows[start]?.type === "file" ? rows[start] : undefined;
    const sections: { sector: number; rows: Row[] }[] = [];
    for (const row of header ? [header, ...drawn] : drawn) {
      if (sections.at(-1)?.sector !== sectorOf(row.place)) sections.push({ sector: sectorOf(row.place), rows: [] });
      sections.at(-1)?.rows.push(row);
    }
    const skipped = header ? viewport.offsetOf(from) - viewport.offsetOf(start + 1) : 0;
    return { sections, above: viewport.offsetOf(header ? start : from), skipped };
  });

  $effect(() => {
    const rows = drawn;
    let wanted = true;
    const timer = setTimeout(async () => (await import("./syntax")).colourRows(rows, () => wanted));
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  });

  function onpointerdown({ target }: PointerEvent) {
    if (!(target instanceof Element)) return;
    selecting = target.closest<HTMLElement>("[data-side]")?.dataset.side;
    const place = target.closest<HTMLElement>("[data-place]")?.dataset.place;
    if (place && !target.closest(".entry")) cursor.put(viewport.rows[viewport.indexOf(Number(place))]);
  }
</script>

{#snippet name({ sheet }: Row)}
  <FileLine file={sheet.shown} {directory} leaves={sheet.movedTo !== null} warnings={sheet.warnings} />
{/snippet}

{#snippet content(row: Row)}
  {const sheet = $derived(row.sheet)}
  {#if row.type === "line"}
    <Line {row} {split} {search} {slots} />
  {:else if row.type === "bar"}
    <Bar {row} {slots} />
  {:else if row.type === "file"}
    <div class="row header">
      <button
        type="button"
        class="collapse"
        aria-expanded={!sheet.collapsed}
        aria-label={t("diff-of", { path: pathIn(directory, sheet.file.path) })}
        onclick={() => (sheet.collapsed = !sheet.collapsed)}
      >
        <Icon name="chevron" />
      </button>
      <h3 class="row grow">{@render name(row)}</h3>
      {#if !sheet.divided && sheet.file.hunks[0]?.rolled_back}<span class="tag">{t("diff-rolled-back")}</span>{/if}
      {@render slots.fileActions?.(sheet.file)}
    </div>
  {:else if row.type === "notes"}
    {#each notesOn(sheet, directory) as { symbol, ...note }, index (index)}
      <Notice {...note}>
        {#if symbol}<Callers {symbol} {directory} />{/if}
      </Notice>
    {/each}
  {:else if row.type === "heading"}
    <h2 class="muted">{slots.heading?.(sheet.file)}</h2>
  {:else}
    {const heading = $derived(slots.heading?.(sheet.file))}
    <div class={["listed", { first: row.place === 0, last: viewport.rows[row.place + 1]?.type !== "entry" }]}>
      {#if heading}<p class="muted">{heading}</p>{/if}
      <ListButton onclick={() => cursor.toFile((other) => other === sheet)}>{@render name(row)}</ListButton>
    </div>
  {/if}
{/snippet}

<!-- svelte-ignore a11y_no_noninteractive_tabindex (a region that scrolls has to take the keyboard) -->
<div
  class="scroll diff"
  role="region"
  aria-label={t("diff-region")}
  tabindex="0"
  data-selecting={selecting}
  {onpointerdown}
  {@attach viewport.scroller}
>
  <div style:height="{viewport.total}px" style:padding-top="{above}px">
    {#each sections as { sector, rows }, index (sector)}
      <section>
        {#each rows as row (row.place)}
          <div
            class={row.type}
            aria-current={row === current || undefined}
            data-place={row.place}
            {@attach viewport.measures(() => row)}
          >
            {@render content(row)}
          </div>
          {#if index === 0 && row.type === "file"}<div style:height="{skipped}px"></div>{/if}
        {/each}
      </section>
    {/each}
  </div>
</div>
<p class="spoken" aria-live="polite">{cursor.words}</p>

<style>
  .diff {
    /* GTK's overlay scrollbar takes the clicks this far in from the edge. */
    --scrollbar: 22px;
    overflow-x: hidden;
    outline: none;
    overflow-anchor: none;
    contain: strict;
  }
  [aria-current] {
    position: relative;
  }
  [aria-current]::before {
    content: "";
    position: absolute;
    z-index: 1;
    inset: 0 auto 0 0;
    width: 3px;
    background: var(--accent-text);
  }
  .file {
    position: sticky;
    top: 0;
    z-index: 2;
  }
  .header {
    min-height: calc(var(--control) + 6px);
    padding: 2px var(--scrollbar) 2px 8px;
    border-bottom: 1px solid var(--line);
    background: var(--panel);
    box-shadow: 0 -1px var(--line);
  }
  h3 {
    font-weight: 400;
  }
  .collapse {
    display: flex;
    margin-right: -4px;
    padding: 2px;
    border-radius: 4px;
  }
  .collapse[aria-expanded="false"] {
    rotate: -90deg;
  }
  h2 {
    padding: 20px 16px 6px;
    font-size: var(--font-sm);
  }
  .listed {
    padding-inline: 8px calc(var(--scrollbar) - 8px);
  }
  .first {
    padding-top: 6px;
  }
  .last {
    padding-bottom: 8px;
  }
  .listed p {
    padding: 4px 8px 0;
    font-size: var(--font-sm);
  }
  .spoken {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
  }
</style>
