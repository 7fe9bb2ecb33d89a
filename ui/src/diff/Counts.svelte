<script lang="ts">
  import { t } from "../shared/text";

  let { additions, deletions }: { additions: number; deletions: number } = $props();
</script>

{#if additions + deletions > 0}
  <code class="row" role="img" aria-label={t("diff-counts", { additions, deletions })}>
    {#if additions > 0}<span class="added">+{additions}</span>{/if}
    {#if deletions > 0}<span class="removed">−{deletions}</span>{/if}
  </code>
{/if}

<style>
  code {
    flex: none;
    gap: 6px;
  }
  .added {
    color: var(--good);
  }
  .removed {
    color: var(--bad);
  }
</style>
