<script lang="ts">
  import { ariaChord, chordLabel } from "../shared/chords";
  import { useKeyboard } from "../shared/keyboard.svelte";

  let { label, keys, selected, select }: { label: string; keys: string; selected: boolean; select: () => void } =
    $props();

  useKeyboard().bind(() => ({ keys, label, run: select }));
</script>

<button
  type="button"
  class="row"
  role="tab"
  aria-label={label}
  aria-selected={selected}
  aria-keyshortcuts={ariaChord(keys)}
  data-keys={chordLabel(keys)}
  onclick={select}
>
  {label}
</button>

<style>
  button {
    --key-bg: transparent;
    gap: 2px;
    padding: 3px 4px 3px 8px;
    border-radius: 6px;
    color: var(--muted);
    font-weight: 500;
    white-space: nowrap;
  }
  button::after {
    font-weight: 400;
  }
  button:hover {
    background: var(--hover);
  }
  button[aria-selected="true"] {
    background: var(--chosen);
    color: var(--text);
  }
  @media (max-width: 680px) {
    button {
      padding-right: 8px;
    }
    button::after {
      display: none;
    }
  }
</style>
