<!-- Follows the end of the log. For a reader who has scrolled up or opened an entry, it stands still. -->
<script lang="ts">
  import type { State } from "../ipc/wire";
  import { arrows } from "../shared/arrows";
  import { projectName } from "../shared/names";
  import { formatDate, t } from "../shared/text";
  import ToLatest from "../shared/ToLatest.svelte";
  import LogLine from "./LogLine.svelte";
  import type { Line } from "./tail.svelte";

  let { lines, world }: { lines: Line[]; world: State } = $props();

  const END_SLACK_PX = 4;
  const DAY = { dateStyle: "full" } as const;
  let list: HTMLElement;
  let lastTop = 0;
  let held = $state.raw<Line[] | null>(null);

  const shown = $derived(held ?? lines);
  const unseen = $derived((lines.at(-1)?.key ?? 0) - (shown.at(-1)?.key ?? 0));
  const folders = $derived(new Set(shown.flatMap(({ directory }) => directory ?? [])));
  const names = $derived(new Map([...folders].map((folder) => [folder, projectName(world, folder)])));
  const rows = $derived.by(() => {
    let day: string | undefined;
    return shown.map((line) => {
      const before = day;
      if (line.at !== null) day = new Date(line.at).toDateString();
      return { line, startsDay: day !== before };
    });
  });

  const hold = () => (held ??= lines);

  function onscroll() {
    const atEnd = list.scrollHeight - list.scrollTop - list.clientHeight <= END_SLACK_PX;
    if (atEnd && list.scrollTop > lastTop) held = null;
    else if (!atEnd && list.scrollTop < lastTop) hold();
    lastTop = list.scrollTop;
  }

  $effect(() => {
    if (held) return;
    void lines;
    list.scrollTop = list.scrollHeight;
    lastTop = list.scrollTop;
  });

  function takeIdleFocus(node: HTMLElement) {
    if (!document.activeElement?.matches("input, select, [aria-pressed]")) node.focus();
  }
</script>

<div class="column">
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (one tab stop for the list; the arrows reach its entries) -->
  <div
    class="scroll"
    role="log"
    aria-live="off"
    aria-label={t("log-entries")}
    tabindex="0"
    bind:this={list}
    {onscroll}
    {@attach (node) => arrows(node, "last")}
    {@attach takeIdleFocus}
  >
    <ul>
      {#each rows as { line, startsDay } (line.key)}
        {#if startsDay && line.at !== null}<li class="muted day">{formatDate(line.at, DAY)}</li>{/if}
        <LogLine {line} project={names.get(line.directory ?? "") ?? ""} onopen={hold} />
      {/each}
    </ul>
  </div>
  {#if held}
    <ToLatest
      label={unseen > 0 ? t("log-follow-new", { count: unseen }) : t("log-follow")}
      onpress={() => (held = null)}
    />
  {/if}
</div>

<style>
  .column {
    position: relative;
  }
  .scroll {
    outline: none;
    overflow-anchor: none;
  }
  ul {
    padding-bottom: 8px;
  }
  .day {
    padding: 8px 16px 2px;
    font-size: var(--font-xs);
    font-weight: 500;
  }
</style>
