<!-- All that the tray menu offers beyond the list, since a desktop may have no tray. -->
<script lang="ts">
  import type { Request, State, View } from "../ipc/wire";
  import Button from "../shared/Button.svelte";
  import Icon from "../shared/Icon.svelte";
  import { stateWord } from "../shared/names";
  import { t } from "../shared/text";
  import Pause from "./Pause.svelte";

  let { world, send, show }: { world: State; send: (request: Request) => void; show: (view: View) => void } = $props();

  const COUNTED = ["waiting", "failed", "stalled", "retrying", "working"] as const;
  const roots = $derived(world.sessions.filter(({ parent }) => parent === null));
</script>

<div class="top-bar">
  <p class="row grow counts">
    {#each COUNTED as state (state)}
      {const count = $derived(roots.filter((session) => session.state === state).length)}
      {#if count > 0}
        <span class="row figure" title={stateWord(state)}>
          <Icon name={state} size={14} />{t("state-count", { state, count })}
        </span>
      {/if}
    {/each}
  </p>
  {#if world.asks.length > 0}
    <Button label={t("review-asks")} look="quiet" keys="Mod+R" onpress={() => show({ type: "review", ask: null })} />
  {/if}
  <Button label={t("send-prompt")} look="quiet" keys="Mod+P" onpress={() => show({ type: "prompt" })} />
  <Pause until={world.paused_until} pause={(seconds) => send({ type: "pause", seconds })} />
</div>

<style>
  .top-bar {
    gap: 0;
    min-height: 0;
    padding: 4px 8px 4px 17px;
    background: var(--panel);
  }
  /* Counts that do not fit wrap out of sight, the least pressing first. */
  .counts {
    flex-wrap: wrap;
    gap: 0 12px;
    height: var(--leading);
    overflow: hidden;
  }
  span {
    gap: 4px;
  }
  @container (max-width: 55rem) {
    .top-bar :global(button::after) {
      display: none;
    }
  }
</style>
