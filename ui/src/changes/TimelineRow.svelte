<script lang="ts">
  import type { State } from "../ipc/wire";
  import Ago from "../shared/Ago.svelte";
  import Icon from "../shared/Icon.svelte";
  import { projectName } from "../shared/names";
  import { t } from "../shared/text";
  import Marks from "./Marks.svelte";
  import { jointState, reached, type Entry } from "./timeline";
  import { entryName } from "./words";

  interface Props {
    entry: Entry;
    world: State;
    chosen: boolean;
    folded: boolean;
    choose: () => void;
    toggle: () => void;
  }

  let { entry, world, chosen, folded, choose, toggle }: Props = $props();

  const { key, kind, place, origin, changes, gaps, children } = $derived(entry);
  const name = $derived(entryName(entry));
  const state = $derived(jointState(reached(entry)));
  const unrecorded = $derived(gaps.length > 0 || changes.some(({ files }) => files.some((file) => !file.recorded)));

  function onclick({ target }: MouseEvent) {
    choose();
    if ((target as Element).closest(".fold")) toggle();
  }
</script>

<!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus (the tree has the focus) -->
<div
  id={key}
  class={["row", kind, state]}
  role="treeitem"
  aria-level={{ session: 1, turn: 2, change: 3 }[kind]}
  aria-posinset={place[0]}
  aria-setsize={place[1]}
  aria-selected={chosen}
  aria-expanded={children.length > 0 ? !folded : undefined}
  {onclick}
>
  {#if kind !== "change"}
    <span class={["fold", { folded }]}>
      {#if children.length > 0}<Icon name="chevron" size={14} />{/if}
    </span>
  {/if}
  <span class="grow clip name" title={name}>{name}</span>
  {#if kind === "session"}
    <span class="clip muted project">{projectName(world, origin.directory)}</span>
  {:else}
    {#if unrecorded}
      <span class="row" role="img" aria-label={t("not-all-recorded")} title={t("not-all-recorded")}>
        <Icon name="unseen" size={14} />
      </span>
    {/if}
    {#if kind === "change" || (folded && state !== "applied")}
      <Marks cause={kind === "change" ? changes[0]?.cause : "edit"} {state} />
    {:else}
      <Ago at={origin.turn} />
    {/if}
  {/if}
</div>

<style>
  div {
    --step: calc(14 * var(--px));
    position: relative;
    gap: 4px;
    padding: 0 8px 0 4px;
    border-radius: 6px;
    cursor: default;
    -webkit-user-select: none;
    user-select: none;
  }
  div:hover {
    background: var(--hover);
  }
  div[aria-selected="true"] {
    background: var(--chosen);
  }
  :global(:focus-visible) div[aria-selected="true"] {
    background: var(--picked);
    box-shadow: inset 0 0 0 1px var(--accent-text);
  }
  .fold {
    display: grid;
    flex: none;
    place-items: center;
    width: calc(18 * var(--px));
    height: 100%;
  }
  .folded :global(svg) {
    transform: rotate(-90deg);
  }
  .name {
    min-width: 40%;
  }
  div > :global(.tag) {
    flex: 0 1 auto;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .session .name {
    font-weight: 600;
  }
  .project {
    max-width: 45%;
    font-size: var(--font-sm);
  }
  .turn {
    padding-left: calc(4px + var(--step));
  }
  .change {
    overflow: hidden;
    padding-left: calc(8px + var(--step) + 22 * var(--px));
  }
  .change .name {
    font: var(--font-sm) var(--mono);
  }
  /* The line that joins a turn's changes. */
  .change::before {
    content: "";
    position: absolute;
    inset: 0 auto 0 calc(4px + var(--step) + 9 * var(--px));
    border-left: 1px solid var(--edge);
  }
  .rolled_back:not(.session) .name {
    color: var(--muted);
    text-decoration: line-through;
  }
</style>
