<!-- A list of pages in a sidebar, and beside it the chosen one. -->
<script lang="ts" generics="Id extends string">
  import type { Snippet } from "svelte";
  import { arrows } from "./arrows";
  import ListButton from "./ListButton.svelte";

  interface Props {
    label: string;
    pages: { id: Id; title: string }[];
    chosen: Id;
    choose: (id: Id) => void;
    aboveList?: Snippet;
    belowList?: Snippet;
    children: Snippet;
    /** Notices. They stand below the page, where they move no row under the pointer. */
    footer?: Snippet;
  }

  let { label, pages, chosen, choose, aboveList, belowList, children, footer }: Props = $props();
</script>

<div class="split">
  <div class="sidebar">
    {@render aboveList?.()}
    <nav class="scroll" aria-label={label} {@attach arrows}>
      {#each pages as { id, title } (id)}
        <ListButton aria-current={id === chosen} onclick={() => choose(id)}>{title}</ListButton>
      {/each}
    </nav>
    {@render belowList?.()}
  </div>
  <div class="column">
    {#key chosen}
      <section class="column scroll" aria-label={pages.find(({ id }) => id === chosen)?.title}>
        {@render children()}
      </section>
    {/key}
    <footer>{@render footer?.()}</footer>
  </div>
</div>

<style>
  .sidebar {
    gap: 8px;
    width: min(176 * var(--px), 30vw);
    padding: 8px;
  }
  .sidebar > :global(button) {
    justify-content: space-between;
  }
  nav {
    display: grid;
    align-content: start;
    gap: 2px;
    line-height: calc(24 * var(--px));
  }
  section {
    padding: 8px max(24px, 50% - 440 * var(--px)) 24px;
    overflow-wrap: anywhere;
  }
  footer :global(.notice) {
    border-top: 1px solid var(--line);
    border-bottom: 0;
  }
</style>
