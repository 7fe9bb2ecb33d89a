<script lang="ts">
  import type { Snippet } from "svelte";
  import Icon, { type IconName } from "./Icon.svelte";
  import { visible } from "./visible";

  let { icon, title, hint, children }: { icon: IconName; title: string; hint?: string | null; children?: Snippet } =
    $props();
</script>

<div class="column">
  <Icon name={icon} size={32} />
  <h2>{visible(title)}</h2>
  {#if hint}<p class="muted">{visible(hint)}</p>{/if}
  {#if children}<div class="row">{@render children()}</div>{/if}
</div>

<style>
  .column {
    align-items: center;
    justify-content: center;
    gap: 4px;
    padding: 24px;
    text-align: center;
  }
  h2 {
    margin-top: 8px;
    font-size: var(--font-lg);
  }
  p {
    max-width: calc(400 * var(--px));
  }
  .row {
    margin-top: 12px;
  }
</style>
