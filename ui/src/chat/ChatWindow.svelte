<script lang="ts">
  import { tick, untrack } from "svelte";
  import RollbackReport from "../changes/RollbackReport.svelte";
  import { Rollbacks } from "../changes/rollbacks.svelte";
  import type { Dropped } from "../ipc/host";
  import Manage from "../manage/Manage.svelte";
  import Button from "../shared/Button.svelte";
  import Empty from "../shared/Empty.svelte";
  import { useKeyboard } from "../shared/keyboard.svelte";
  import KeysButton from "../shared/KeysButton.svelte";
  import { labelOf } from "../shared/machines";
  import { findSession } from "../shared/names";
  import Notice from "../shared/Notice.svelte";
  import Pending from "../shared/Pending.svelte";
  import ProblemNotice from "../shared/ProblemNotice.svelte";
  import { t } from "../shared/text";
  import type { WindowProps } from "../shared/window";
  import History from "./history/History.svelte";
  import { Upkeep } from "./history/upkeep.svelte";
  import UpkeepDialog from "./history/UpkeepDialog.svelte";
  import Pane from "./Pane.svelte";
  import { Tabs } from "./tabs.svelte";
  import TabStrip from "./TabStrip.svelte";

  let { host: given, status, opening, close }: WindowProps = $props();

  const host = untrack(() => given);
  const tabs = new Tabs(host);
  let cover = $state<"history" | "manage" | null>(null);
  let pane = $state<Pane>();
  let revision = $state(0);
  const rollbacks = new Rollbacks(host, () => revision++);
  const upkeep = new Upkeep(host, tabs, uncover);

  const world = $derived(status.state);
  const connected = $derived(world !== null);
  /** The project in which the user was last at work. */
  const directory = $derived.by(() => {
    const target = world?.target;
    const active = target?.type === "session" ? findSession(world, target.id)?.directory : target?.directory;
    return tabs.current?.directory ?? active ?? world?.projects[0]?.directory ?? null;
  });

  function uncover() {
    cover = null;
  }

  function toggle(page: typeof cover) {
    cover = cover === page ? null : page;
  }

  function begin() {
    tabs.begin(directory);
    uncover();
  }

  /** Files go to the message box, which is brought into view for them. */
  async function drop(files: Dropped[]) {
    if (tabs.current) uncover();
    else begin();
    await tick();
    pane?.drop(files);
  }

  const keyboard = useKeyboard();
  keyboard.bind(() => ({ keys: "Escape", run: () => (cover ? uncover() : close()) }));
  keyboard.bind(() => ({ keys: "Mod+N", run: begin }));

  $effect.pre(() => {
    const wanted = opening.view.type === "chat" ? opening.view.session : null;
    if (wanted === null) return;
    untrack(() => tabs.open(wanted));
    uncover();
  });

  $effect.pre(() => {
    void opening;
    if (connected) untrack(() => tabs.all.length === 0 && tabs.begin(directory));
  });

  $effect(() => host.onDropped(drop));
  $effect(() => host.onFilesChanged(() => revision++));
</script>

<div class="column window">
  <header class="top-bar">
    <TabStrip {tabs} {world} covered={cover !== null} {uncover} />
    <Button label={t("chat-new")} icon="plus" look="quiet" keys="Mod+T" onpress={begin} />
    <span class="grow"></span>
    <Button
      label={t("chat-history")}
      look="quiet"
      keys="Mod+O"
      pressed={cover === "history"}
      onpress={() => toggle("history")}
    />
    <Button
      label={t("manage-title")}
      look="quiet"
      keys="Mod+,"
      pressed={cover === "manage"}
      onpress={() => toggle("manage")}
    />
    <KeysButton />
  </header>

  <main class="column">
    <ProblemNotice problem={upkeep.asking ? null : upkeep.problem} />
    {#if upkeep.outcome}
      <Notice tone="done" message={upkeep.outcome}>
        {#snippet action()}
          <Button label={t("dismiss")} icon="close" look="quiet" onpress={() => (upkeep.outcome = null)} />
        {/snippet}
      </Notice>
    {/if}
    <RollbackReport {rollbacks} />

    {#if cover === "history"}
      <History {host} {world} {directory} {upkeep} />
    {:else if cover === "manage"}
      {const machine = $derived(labelOf(directory))}
      {#if machine}<Notice message={t("chat-manage-here", { machine })} />{/if}
      <Manage {host} {status} directory={machine ? null : directory} />
    {:else if tabs.current}
      {#key tabs.current}
        <Pane bind:this={pane} {host} {status} {opening} {tabs} tab={tabs.current} {revision} {rollbacks} {upkeep} />
      {/key}
    {:else if !connected}
      <Pending problem={status.problem} />
    {:else}
      <Empty icon="chat" title={t("chat-no-tabs")} hint={t("chat-no-tabs-hint")}>
        <Button label={t("chat-new")} look="primary" shownKeys="Mod+T" onpress={begin} />
      </Empty>
    {/if}
  </main>
</div>
{#if upkeep.asking}<UpkeepDialog {upkeep} asking={upkeep.asking} />{/if}

<style>
  .window {
    --page: calc(800 * var(--px));
  }
  header {
    gap: 2px;
    padding: 6px 8px;
  }
  /* An icon has no room for its key, which the sheet of keys lists. */
  .window :global(button.icon[data-keys]) {
    padding: 0;
  }
  .window :global(button.icon::after) {
    display: none;
  }
  @container (max-width: 56rem) {
    header :global(button::after) {
      display: none;
    }
  }
</style>
