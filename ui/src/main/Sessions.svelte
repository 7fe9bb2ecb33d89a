<script lang="ts">
  import type { Host } from "../ipc/host";
  import type { Ask, Problem, Request, State, View } from "../ipc/wire";
  import { arrows } from "../shared/arrows";
  import BridgeNotice from "../shared/BridgeNotice.svelte";
  import Button from "../shared/Button.svelte";
  import Empty from "../shared/Empty.svelte";
  import KeyHint from "../shared/KeyHint.svelte";
  import { projectName } from "../shared/names";
  import ProblemNotice from "../shared/ProblemNotice.svelte";
  import { asProblem } from "../shared/requests.svelte";
  import { t } from "../shared/text";
  import { visibleLine } from "../shared/visible";
  import AskRow from "./AskRow.svelte";
  import { groupByProject } from "./groups";
  import SessionRow from "./SessionRow.svelte";
  import Switch from "./Switch.svelte";

  let { host, world, go }: { host: Host; world: State; go: (view: View) => void } = $props();

  let problem = $state.raw<Problem | null>(null);
  const groups = $derived(groupByProject(world));
  const setUp = () => go({ type: "settings" });

  function send(request: Request) {
    problem = null;
    host.request(request).catch((error) => (problem = asProblem(error)));
  }
</script>

{#snippet askRows(asks: Ask[])}
  {#each asks as ask (ask.id)}
    <AskRow {ask} open={() => host.show({ type: "review", ask: ask.id })} />
  {/each}
{/snippet}

<ProblemNotice {problem} />
{#if groups.length === 0}
  <Empty icon="bell" title={t("sessions-empty")} hint={t("start-opencode")}>
    {#if world.bridge === "absent"}<Button label={t("open-setup")} onpress={setUp} />{/if}
  </Empty>
{:else}
  <div class="scroll" tabindex="-1" {@attach arrows} {@attach (list) => list.focus()}>
    {#each groups as { directory, project, source, sessions, looseAsks } (directory)}
      {const name = $derived(projectName(world, directory))}
      <section aria-label={name}>
        <header class="row">
          <h2 class="clip">{name}</h2>
          <span class="grow clip muted">{visibleLine(directory ?? "")}</span>
          {#if project}
            <Switch
              label={t("ask-first")}
              name={t("ask-first-in", { project: name })}
              on={project.ask_first}
              disabled={project.source !== "bridge" && !project.ask_first}
              set={(on) => send({ type: "ask_first", on, directory })}
            />
          {/if}
        </header>
        {#if source !== "bridge"}
          <BridgeNotice
            message={source === "log" ? t("bridge-adds-log") : t("bridge-adds-service")}
            bridge={world.bridge}
            {setUp}
          />
        {/if}
        <ul>
          {#each sessions as { session, asks } (session.id)}
            {const alert = $derived(world.alerts.find((alert) => alert.session === session.id && alert.kind !== "ask"))}
            <SessionRow
              {session}
              stop={() => send({ type: "abort", session: session.id })}
              dismiss={alert && (() => send({ type: "dismiss", alert: alert.id }))}
              showChanges={() => go({ type: "changes", session: session.id })}
            />
            {@render askRows(asks)}
          {/each}
          {@render askRows(looseAsks)}
          {#if sessions.length + looseAsks.length === 0}<li class="muted none">{t("sessions-none")}</li>{/if}
        </ul>
      </section>
    {/each}
  </div>
  <footer class="bottom-bar">
    <KeyHint label={t("previous")} keys="ArrowUp" />
    <KeyHint label={t("next")} keys="ArrowDown" />
    <KeyHint label={t("press")} keys="Enter" />
    <KeyHint label={t("close")} keys="Escape" />
  </footer>
{/if}

<style>
  .scroll {
    outline: none;
  }
  footer {
    min-height: 0;
  }
  section {
    padding-bottom: 8px;
    border-bottom: 1px solid var(--line);
  }
  header {
    padding: 12px 16px 6px;
    color: var(--muted);
    font-size: 12px;
  }
  h2 {
    color: var(--text);
    font-size: 13px;
  }
  section > :global(.notice) {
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
    padding: 6px 8px;
  }
</style>
