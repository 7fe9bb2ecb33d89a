<!-- One of `options`, or none. The chosen one stays on offer after it has left them. -->
<script lang="ts">
  import Icon from "../shared/Icon.svelte";
  import { visibleLine } from "../shared/visible";

  interface Props {
    label: string;
    none: string;
    options: { value: string; label: string }[];
    value: string | null;
    choose: (value: string | null) => void;
  }

  let { label, none, options, value, choose }: Props = $props();

  let lastChosen: Props["options"][number] | undefined;
  const offered = $derived.by(() => {
    if (value === null) return options;
    const listed = options.find((option) => option.value === value);
    lastChosen = listed ?? (lastChosen?.value === value ? lastChosen : { value, label: visibleLine(value) });
    return listed ? options : [...options, lastChosen];
  });
</script>

<span>
  <select
    class="field clip"
    aria-label={label}
    value={value ?? ""}
    onchange={({ currentTarget }) => choose(currentTarget.value || null)}
  >
    <option value="">{none}</option>
    {#each offered as option (option.value)}<option value={option.value}>{option.label}</option>{/each}
  </select>
  <Icon name="chevron" size={14} />
</span>

<style>
  span {
    position: relative;
    flex: 0 1 180px;
    min-width: 0;
  }
  select {
    width: 100%;
    padding-right: 24px;
    appearance: none;
    color: inherit;
    font: inherit;
  }
  span :global(svg) {
    position: absolute;
    top: 50%;
    transform: translateY(-50%);
    right: 6px;
    pointer-events: none;
  }
</style>
