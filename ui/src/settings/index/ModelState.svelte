<script lang="ts">
  import type { IndexModel } from "../../ipc/wire";
  import Finding from "../../shared/Finding.svelte";
  import { t } from "../../shared/text";
  import Meter from "./Meter.svelte";
  import { megabytes } from "./size";

  let { model }: { model: IndexModel } = $props();

  const { name, download, problem } = $derived(model);
</script>

<div class="state">
  {#if problem}
    <div role="alert"><Finding verdict="warning" message={problem.message} hint={problem.hint} /></div>
  {:else if model.ready}
    <Finding verdict="ok" message={t("index-model-ready", { name })} />
  {:else if download?.total}
    {const text = $derived(
      t("index-model-downloading", { done: megabytes(download.done), total: megabytes(download.total) }),
    )}
    <Meter {name} {text} progress={download} />
  {:else}
    <Finding icon="working" message={download ? t("index-model-fetching") : t("index-model-loading")} />
  {/if}
</div>

<style>
  .state {
    font-size: var(--font-sm);
  }
</style>
