<!-- The prompt window's picker, over the conversation. -->
<script lang="ts">
  import type { Choice, Menu } from "../../prompt/menus";
  import Picker from "../../prompt/Picker.svelte";
  import { useReader } from "../reader";

  let { menu, close, leave }: { menu: Menu; close: () => void; leave: () => void } = $props();

  const reader = useReader();
  let panel: HTMLElement;

  function cancel() {
    leave();
    close();
  }

  function choose(choice: Choice) {
    cancel();
    const running = choice.run();
    if (running instanceof Promise) reader.run(() => running);
  }

  function closeIfOutside({ target }: Event) {
    if (target instanceof Node && !panel.contains(target)) close();
  }
</script>

<svelte:document onpointerdown={closeIfOutside} />

<div class="popover" bind:this={panel}><Picker {menu} {choose} {cancel} /></div>

<style>
  div {
    --font-lg: var(--font-md);
    width: min(100% + 2px, 40rem);
  }
  div > :global(footer) {
    min-height: 0;
    padding-block: 6px;
  }
</style>
