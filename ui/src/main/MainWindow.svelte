<script lang="ts">
  import Changes from "../changes/Changes.svelte";
  import RollbackReport from "../changes/RollbackReport.svelte";
  import { Rollbacks } from "../changes/rollbacks.svelte";
  import type { View } from "../ipc/wire";
  import { NO_FILTER } from "../log/filter";
  import Log from "../log/Log.svelte";
  import Sessions from "../sessions/Sessions.svelte";
  import Settings from "../settings/Settings.svelte";
  import Button from "../shared/Button.svelte";
  import KeysButton from "../shared/KeysButton.svelte";
  import LinkNotice from "../shared/LinkNotice.svelte";
  import Pending from "../shared/Pending.svelte";
  import ProblemNotice from "../shared/ProblemNotice.svelte";
  import { t } from "../shared/text";
  import type { WindowProps } from "../shared/window";
  import Answer from "./Answer.svelte";
  import Grants from "./Grants.svelte";
  import Tabs from "./Tabs.svelte";

  let { host, status, opening }: WindowProps = $props();

  const tabs: { label: string; view: View }[] = $derived([
    { label: t("tab-sessions"), view: { type: "main" } },
    { label: t("tab-changes"), view: { type: "changes", session: null, turn: null } },
    { label: t("tab-log"), view: { type: "logs" } },
    { label: t("tab-grants"), view: { type: "grants" } },
    { label: t("tab-settings"), view: { type: "settings" } },
  ]);

  let view = $derived({ ...opening.view });
  let settingsPage = $state("setup");
  let revision = $state(0);
  let logFilter = $state.raw(NO_FILTER);
  // svelte-ignore state_referenced_locally (a page has one host)
  const rollbacks = new Rollbacks(host, () => revision++);
  const current = $derived(tabs.find((tab) => tab.view.type === view.type) ?? tabs[0]);

  function go(next: View, page = "setup") {
    [view, settingsPage] = [{ ...next }, page];
    rollbacks.problem = null;
  }

  $effect(() => host.onFilesChanged(() => revision++));
</script>

<div class="column">
  <header class="top-bar">
    <h1>{current?.label}</h1>
    <Tabs {tabs} {current} select={(tab) => go(tab.view)} />
    <span class="grow"></span>
    <KeysButton />
    <Button
      label={t("quit", { turns: status.state?.own_turns ?? 0 })}
      look="quiet"
      keys="Mod+Q"
      onpress={() => host.quit()}
    />
  </header>

  <main class="column">
    <div class="column" role="tabpanel" aria-label={current?.label} aria-busy={rollbacks.busy}>
      {#if !status.state}
        <Pending problem={status.problem} />
      {:else}
        {#each status.state.problems as problem, index (index)}<ProblemNotice {problem} />{/each}
        {#if view.type === "changes"}
          {#key view}
            <Changes {host} world={status.state} session={view.session} turn={view.turn} {revision} {rollbacks} {go} />
          {/key}
        {:else if view.type === "answer"}
          {#key view}<Answer {host} world={status.state} id={view.session} {go} />{/key}
        {:else if view.type === "logs"}
          <Log {host} world={status.state} bind:filter={logFilter} />
        {:else if view.type === "grants"}
          <Grants {host} world={status.state} />
        {:else if view.type === "settings"}
          <Settings {host} {status} bind:chosen={settingsPage} />
        {:else}
          <Sessions {host} world={status.state} {view} {rollbacks} {go} />
        {/if}
      {/if}
    </div>
    {#if view.type !== "settings"}
      <!-- Below the lists, so that a link that comes and goes moves no row. -->
      <div class="links">
        {#each status.state?.hosts as machine (machine.name)}
          <LinkNotice {host} {machine} showDetails={() => go({ type: "settings" }, "machines")} />
        {/each}
      </div>
    {/if}
    <RollbackReport {rollbacks} />
  </main>
</div>

<style>
  header {
    padding-inline: 8px;
  }
  .links {
    flex: none;
    max-height: 20vh;
    overflow: auto;
    font-size: var(--font-sm);
  }
  .links :global(.notice) {
    padding: 0 8px 0 16px;
    border-top: 1px solid var(--line);
    border-bottom: 0;
  }
  /* For screen readers alone. */
  h1 {
    position: absolute;
    clip-path: inset(50%);
  }
</style>
