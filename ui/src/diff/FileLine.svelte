<script lang="ts">
  import type { FileDiff } from "../ipc/wire";
  import { pathIn } from "../shared/names";
  import { t } from "../shared/text";

  let { file, directory }: { file: FileDiff; directory: string | null } = $props();

  const kind = $derived({ created: t("file-created"), modified: t("file-modified"), deleted: t("file-deleted") });
</script>

<span class="tag {file.moved_from ? 'moved' : file.kind}">{file.moved_from ? t("file-moved") : kind[file.kind]}</span>
<span class="grow">
  <code>{pathIn(directory, file.path)}</code>
  {#if file.moved_from}
    <span class="muted from">{t("file-moved-from", { path: pathIn(directory, file.moved_from) })}</span>
  {/if}
</span>
{#if file.additions > 0}<code class="count created">+{file.additions}</code>{/if}
{#if file.deletions > 0}<code class="count deleted">−{file.deletions}</code>{/if}

<style>
  .tag {
    min-width: 60px;
    text-align: center;
  }
  .created {
    color: var(--good);
  }
  .deleted {
    color: var(--bad);
  }
  .tag.created {
    background: var(--added);
  }
  .tag.deleted {
    background: var(--removed);
  }
  .from {
    margin-left: 4px;
    font-size: 12px;
    overflow-wrap: anywhere;
  }
  .count {
    flex: none;
  }
</style>
