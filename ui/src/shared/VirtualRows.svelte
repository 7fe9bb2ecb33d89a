<!-- Scrolls rows of one height, and draws only those in sight. What is in sight stays put when rows come above it. -->
<script lang="ts" generics="T extends { key: string }">
  import { untrack, type Snippet } from "svelte";
  import type { HTMLAttributes } from "svelte/elements";

  interface Props extends HTMLAttributes<HTMLDivElement> {
    items: T[];
    row: Snippet<[T]>;
    /** The key of a row that is always drawn, and is brought into view when this changes. */
    current?: string;
  }

  let { items, row, current, ...attributes }: Props = $props();

  const SPARE_ROWS = 20;
  let list: HTMLElement;
  let top = $state(0);
  let viewport = $state(0);
  let measured = $state(0);
  let anchor: { key: string; index: number } | undefined;

  const height = $derived(measured || 28);
  const first = $derived(Math.floor(top / height));
  const currentIndex = $derived(items.findIndex(({ key }) => key === current));
  const drawn = $derived.by(() => {
    const start = Math.max(0, first - SPARE_ROWS);
    const near = items.slice(start, first + Math.ceil(viewport / height) + SPARE_ROWS);
    const drawn = near.map((item, offset) => ({ item, index: start + offset }));
    const item = items[currentIndex];
    return item && !near.includes(item) ? [...drawn, { item, index: currentIndex }] : drawn;
  });

  function scrollTo(offset: number) {
    list.scrollTop = offset;
    onscroll();
  }

  function onscroll() {
    top = list.scrollTop;
    const item = items[first];
    anchor = item && top > 0 ? { key: item.key, index: first } : undefined;
  }

  $effect(() => {
    const index = items.findIndex(({ key }) => key === anchor?.key);
    untrack(() => anchor && index >= 0 && scrollTo(list.scrollTop + (index - anchor.index) * height));
  });

  const currentKey = $derived(currentIndex < 0 ? undefined : current);
  $effect(() => {
    void [currentKey, height];
    const offset = untrack(() => currentIndex * height);
    if (offset < 0) return;
    const lowest = offset + 2 * height - list.clientHeight;
    untrack(() => scrollTo(Math.min(Math.max(list.scrollTop, lowest), Math.max(0, offset - height))));
  });
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (so that keys can scroll it) -->
<div class="scroll" tabindex="0" {...attributes} bind:this={list} bind:clientHeight={viewport} {onscroll}>
  <div class="all" role="presentation" style:height="{items.length * height}px">
    <div class="slot ruler" bind:clientHeight={measured}></div>
    {#each drawn as { item, index } (item.key)}
      <div class="slot" role="presentation" style:top="{index * height}px">{@render row(item)}</div>
    {/each}
  </div>
</div>

<style>
  .scroll {
    padding: 4px 8px;
    overflow-anchor: none;
  }
  .all {
    position: relative;
  }
  .slot {
    position: absolute;
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    width: 100%;
    height: var(--control);
  }
  .ruler {
    visibility: hidden;
  }
</style>
