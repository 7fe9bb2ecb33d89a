<script lang="ts" module>
  export const SHEET_KEYS = "Mod+K";
</script>

<script lang="ts">
  import { chordLabel, matches } from "./chords";
  import { useKeyboard } from "./keyboard.svelte";
  import { t } from "./text";

  const keyboard = useKeyboard();
  let dialog: HTMLDialogElement;
  let listed = $state.raw<{ label: string; keys: string }[]>([]);

  keyboard.bind(() => ({ keys: SHEET_KEYS, run: open }));

  function open() {
    listed = keyboard.bindings.flatMap(({ label, keys }) => (label && keys ? [{ label, keys }] : []));
    listed = [...listed, { label: t("close"), keys: "Escape" }];
    dialog.showModal();
  }

  // No key gets past the sheet to the window under it.
  function onkeydown(event: KeyboardEvent) {
    event.stopPropagation();
    if (!event.repeat && matches(SHEET_KEYS, event)) dialog.close();
  }
</script>

<dialog bind:this={dialog} aria-label={t("keys")} {onkeydown} onclick={() => dialog.close()}>
  {#if listed.length > 0}
    <h2>{t("keys")}</h2>
    <ul class={{ long: listed.length > 14 }}>
      {#each listed as binding (binding)}
        <li class="row" data-keys={chordLabel(binding.keys)}><span class="grow">{binding.label}</span></li>
      {/each}
    </ul>
  {/if}
</dialog>

<style>
  dialog {
    padding: 12px 16px;
    outline: none;
  }
  ul {
    width: calc(288 * var(--px));
    max-width: 100%;
  }
  .long {
    width: calc(600 * var(--px));
    columns: calc(220 * var(--px)) 2;
    column-gap: 32px;
  }
  li {
    break-inside: avoid;
  }
  h2,
  li {
    line-height: var(--control);
  }
</style>
