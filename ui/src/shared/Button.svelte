<script lang="ts">
  import { ariaChord, chordLabel } from "./chords";
  import Icon, { type IconName } from "./Icon.svelte";
  import { useKeyboard } from "./keyboard.svelte";

  interface Props {
    label: string;
    onpress: () => void;
    /** The chord that the button shows and obeys. */
    keys?: string;
    /** A chord that it only shows, because another element handles it. */
    shownKeys?: string;
    /** A picker shows the current choice, and opens the list of the others. */
    look?: "plain" | "primary" | "quiet" | "picker";
    disabled?: boolean;
    /** For an approval, which neither a bare Enter nor the second half of a double click must give. */
    ignoreEnter?: boolean;
    /** Its chord has a meaning in a text field, and keeps it there. */
    outsideFields?: boolean;
    /** The accessible name, where the label alone does not tell this button from its neighbours. */
    name?: string;
    /** Drawn in place of the label, which becomes a tooltip. */
    icon?: IconName;
    /** A tooltip, such as why it is disabled. */
    title?: string;
    /** Makes it a toggle. */
    pressed?: boolean;
  }

  let {
    label,
    onpress,
    keys,
    shownKeys = keys,
    look = "plain",
    disabled = false,
    ignoreEnter = false,
    outsideFields = false,
    name,
    icon,
    title = icon && label,
    pressed,
  }: Props = $props();

  useKeyboard().bind(() => ({ keys, label, disabled, outsideFields, run: onpress }));

  /** The first half may have closed a menu or a dialog that lay over the button. */
  function onclick({ detail }: MouseEvent) {
    if (!ignoreEnter || detail < 2) onpress();
  }

  function onkeydown(event: KeyboardEvent) {
    if (event.key === "Enter" && (ignoreEnter || event.repeat)) event.preventDefault();
  }
</script>

<button
  type="button"
  class={[look, { icon }]}
  {title}
  aria-pressed={pressed}
  aria-haspopup={look === "picker" ? "listbox" : undefined}
  {disabled}
  aria-label={name ?? label}
  aria-keyshortcuts={shownKeys && ariaChord(shownKeys)}
  data-keys={shownKeys && chordLabel(shownKeys)}
  {onclick}
  {onkeydown}
>
  {#if icon}
    <Icon name={icon} size={14} />
  {:else if look === "picker"}
    <span class="clip">{label}</span><Icon name="chevron" size={12} />
  {:else}
    {label}
  {/if}
</button>

<style>
  button {
    display: inline-flex;
    flex: none;
    align-items: center;
    justify-content: center;
    gap: 8px;
    height: var(--control);
    padding: 0 10px;
    border: 1px solid var(--edge);
    border-radius: 6px;
    background: var(--raised);
    font-weight: 500;
    white-space: nowrap;
    outline-offset: 1px;
    transition: opacity 120ms;
  }
  button::after {
    margin-right: -4px;
  }
  button:hover:enabled {
    background-image: linear-gradient(var(--hover), var(--hover));
  }
  button:disabled {
    opacity: 0.5;
  }
  .primary {
    --key-bg: #ffffff2b;
    --key-text: var(--on-accent);
    border-color: transparent;
    background: var(--accent);
    color: var(--on-accent);
  }
  .quiet {
    height: calc(24 * var(--px));
    padding: 0 8px;
    border-color: transparent;
    background: none;
    color: var(--muted);
    font-size: var(--font-sm);
  }
  .quiet::after {
    margin-right: -2px;
  }
  .picker {
    flex: 0 1 auto;
    gap: 2px;
    min-width: 0;
    height: calc(24 * var(--px));
    padding: 0 4px 0 8px;
    border-color: var(--line);
    background: var(--hover);
    font-size: var(--font-sm);
  }
  .picker::after {
    margin: 0 0 0 4px;
  }
  .icon {
    width: calc(24 * var(--px));
    padding: 0;
  }
  button[aria-pressed="true"] {
    background: var(--chosen);
    color: var(--text);
  }
  .quiet:hover:enabled {
    color: var(--text);
  }
</style>
