<script lang="ts">
  import { tick } from "svelte";
  import type { Host, Opening, Status } from "./ipc/host";
  import type { View } from "./ipc/wire";
  import PromptWindow from "./prompt/PromptWindow.svelte";
  import { isField, provideKeyboard } from "./shared/keyboard.svelte";
  import KeySheet from "./shared/KeySheet.svelte";

  let { host }: { host: Host } = $props();

  const loaders = {
    main: () => import("./main/MainWindow.svelte"),
    review: () => import("./review/ReviewWindow.svelte"),
    // A key may already be waiting for it, so it comes with the first script.
    prompt: async () => ({ default: PromptWindow }),
    chat: () => import("./chat/ChatWindow.svelte"),
  };
  const windowOf = ({ type }: View) => (type === "review" || type === "prompt" || type === "chat" ? type : "main");

  let status = $state.raw<Status>({ state: null, problem: null, desktop: [] });
  let opening = $state.raw<Opening>();
  const name = $derived(opening && windowOf(opening.view));
  const keyboard = provideKeyboard();
  const close = () => keyboard.afterRelease(() => host.close());
  keyboard.bind(() => ({ keys: "Escape", run: close }));

  /** Away from text, the webview's own menu offers only Back, Forward and Reload. */
  function oncontextmenu(event: MouseEvent) {
    if (!isField(event.target) && !getSelection()?.toString()) event.preventDefault();
  }

  $effect(() => {
    host.onStatus((next) => (status = next));
    host.onOpening((next) => (opening = next));
  });
</script>

<svelte:window onkeydown={keyboard.down} onkeyup={keyboard.up} onblur={keyboard.releaseAll} {oncontextmenu} />

{#if name && opening}
  {#await loaders[name]() then { default: Window }}
    <!-- Not an animation frame: a hidden window gets none. -->
    <div class="column" {@attach () => void tick().then(() => host.ready())}>
      <Window {host} {status} {opening} {close} />
    </div>
  {/await}
  <KeySheet />
{/if}
