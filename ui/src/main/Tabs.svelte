<script lang="ts" generics="T extends { label: string }">
  import { ariaChord, chordLabel } from "../shared/chords";
  import { useKeyboard } from "../shared/keyboard.svelte";
  import { t } from "../shared/text";

  let { tabs, current, select }: { tabs: T[]; current: T | undefined; select: (tab: T) => void } = $props();

  const keyboard = useKeyboard();
  const keysOf = (index: number) => `Mod+${index + 1}`;
  const buttons: HTMLElement[] = $state([]);

  // svelte-ignore state_referenced_locally (only their labels change)
  for (const index of tabs.keys()) {
    keyboard.bind(() => ({ keys: keysOf(index), label: tabs[index]?.label, run: () => buttons[index]?.click() }));
  }

  function onkeydown({ key }: KeyboardEvent, index: number) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (step) buttons.at((index + step) % tabs.length)?.focus();
  }
</script>

<div class="row" role="tablist" aria-label={t("tabs")}>
  {#each tabs as tab, index (index)}
    <button
      type="button"
      class="row"
      role="tab"
      tabindex={tab === current ? 0 : -1}
      aria-label={tab.label}
      aria-selected={tab === current}
      aria-keyshortcuts={ariaChord(keysOf(index))}
      data-keys={chordLabel(keysOf(index))}
      bind:this={buttons[index]}
      onclick={() => select(tab)}
      onkeydown={(event) => onkeydown(event, index)}
    >
      {tab.label}
    </button>
  {/each}
</div>

<style>
  div {
    gap: 2px;
  }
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
  @container (max-width: 62rem) {
    button {
      padding-right: 8px;
    }
    button::after {
      display: none;
    }
  }
</style>
