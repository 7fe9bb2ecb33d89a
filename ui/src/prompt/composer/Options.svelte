<!-- The list under a text field. The field keeps the focus, and names the active row as `{id}-{active}`. -->
<script lang="ts" generics="T extends Option">
  import { chordLabel } from "../../shared/chords";
  import Icon from "../../shared/Icon.svelte";
  import { t } from "../../shared/text";
  import { visibleLine } from "../../shared/visible";
  import type { Option } from "./options";

  interface Props {
    id: string;
    label: string;
    options: T[];
    active: number;
    choose: (option: T) => void;
  }

  let { id, label, options, active, choose }: Props = $props();

  const reveal = (row: HTMLElement) => row.scrollIntoView({ block: "nearest" });
</script>

<div {id} role="listbox" aria-label={label}>
  {#each options as option, index (index)}
    <button
      id="{id}-{index}"
      type="button"
      role="option"
      class="row"
      tabindex="-1"
      aria-selected={index === active}
      data-keys={option.keys && chordLabel(option.keys)}
      onmousedown={(event) => event.preventDefault()}
      onclick={() => choose(option)}
      {@attach index === active && reveal}
    >
      {#if option.icon}<Icon name={option.icon} />{/if}
      <span class="label clip">{visibleLine(option.label)}</span>
      <span class="grow clip muted">{visibleLine(option.detail?.replace(/\s+/g, " ") ?? "")}</span>
      {#if option.current}<span class="current figure">{t("prompt-current")}</span>{/if}
      {#if option.note}<span class="note clip muted">{visibleLine(option.note)}</span>{/if}
    </button>
  {/each}
</div>

<style>
  div {
    max-height: 19rem;
    padding: 8px;
    overflow: auto;
    scroll-padding: 8px;
  }
  button {
    width: 100%;
    padding: 6px 8px;
    border-radius: 6px;
  }
  button:hover {
    background: var(--hover);
  }
  button[aria-selected="true"] {
    background: var(--chosen);
  }
  .label {
    font-weight: 500;
  }
  .current {
    color: var(--accent-text);
  }
  .note {
    flex: none;
    max-width: 40%;
    font-size: var(--font-sm);
  }
</style>
