<!-- A sidebar list with one chosen entry. Alt with an arrow moves the choice from anywhere in the window. -->
<script lang="ts" generics="T extends { id: string }">
  import type { Snippet } from "svelte";
  import { arrows } from "./arrows";
  import { useKeyboard } from "./keyboard.svelte";
  import ListButton from "./ListButton.svelte";
  import { t } from "./text";

  interface Props {
    label: string;
    items: T[];
    chosen: string | null;
    choose: (id: string) => void;
    entry: Snippet<[T]>;
  }

  let { label, items, chosen, choose, entry }: Props = $props();

  function step(by: number) {
    const item = items[items.findIndex(({ id }) => id === chosen) + by];
    if (item) choose(item.id);
  }

  const keyboard = useKeyboard();
  keyboard.bind(() => ({ keys: "Alt+ArrowDown", label: t("next"), run: () => step(1) }));
  keyboard.bind(() => ({ keys: "Alt+ArrowUp", label: t("previous"), run: () => step(-1) }));

  const reveal = (button: HTMLElement) => button.scrollIntoView({ block: "nearest" });
</script>

<ul class="scroll" aria-label={label} {@attach arrows}>
  {#each items as item (item.id)}
    {const current = $derived(item.id === chosen)}
    <li>
      <ListButton stacked aria-current={current} onclick={() => choose(item.id)} {@attach current && reveal}>
        {@render entry(item)}
      </ListButton>
    </li>
  {/each}
</ul>

<style>
  ul {
    padding: 8px;
  }
</style>
