<script lang="ts">
  import type { IndexProgress } from "../../ipc/wire";

  let { name, text, progress }: { name: string; text: string; progress: IndexProgress | null } = $props();

  const percent = $derived(progress?.total ? Math.floor((100 * progress.done) / progress.total) : undefined);
</script>

<div class="row" role="progressbar" aria-label={name} aria-valuenow={percent} aria-valuetext={text}>
  <span class="muted figure">{text}</span>
  <span class="track"><span style:width="{percent ?? 0}%"></span></span>
</div>

<style>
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
</style>
