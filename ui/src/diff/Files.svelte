<!-- Every file of an ask or a change, one under the other. Its parent scrolls. -->
<script lang="ts">
  import type { FileDiff } from "../ipc/wire";
  import { arrows } from "../shared/arrows";
  import { t } from "../shared/text";
  import FileBody from "./FileBody.svelte";
  import FileLine from "./FileLine.svelte";

  let { files, directory, ondrawn }: { files: FileDiff[]; directory: string | null; ondrawn?: () => void } = $props();

  const sections: HTMLElement[] = $state([]);
  let drawn = $state(1);

  // One file per task, so that a change to many files does not lock the window.
  $effect(() => {
    if (drawn >= files.length) return ondrawn?.();
    const timer = setTimeout(() => drawn++);
    return () => clearTimeout(timer);
  });
</script>

{#if files.length > 1}
  <nav aria-label={t("file-count", { count: files.length })} {@attach arrows}>
    <h3 class="muted">{t("file-count", { count: files.length })}</h3>
    {#each files as file, index (index)}
      <button type="button" class="row" onclick={() => sections[index]?.scrollIntoView()}>
        <FileLine {file} {directory} />
      </button>
    {/each}
  </nav>
{/if}
{#each files as file, index (index)}
  <section bind:this={sections[index]}>
    <h3 class="row"><FileLine {file} {directory} /></h3>
    {#if index < drawn}<FileBody {file} />{/if}
  </section>
{/each}

<style>
  nav {
    padding: 8px 8px 12px;
    border-bottom: 1px solid var(--line);
  }
  nav h3 {
    padding: 2px 8px;
    font-size: 12px;
    font-weight: 500;
  }
  button {
    width: 100%;
    padding: 2px 8px;
    border-radius: 6px;
  }
  button:hover {
    background: var(--hover);
  }
  section {
    border-bottom: 1px solid var(--line);
  }
  section h3 {
    position: sticky;
    top: 0;
    z-index: 1;
    padding: 6px 16px;
    border-bottom: 1px solid var(--line);
    background: var(--panel);
    font-weight: 400;
  }
</style>
