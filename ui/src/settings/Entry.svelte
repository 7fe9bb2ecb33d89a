<script lang="ts">
  import type { Snippet } from "svelte";
  import Button from "../shared/Button.svelte";
  import { t } from "../shared/text";
  import { visibleLine } from "../shared/visible";

  let { name, remove, beside, below }: { name: string; remove: () => void; beside?: Snippet; below?: Snippet } =
    $props();

  function removeAndKeepFocus(item: HTMLElement | undefined) {
    item?.closest("ul")?.nextElementSibling?.querySelector("input")?.focus();
    remove();
  }

  let item = $state<HTMLElement>();
</script>

<li bind:this={item}>
  <div class="row">
    <code class="grow">{visibleLine(name)}</code>
    {@render beside?.()}
    <Button label={t("settings-remove", { name })} icon="close" look="quiet" onpress={() => removeAndKeepFocus(item)} />
  </div>
  {#if below}<div class="row">{@render below()}</div>{/if}
</li>

<style>
  li {
    display: grid;
    gap: 2px;
    margin-bottom: 6px;
  }
</style>
