<!-- Records a key combination. The daemon refuses one that editors need. -->
<script lang="ts">
  import Button from "../shared/Button.svelte";
  import { t } from "../shared/text";
  import { visibleLine } from "../shared/visible";

  let { label, value, save }: { label: string; value: string; save: (keys: string) => Promise<boolean> } = $props();

  let recording = $state(false);
  const shown = $derived(recording ? t("settings-press-keys") : visibleLine(value) || t("settings-hotkey-none"));

  function spelling(event: KeyboardEvent): string {
    const isMac = navigator.platform.startsWith("Mac");
    const held = {
      Ctrl: event.ctrlKey,
      Alt: event.altKey,
      Shift: event.shiftKey,
      [isMac ? "Cmd" : "Super"]: event.metaKey,
    };
    // macOS takes a hotkey by its position, and the others by the letter that the layout puts there.
    const key = /^[a-z]$/i.test(event.key) && !isMac ? event.key.toUpperCase() : event.code.replace(/^(Key|Digit)/, "");
    return [...Object.keys(held).filter((name) => held[name]), key].join("+");
  }

  async function onkeydown(event: KeyboardEvent) {
    const isBare = !event.ctrlKey && !event.altKey && !event.metaKey;
    if (!recording || (isBare && event.key === "Tab")) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.repeat || !event.code || /^(Control|Alt|Shift|Meta|OS|Super|CapsLock)/.test(event.code)) return;
    if ((isBare && event.key === "Escape") || (await save(spelling(event)))) recording = false;
  }
</script>

{#if value}<Button label={t("settings-hotkey-off")} look="quiet" onpress={() => save("")} />{/if}
<button
  type="button"
  class={["field", { recording }]}
  aria-label={t("settings-record", { label, keys: shown })}
  aria-pressed={recording}
  onclick={(event) => {
    // WebKit does not focus a button that is clicked.
    event.currentTarget.focus();
    recording = true;
  }}
  onblur={() => (recording = false)}
  {onkeydown}
>
  {shown}
</button>

<style>
  button {
    min-width: min(200 * var(--px), 30vw);
    padding: 0 10px;
    background: var(--raised);
    font-weight: 500;
    text-align: center;
    white-space: nowrap;
  }
  .recording {
    background: var(--picked);
    color: var(--accent-text);
  }
</style>
