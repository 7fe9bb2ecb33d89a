<script lang="ts">
  import { chordLabel } from "./chords";

  let { label, keys }: { label: string; keys: string } = $props();
</script>

<span class="row muted" data-keys={chordLabel(keys)}>{label}</span>

<style>
  span {
    flex: none;
    gap: 6px;
    margin-right: 8px;
    font-size: var(--font-sm);
  }
</style>
