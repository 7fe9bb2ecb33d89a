<!-- A list with hairlines, under a small heading. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  let { title, children }: { title: string; children: Snippet } = $props();
</script>

<h3 class="muted">{title}</h3>
<ul aria-label={title}>{@render children()}</ul>

<style>
  h3 {
    margin-top: 16px;
    padding-bottom: 4px;
    font-size: var(--font-sm);
    font-weight: 500;
  }
  ul > :global(li) {
    padding: 8px 0;
    border-top: 1px solid var(--line);
  }
</style>
