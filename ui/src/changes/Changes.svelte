<script lang="ts">
  import { untrack } from "svelte";
  import type { Host } from "../ipc/host";
  import type { State, View } from "../ipc/wire";
  import BridgeNotice from "../shared/BridgeNotice.svelte";
  import Button from "../shared/Button.svelte";
  import Empty from "../shared/Empty.svelte";
  import { answering } from "../shared/machines";
  import Pending from "../shared/Pending.svelte";
  import ProblemNotice from "../shared/ProblemNotice.svelte";
  import { t } from "../shared/text";
  import EntryPane from "./EntryPane.svelte";
  import { Listing } from "./listing.svelte";
  import type { Rollbacks } from "./rollbacks.svelte";
  import { flatten, timeline, turnKey } from "./timeline";
  import Timeline from "./Timeline.svelte";

  interface Props {
    host: Host;
    world: State;
    /** These two stay as they are for the life of the component. */
    session: string | null;
    turn: number | null;
    /** Goes up whenever files change. */
    revision: number;
    rollbacks: Rollbacks;
    go: (view: View) => void;
  }

  let { host, world, session, turn, revision, rollbacks, go }: Props = $props();

  const listing = $derived(new Listing(host, session));
  // The choice is kept by key, so that new work never slides under "Roll back".
  let chosen = $state(untrack(() => (session !== null && turn !== null ? turnKey(session, turn) : undefined)));
  let pane = $state<HTMLElement>();

  const page = $derived(listing.value);
  const sessions = $derived(timeline(page?.changes ?? [], page?.gaps ?? []));
  const entries = $derived(flatten(sessions));
  const entry = $derived(entries.find(({ key }) => key === chosen));
  const oldest = $derived(page?.more ? page.changes.at(-1) : undefined);
  const hasRollback = $derived(page?.changes.some(({ state }) => state !== "applied"));
  const unrecorded = $derived(
    world.bridge === "absent" ||
      world.projects.some(({ source, host }) => !host && (source === "log" || source === "service")),
  );
  /** A turn can end with a gap, which changes no file. */
  const lastAlert = $derived(world.recent[0]?.id);
  const machines = $derived(answering(world));

  $effect(() => {
    void [revision, lastAlert, machines];
    void listing.refresh();
  });

  $effect.pre(() => {
    chosen ??= entries.find(({ kind }) => kind === "turn")?.key;
  });

  $effect(() => {
    if (!entry && page?.more) listing.showOlder();
  });

  const showAll = () => go({ type: "changes", session: null, turn: null });
  const undoLast = () => rollbacks.start({ request: { type: "redo", rollback: null }, directory: null, undoes: true });
</script>

{#if unrecorded}
  <BridgeNotice message={t("changes-need-bridge")} bridge={world.bridge} setUp={() => go({ type: "settings" })} />
{/if}

{#if !page}
  <Pending problem={listing.problem} />
{:else if sessions.length === 0}
  <Empty icon="file" title={t("changes-empty")} hint={t("changes-empty-hint")}>
    {#if session !== null}<Button label={t("changes-all")} keys="Mod+2" onpress={showAll} />{/if}
  </Empty>
{:else}
  <ProblemNotice problem={listing.problem} />
  <div class="split">
    <div class="sidebar">
      <Timeline
        {sessions}
        {world}
        {chosen}
        choose={(key) => (chosen = key)}
        enter={() => pane?.querySelector<HTMLElement>("[data-body] [tabindex='0']")?.focus()}
      />
      <div class="foot">
        {#if page.more}<Button label={t("changes-older")} look="quiet" onpress={() => listing.showOlder()} />{/if}
        {#if session !== null}<Button label={t("changes-all")} look="quiet" keys="Mod+2" onpress={showAll} />{/if}
        {#if hasRollback}
          <Button label={t("undo-last-rollback")} look="quiet" keys="Mod+Shift+Z" outsideFields onpress={undoLast} />
        {/if}
      </div>
    </div>
    <div class="column" bind:this={pane}>
      {#if entry}
        {const cutShort = $derived(
          entry.kind !== "change" &&
            oldest !== undefined &&
            (entry.kind === "session" || entry.changes.includes(oldest)),
        )}
        {#key entry.key}<EntryPane {host} {world} {entry} {cutShort} {revision} {rollbacks} />{/key}
      {:else if page.more}
        <Pending />
      {:else}
        <Empty icon="file" title={t("turn-missing")} hint={t("turn-missing-hint")} />
      {/if}
    </div>
  </div>
{/if}

<style>
  .sidebar {
    width: min(calc(300 * var(--px)), 36vw);
  }
  .foot {
    display: grid;
    padding: 4px 8px;
    overflow: hidden;
    border-top: 1px solid var(--line);
  }
  .foot:not(:has(:global(button))) {
    display: none;
  }
  .foot :global(button) {
    justify-content: space-between;
  }
  @container (max-width: 50rem) {
    .foot :global(button::after) {
      display: none;
    }
  }
</style>
