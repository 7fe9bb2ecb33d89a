<script lang="ts">
  import type { Job } from "../changes/outcome";
  import type { Rollbacks } from "../changes/rollbacks.svelte";
  import type { Host } from "../ipc/host";
  import type { Alert, Ask, Request, State, View } from "../ipc/wire";
  import BridgeNotice from "../shared/BridgeNotice.svelte";
  import Button from "../shared/Button.svelte";
  import Empty from "../shared/Empty.svelte";
  import { Errands } from "../shared/errands.svelte";
  import ListKeys from "../shared/ListKeys.svelte";
  import { bridgeAt } from "../shared/machines";
  import { findSession, projectName, sessionTitle } from "../shared/names";
  import Notice from "../shared/Notice.svelte";
  import ProblemNotice from "../shared/ProblemNotice.svelte";
  import SteadyList from "../shared/SteadyList.svelte";
  import { t } from "../shared/text";
  import AskRow from "./AskRow.svelte";
  import CheckoutHeader from "./CheckoutHeader.svelte";
  import { arrange, placesOf, type Checkout, type Places } from "./groups";
  import Overwritten from "./Overwritten.svelte";
  import Recent from "./Recent.svelte";
  import SessionRow from "./SessionRow.svelte";
  import Toolbar from "./Toolbar.svelte";
  import TrustRow from "./TrustRow.svelte";

  interface Props {
    host: Host;
    world: State;
    view: View;
    rollbacks: Rollbacks;
    go: (view: View, settingsPage?: string) => void;
  }

  let { host, world, view, rollbacks, go }: Props = $props();

  const errands = new Errands();
  let pointing = $state(false);
  let showRecent = $state(true);
  let places: Places | undefined;

  const groups = $derived.by(() => {
    const groups = arrange(world, pointing ? places : undefined);
    places = placesOf(groups);
    return groups;
  });
  const overwritten = $derived(world.alerts.filter(({ kind }) => kind === "overwritten"));
  const others = $derived(world.alerts.filter(({ ask, kind }) => !ask && kind !== "overwritten"));
  const alerts = $derived(new Map(others.map((alert) => [alert.session, alert])));
  const picked = $derived(view.type === "session" ? view.id : null);
  const priced = $derived(world.sessions.some(({ progress }) => progress.usage.cost_micros > 0));
  const send = (request: Request) => errands.run(() => host.request(request));

  function openAlert({ ask, session, turn, files, change, awaited }: Alert) {
    if (ask && (session === null || world.asks.some(({ id }) => id === ask.id))) {
      host.show({ type: "review", ask: ask.id });
    } else if (session !== null) {
      if (change !== null || (files > 0 && !awaited)) go({ type: "changes", session, turn });
      else go(awaited ? { type: "answer", session } : { type: "session", id: session });
    }
  }

  function restore({ directory }: Alert, change: string) {
    const request = { type: "rollback", scope: { type: "changes", ids: [change] } } satisfies Job["request"];
    rollbacks.start({ request, directory, restoresSave: true });
  }
</script>

{#snippet askRows(asks: Ask[])}
  {#each asks as ask (ask.id)}
    <AskRow {ask} open={() => host.show({ type: "review", ask: ask.id })} />
  {/each}
{/snippet}

{#snippet contents({ directory, project, source, rows, looseAsks }: Checkout)}
  {#if (source === "log" || source === "service") && project?.state !== "disconnected"}
    <BridgeNotice
      message={source === "log" ? t("bridge-adds-log") : t("bridge-adds-service")}
      bridge={bridgeAt(world, directory)}
      setUp={() => go({ type: "settings" }, project?.host ? "machines" : "setup")}
    />
  {/if}
  <ul>
    {#each rows as row (row.key)}
      {const id = $derived(row.session.id)}
      <SessionRow
        {row}
        alert={alerts.get(id)}
        picked={picked === id ? view : undefined}
        {priced}
        {send}
        showChanges={() => go({ type: "changes", session: id, turn: null })}
        showChat={() => host.show({ type: "chat", session: id })}
        showAnswer={() => go({ type: "answer", session: id })}
      />
      {#if world.trusted.includes(id)}
        <TrustRow title={sessionTitle(row.session.title)} distrust={() => send({ type: "distrust", session: id })} />
      {/if}
      {@render askRows(row.asks)}
    {/each}
    {@render askRows(looseAsks)}
    {#if rows.length + looseAsks.length === 0}<li class="muted none">{t("sessions-none")}</li>{/if}
  </ul>
{/snippet}

<Toolbar {world} {send} show={(view) => host.show(view)} />
{#if groups.length === 0}
  <Empty icon="bell" title={t("sessions-empty")} hint={t("start-opencode")}>
    {#if world.bridge === "absent"}<Button label={t("open-setup")} onpress={() => go({ type: "settings" })} />{/if}
  </Empty>
{:else}
  <div class="column">
    <SteadyList data={groups} onpoint={(on) => (pointing = on)} autofocus>
      {#each groups as { key, repository, checkouts } (key)}
        {const nested = $derived(checkouts.length > 1)}
        <section role="group" aria-label={projectName(world, repository)}>
          {#if nested}
            <header class="row" data-row>
              <h2 class="clip">{projectName(world, repository)}</h2>
              <span class="muted figure">{t("worktree-count", { count: checkouts.length })}</span>
            </header>
          {/if}
          {#each checkouts as checkout (checkout.key)}
            <div class="checkout" data-directory={checkout.directory}>
              <CheckoutHeader {checkout} name={projectName(world, checkout.directory)} {nested} {send} />
              {@render contents(checkout)}
            </div>
          {/each}
        </section>
      {/each}
    </SteadyList>
  </div>
{/if}
<!-- Below the list, where they move no row. -->
<div class="overwritten">
  {#each overwritten as alert (alert.id)}
    <Overwritten
      {alert}
      project={projectName(world, alert.directory)}
      restore={(change) => restore(alert, change)}
      showChanges={() => openAlert(alert)}
      dismiss={() => send({ type: "dismiss", alert: alert.id })}
    />
  {/each}
</div>
<ProblemNotice problem={errands.problem} />
{#if picked !== null && !findSession(world, picked)}<Notice message={t("session-not-listed")} />{/if}
{#if showRecent && world.recent.length > 0}<Recent {world} open={openAlert} />{/if}
{#if groups.length + world.recent.length > 0}
  <ListKeys enter={t("choose")} escape={t("close")}>
    {#if world.recent.length > 0}
      <Button
        label={showRecent ? t("recent-hide") : t("recent-show")}
        look="quiet"
        keys="Mod+J"
        onpress={() => (showRecent = !showRecent)}
      />
    {/if}
  </ListKeys>
{/if}

<style>
  .overwritten {
    flex: none;
    max-height: 30vh;
    overflow: auto;
  }
  section {
    padding-bottom: 6px;
  }
  section + section {
    border-top: 1px solid var(--line);
  }
  header {
    padding: 10px 16px 0;
  }
  .checkout > :global(.notice) {
    margin: 0 8px 4px;
    padding-inline: 8px 4px;
    border: 0;
    border-radius: 6px;
    font-size: var(--font-sm);
  }
  ul {
    padding: 0 8px;
  }
  .none {
    padding: 4px 8px;
  }
  /* A state keeps its shape alone. */
  @container (max-width: 50rem) {
    ul {
      --state-column: calc(16 * var(--px) + 8px);
    }
  }
</style>
