<script lang="ts">
  import type { View } from "../ipc/wire";
  import { NO_FILTER } from "../log/filter";
  import Log from "../log/Log.svelte";
  import Sessions from "../sessions/Sessions.svelte";
  import Button from "../shared/Button.svelte";
  import KeyHint from "../shared/KeyHint.svelte";
  import Pending from "../shared/Pending.svelte";
  import ProblemNotice from "../shared/ProblemNotice.svelte";
  import { t } from "../shared/text";
  import type { WindowProps } from "../shared/window";
  import Changes from "./Changes.svelte";
  import Setup from "./Setup.svelte";
  import Tab from "./Tab.svelte";

  let { host, status, opening }: WindowProps = $props();

  const tabs: { label: string; view: View }[] = [
    { label: t("tab-sessions"), view: { type: "main" } },
    { label: t("tab-changes"), view: { type: "changes", session: null, turn: null } },
    { label: t("tab-log"), view: { type: "logs" } },
    { label: t("tab-setup"), view: { type: "settings" } },
  ];

  let view = $derived({ ...opening.view });
  let revision = $state(0);
  let logFilter = $state.raw(NO_FILTER);
  const current = $derived(view.type === "session" ? "main" : view.type);
  const go = (next: View) => (view = next);

  $effect(() => host.onFilesChanged(() => revision++));
</script>

<header class="top-bar">
  <div class="row" role="tablist" aria-label={t("tabs")}>
    {#each tabs as tab, index (tab)}
      <Tab label={tab.label} keys="Mod+{index + 1}" selected={tab.view.type === current} select={() => go(tab.view)} />
    {/each}
  </div>
  <span class="grow"></span>
  <KeyHint label={t("keys")} keys="Mod+K" />
  <Button label={t("quit")} look="quiet" keys="Mod+Q" onpress={() => host.quit()} />
</header>

<div class="column" role="tabpanel" aria-label={tabs.find((tab) => tab.view.type === current)?.label}>
  {#if !status.state}
    <Pending problem={status.problem} />
  {:else}
    {#each status.state.problems as problem, index (index)}<ProblemNotice {problem} />{/each}
    {#if view.type === "changes"}
      {#key view.session}
        <Changes {host} world={status.state} session={view.session} {revision} {go} />
      {/key}
    {:else if view.type === "logs"}
      <Log {host} world={status.state} bind:filter={logFilter} />
    {:else if view.type === "settings"}
      <Setup {host} world={status.state} desktop={status.desktop} />
    {:else}
      <Sessions {host} world={status.state} {view} {go} />
    {/if}
  {/if}
</div>

<style>
  header {
    padding-inline: 8px;
  }
  header .row {
    gap: 2px;
  }
</style>
