<!-- The prompt window's picker, over the conversation. -->
<script lang="ts">
  import type { Choice, Menu } from "../../prompt/menus";
  import Picker from "../../prompt/Picker.svelte";
  import { outside } from "../../shared/outside";
  import { useReader } from "../reader";

  let { menu, close, leave }: { menu: Menu; close: () => void; leave: () => void } = $props();

  const reader = useReader();

  function cancel() {
    leave();
    close();
  }

  function choose(choice: Choice) {
    cancel();
    const running = choice.run();
    if (running instanceof Promise) reader.run(() => running);
  }
</script>

<div class="popover" {@attach outside("pointerdown", close)}><Picker {menu} {choose} {cancel} /></div>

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
