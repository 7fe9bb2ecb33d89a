<!-- Stands in for data that has not come: still loading, or out of reach because of `problem`. -->
<script lang="ts">
  import type { Problem } from "../ipc/wire";
  import Empty from "./Empty.svelte";
  import { t } from "./text";

  let { problem = null }: { problem?: Problem | null } = $props();
</script>

{#if problem}
  <div class="column" role="alert"><Empty icon="offline" title={problem.message} hint={problem.hint} /></div>
{:else}
  <div class="column loading" role="status" aria-label={t("loading")}><span></span><span></span><span></span></div>
{/if}

<style>
  .loading {
    gap: 16px;
    padding: 20px 16px;
    animation: appear 200ms 150ms backwards;
  }
  span {
    width: 40%;
    height: calc(12 * var(--px));
    border-radius: 4px;
    background: var(--chosen);
  }
  span:nth-child(2) {
    width: 64%;
  }
  span:nth-child(3) {
    width: 52%;
  }
  @keyframes appear {
    from {
      opacity: 0;
    }
  }
</style>
