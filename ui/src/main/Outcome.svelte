<script lang="ts" module>
  import type { Change } from "../ipc/wire";

  /** The files that a rollback of `change` wrote, or that undoing it did. */
  export interface Written {
    change: Change;
    paths: string[];
    undone: boolean;
  }
</script>

<script lang="ts">
  import Button from "../shared/Button.svelte";
  import { pathIn } from "../shared/names";
  import Notice from "../shared/Notice.svelte";
  import { t } from "../shared/text";

  let { written, busy, undo }: { written: Written; busy: boolean; undo: () => void } = $props();

  function wasRemoved(path: string): boolean {
    return written.change.files.find((file) => file.path === path)?.kind === (written.undone ? "deleted" : "created");
  }
</script>

<Notice tone="done" message={written.undone ? t("outcome-undone") : t("outcome-rolled-back")}>
  <ul>
    {#each written.paths as path, index (index)}
      <li>
        <span class="muted">{wasRemoved(path) ? t("outcome-removed") : t("outcome-restored")}</span>
        <code>{pathIn(written.change.directory, path)}</code>
      </li>
    {/each}
  </ul>
  {#snippet action()}
    {#if !written.undone}<Button label={t("undo-rollback")} keys="Mod+Z" disabled={busy} onpress={undo} />{/if}
  {/snippet}
</Notice>

<style>
  span {
    display: inline-block;
    min-width: 60px;
    font-size: 12px;
  }
</style>
