<!-- What happens to a file, its path and its counts, for a parent that is a row. -->
<script lang="ts">
  import type { FileDiff } from "../ipc/wire";
  import Icon from "../shared/Icon.svelte";
  import { pathIn } from "../shared/names";
  import { t } from "../shared/text";
  import Counts from "./Counts.svelte";

  interface Props {
    file: FileDiff;
    directory: string | null;
    /** It is the source of a move. */
    leaves?: boolean;
    warnings?: number;
  }

  let { file, directory, leaves = false, warnings = file.warnings.length }: Props = $props();

  const fate = $derived.by(() => {
    if (file.warnings.includes("overwrites")) return "overwritten";
    return file.moved_from || leaves ? "moved" : file.kind;
  });
  const words = $derived({
    created: t("file-created"),
    modified: t("file-modified"),
    deleted: t("file-deleted"),
    moved: t("file-moved"),
    overwritten: t("file-overwritten"),
  });
</script>

<span class="tag {fate}">{words[fate]}</span>
<span class="grow">
  <code class={{ leaves }}>{pathIn(directory, file.path)}</code>
  {#if file.moved_from}
    <span class="muted from">{t("file-moved-from", { path: pathIn(directory, file.moved_from) })}</span>
  {/if}
</span>
{#if warnings > 0}
  <span class="row" role="img" aria-label={t("diff-warnings", { count: warnings })}>
    <Icon name="warning" size={14} />
  </span>
{/if}
<Counts additions={file.additions} deletions={file.deletions} />

<style>
  .tag {
    min-width: 7.25em;
    text-align: center;
  }
  .created {
    background: var(--added);
    color: var(--good);
  }
  .deleted {
    background: var(--removed);
    color: var(--bad);
  }
  .overwritten {
    background: var(--warn-bg);
    color: var(--warn);
  }
  .leaves {
    color: var(--muted);
    text-decoration: line-through;
  }
  .from {
    margin-left: 4px;
    font-size: var(--font-sm);
    overflow-wrap: anywhere;
  }
  @container (max-width: 56rem) {
    .tag {
      min-width: 0;
    }
  }
</style>
