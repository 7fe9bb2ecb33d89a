<!-- One of `options`, or none. The chosen one stays on offer after it has left them. -->
<script lang="ts">
  import Select from "../shared/Select.svelte";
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
  const names = $derived({ "": none, ...Object.fromEntries(offered.map(({ value, label }) => [value, label])) });
</script>

<div><Select {label} options={names} value={value ?? ""} set={(value) => choose(value || null)} /></div>

<style>
  div {
    flex: 0 1 calc(180 * var(--px));
    min-width: 0;
  }
</style>
