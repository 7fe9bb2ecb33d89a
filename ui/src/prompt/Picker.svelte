<script lang="ts">
  import type { Target } from "../ipc/wire";
  import { arrows } from "../shared/arrows";
  import { useKeyboard } from "../shared/keyboard.svelte";
  import { t } from "../shared/text";
  import DestinationLine from "./DestinationLine.svelte";
  import type { Destination } from "./targets";

  interface Props {
    choices: Destination[];
    current: string | undefined;
    pick: (target: Target) => void;
    cancel: () => void;
  }

  let { choices, current, pick, cancel }: Props = $props();

  useKeyboard().bind(() => ({ keys: "Escape", run: cancel }));

  function focusCurrent(list: HTMLElement) {
    (list.querySelector<HTMLElement>("[aria-current=true]") ?? list.querySelector("button"))?.focus();
  }
</script>

<ul class="scroll" aria-label={t("prompt-targets")} {@attach arrows} {@attach focusCurrent}>
  {#each choices as destination (destination.key)}
    <li>
      <button
        type="button"
        class="row"
        aria-current={destination.key === current}
        onclick={() => pick(destination.target)}
      >
        <DestinationLine {destination} />
      </button>
    </li>
  {/each}
</ul>

<style>
  ul {
    padding: 8px;
  }
  button {
    width: 100%;
    padding: 6px 8px;
    border-radius: 6px;
    outline: none;
  }
  button:hover {
    background: var(--hover);
  }
  button:focus {
    background: var(--chosen);
  }
</style>
