<script lang="ts">
  import Icon from "./Icon.svelte";

  interface Props {
    label: string;
    value: string;
    /** The name of each value. */
    options: Record<string, string>;
    /** If `value` is not the chosen one once this is done, the list goes back to it. */
    set: (value: string) => unknown;
  }

  let { label, value, options, set }: Props = $props();

  async function pick(select: HTMLSelectElement) {
    await set(select.value);
    select.value = value;
  }
</script>

<div class="row">
  <select class="field clip" aria-label={label} {value} onchange={(event) => pick(event.currentTarget)}>
    {#each Object.entries(options) as [value, name] (value)}<option {value}>{name}</option>{/each}
  </select>
  <Icon name="chevron" size={14} />
</div>

<style>
  div {
    position: relative;
    flex: none;
  }
  select {
    width: 100%;
    padding-right: var(--control);
    appearance: none;
    background: var(--raised);
    color: inherit;
    font: inherit;
  }
  div :global(svg) {
    position: absolute;
    right: 8px;
    pointer-events: none;
  }
</style>
