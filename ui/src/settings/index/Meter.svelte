<script lang="ts">
  import type { IndexProgress } from "../../ipc/wire";

  let { name, text, progress }: { name: string; text: string; progress: IndexProgress | null } = $props();

  const percent = $derived(progress?.total ? Math.floor((100 * progress.done) / progress.total) : undefined);
</script>

<div class="row" role="progressbar" aria-label={name} aria-valuenow={percent} aria-valuetext={text}>
  <span class="clip muted figure">{text}</span>
  <span class="track"><span style:width="{percent ?? 0}%"></span></span>
</div>

<style>
  div {
    min-width: 0;
  }
  .clip {
    flex-shrink: 1;
  }
  .track {
    flex: none;
    width: calc(72 * var(--px));
    border-radius: 2px;
    background: var(--edge);
  }
  .track span {
    display: block;
    height: 4px;
    border-radius: 2px;
    background: var(--accent);
    transition: width 300ms;
  }
  @container (max-width: 50rem) {
    .track {
      width: calc(32 * var(--px));
    }
  }
</style>
