<script lang="ts">
  import type { Host } from "../ipc/host";
  import type { Change, State, View } from "../ipc/wire";
  import Ago from "../shared/Ago.svelte";
  import BridgeNotice from "../shared/BridgeNotice.svelte";
  import Button from "../shared/Button.svelte";
  import ChoiceList from "../shared/ChoiceList.svelte";
  import Empty from "../shared/Empty.svelte";
  import { baseName, findSession, projectName, sessionTitle } from "../shared/names";
  import Pending from "../shared/Pending.svelte";
  import ProblemNotice from "../shared/ProblemNotice.svelte";
  import { Action, query, Remote } from "../shared/requests.svelte";
  import { t } from "../shared/text";
  import { visibleLine } from "../shared/visible";
  import ChangePane from "./ChangePane.svelte";
  import Outcome, { type Written } from "./Outcome.svelte";

  interface Props {
    host: Host;
    world: State;
    session: string | null;
    /** Goes up whenever files change. */
    revision: number;
    go: (view: View) => void;
  }

  let { host, world, session, revision, go }: Props = $props();

  const PAGE = 200;
  const list = new Remote<Change[]>();
  const writing = new Action();
  let limit = $state(PAGE);
  let chosen = $state<string | null>(null);
  let written = $state.raw<Written | null>(null);

  const change = $derived(list.value?.find(({ id }) => id === chosen));
  const unrecorded = $derived(
    world.bridge === "absent" || world.projects.some(({ source }) => source === "log" || source === "service"),
  );

  function reload() {
    const reply = query(host, { type: "changes", directory: null, session, limit }, "changes");
    return list.load(reply.then(({ changes }) => changes));
  }

  function choose(id: string) {
    chosen = id;
    writing.problem = null;
  }

  function write(change: Change, undone: boolean) {
    void writing.run(async () => {
      const { paths } = await query(
        host,
        undone ? { type: "redo" } : { type: "rollback", scope: { type: "changes", ids: [change.id] } },
        "files",
      );
      written = { change, paths, undone };
      await reload();
    });
  }

  $effect(() => {
    void revision;
    void reload();
  });

  // The choice is kept by id, so a new change never slides under "Roll back".
  $effect.pre(() => {
    if (!change) chosen = list.value?.[0]?.id ?? null;
  });
</script>

{#if unrecorded}
  <BridgeNotice message={t("changes-need-bridge")} bridge={world.bridge} setUp={() => go({ type: "settings" })} />
{/if}
{#if session !== null}
  <div class="top-bar">
    <p class="grow clip">
      {t("changes-of", { title: sessionTitle(findSession(world, session)?.title ?? list.value?.[0]?.title) })}
    </p>
    <Button label={t("changes-all")} look="quiet" keys="Mod+2" onpress={() => go({ type: "changes", session: null })} />
  </div>
{/if}

{#if !list.value}
  <Pending problem={list.problem} />
{:else if list.value.length === 0}
  <Empty icon="file" title={t("changes-empty")} hint={t("changes-empty-hint")} />
{:else}
  <ProblemNotice problem={list.problem} />
  <div class="split">
    <aside class="sidebar">
      <ChoiceList label={t("tab-changes")} items={list.value} {chosen} {choose}>
        {#snippet entry({ files, at, directory, title, state })}
          <span class="row">
            <span class={["grow clip files", { undone: state === "rolled_back" }]}>
              {visibleLine(files.map(({ path }) => baseName(path)).join(", "))}
            </span>
            <Ago {at} />
          </span>
          <span class="row">
            <span class="grow clip muted place">{projectName(world, directory)} · {sessionTitle(title)}</span>
            {#if state === "rolled_back"}<span class="tag">{t("change-rolled-back")}</span>{/if}
          </span>
        {/snippet}
      </ChoiceList>
      {#if list.value.length >= limit}
        <Button label={t("changes-older")} look="quiet" onpress={() => (limit += PAGE)} />
      {/if}
    </aside>
    {#if change}
      {#key change.id}
        <ChangePane
          {change}
          project={projectName(world, change.directory)}
          busy={writing.busy}
          load={async (id) => (await query(host, { type: "detail", id }, "detail")).detail}
          rollBack={() => write(change, false)}
        >
          <ProblemNotice problem={writing.problem} />
          {#if written?.change.id === change.id && written.undone === (change.state === "applied")}
            <Outcome {written} busy={writing.busy} undo={() => write(change, true)} />
          {/if}
        </ChangePane>
      {/key}
    {/if}
  </div>
{/if}

<style>
  .top-bar {
    min-height: 0;
    padding: 4px 8px 4px 16px;
  }
  .files {
    font-weight: 500;
  }
  .undone {
    color: var(--muted);
    text-decoration: line-through;
  }
  .place {
    font-size: 12px;
  }
</style>
