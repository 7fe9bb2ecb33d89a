<script lang="ts">
  import type { Host } from "../ipc/host";
  import type { Alert, Ask, Problem, Request, State, View } from "../ipc/wire";
  import BridgeNotice from "../shared/BridgeNotice.svelte";
  import Button from "../shared/Button.svelte";
  import Empty from "../shared/Empty.svelte";
  import KeyHint from "../shared/KeyHint.svelte";
  import { findSession, projectName } from "../shared/names";
  import Notice from "../shared/Notice.svelte";
  import ProblemNotice from "../shared/ProblemNotice.svelte";
  import { asProblem } from "../shared/requests.svelte";
  import { t } from "../shared/text";
  import AskRow from "./AskRow.svelte";
  import CheckoutHeader from "./CheckoutHeader.svelte";
  import { arrange, placesOf, type Checkout, type Places } from "./groups";
  import Recent from "./Recent.svelte";
  import SessionRow from "./SessionRow.svelte";
  import SteadyList from "./SteadyList.svelte";
  import Toolbar from "./Toolbar.svelte";

  let { host, world, view, go }: { host: Host; world: State; view: View; go: (view: View) => void } = $props();

  let problem = $state.raw<Problem | null>(null);
  let pointing = $state(false);
  let showRecent = $state(true);
  let places: Places | undefined;

  const groups = $derived.by(() => {
    const groups = arrange(world, pointing ? places : undefined);
    places = placesOf(groups);
    return groups;
  });
  const alerts = $derived(new Map(world.alerts.filter(({ ask }) => !ask).map((alert) => [alert.session, alert])));
  const picked = $derived(view.type === "session" ? view.id : null);
  const setUp = () => go({ type: "settings" });

  function send(request: Request) {
    problem = null;
    host.request(request).catch((error) => (problem = asProblem(error)));
  }

  function openAlert({ ask, session, files }: Alert) {
    if (ask && (session === null || world.asks.some(({ id }) => id === ask.id))) {
      host.show({ type: "review", ask: ask.id });
    } else if (session !== null) {
      go(files > 0 ? { type: "changes", session } : { type: "session", id: session });
    }
  }
</script>

{#snippet askRows(asks: Ask[])}
  {#each asks as ask (ask.id)}
    <AskRow {ask} open={() => host.show({ type: "review", ask: ask.id })} />
  {/each}
{/snippet}

{#snippet contents({ source, rows, looseAsks }: Checkout)}
  {#if source === "log" || source === "service"}
    <BridgeNotice
      message={source === "log" ? t("bridge-adds-log") : t("bridge-adds-service")}
      bridge={world.bridge}
      {setUp}
    />
  {/if}
  <ul>
    {#each rows as row (row.key)}
      {const id = $derived(row.session.id)}
      <SessionRow
        {row}
        alert={alerts.get(id)}
        picked={picked === id ? view : undefined}
        {send}
        showChanges={() => go({ type: "changes", session: id, turn: null })}
      />
      {@render askRows(row.asks)}
    {/each}
    {@render askRows(looseAsks)}
    {#if rows.length + looseAsks.length === 0}<li class="muted none">{t("sessions-none")}</li>{/if}
  </ul>
{/snippet}

<Toolbar {world} {send} show={(view) => host.show(view)} />
{#if groups.length === 0}
  <Empty icon="bell" title={t("sessions-empty")} hint={t("start-opencode")}>
    {#if world.bridge === "absent"}<Button label={t("open-setup")} onpress={setUp} />{/if}
  </Empty>
{:else}
  <div class="column">
    <SteadyList data={groups} onpoint={(on) => (pointing = on)} autofocus>
      {#each groups as { key, repository, checkouts } (key)}
        {const nested = $derived(checkouts.length > 1)}
        <section aria-label={projectName(world, repository)}>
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
<ProblemNotice {problem} />
{#if picked !== null && !findSession(world, picked)}<Notice message={t("session-not-listed")} />{/if}
{#if showRecent && world.recent.length > 0}<Recent {world} open={openAlert} />{/if}
{#if groups.length + world.recent.length > 0}
  <footer class="bottom-bar">
    <KeyHint label={t("previous")} keys="ArrowUp" />
    <KeyHint label={t("next")} keys="ArrowDown" />
    <KeyHint label={t("press")} keys="Enter" />
    <KeyHint label={t("close")} keys="Escape" />
    <span class="grow"></span>
    {#if world.recent.length > 0}
      <Button
        label={showRecent ? t("recent-hide") : t("recent-show")}
        look="quiet"
        keys="Mod+J"
        onpress={() => (showRecent = !showRecent)}
      />
    {/if}
  </footer>
{/if}

<style>
  footer {
    min-height: 33px;
    padding: 4px 8px 4px 16px;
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
    font-size: 12px;
  }
  ul {
    padding: 0 8px;
  }
  .none {
    padding: 4px 8px;
  }
</style>
