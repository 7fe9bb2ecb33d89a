<script lang="ts">
  import type { Snippet } from "svelte";
  import { visibleLine } from "./visible";

  let { title, about, children }: { title: string; about?: string | null; children?: Snippet } = $props();
</script>

<header class="row">
  <div class="grow">
    <h2>{title}</h2>
    {#if about}<p class="muted" aria-live="polite">{visibleLine(about)}</p>{/if}
  </div>
  <div class="row">{@render children?.()}</div>
</header>

<style>
  header {
    flex: none;
    flex-wrap: wrap;
    padding: 10px 0;
  }
  .grow {
    min-width: 10rem;
  }
  h2 {
    font-size: var(--font-lg);
  }
  p {
    font-size: var(--font-sm);
  }
</style>
