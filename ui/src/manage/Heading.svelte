<script lang="ts">
  import type { Snippet } from "svelte";
  import { visibleLine } from "../shared/visible";

  let { title, about, children }: { title: string; about?: string | null; children?: Snippet } = $props();
</script>

<header class="row">
  <div class="grow">
    <h2>{title}</h2>
    {#if about}<p class="muted">{visibleLine(about)}</p>{/if}
  </div>
  {@render children?.()}
</header>

<style>
  header {
    flex: none;
    padding: 10px 0;
  }
  h2 {
    font-size: var(--font-lg);
  }
  p {
    font-size: var(--font-sm);
  }
</style>
