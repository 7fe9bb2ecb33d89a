<!-- The chosen session, turn or change, and the ways to roll it back. -->
<script lang="ts">
  import type { Host } from "../ipc/host";
  import type { Change, RollbackScope, State } from "../ipc/wire";
  import Button from "../shared/Button.svelte";
  import { moment } from "../shared/clock";
  import Empty from "../shared/Empty.svelte";
  import { pathIn, projectName } from "../shared/names";
  import Notice from "../shared/Notice.svelte";
  import { t } from "../shared/text";
  import { visible } from "../shared/visible";
  import Diffs from "./Diffs.svelte";
  import FileSummary from "./FileSummary.svelte";
  import Marks from "./Marks.svelte";
  import type { Rollbacks } from "./rollbacks.svelte";
  import { canRollBack, filesOf, jointState, reached, scopeOf, type Entry } from "./timeline";
  import Unrecorded from "./Unrecorded.svelte";
  import { entryName, listed } from "./words";

  interface Props {
    host: Host;
    world: State;
    entry: Entry;
    /** It may have changes older than those that are listed. */
    cutShort: boolean;
    revision: number;
    rollbacks: Rollbacks;
  }

  let { host, world, entry, cutShort, revision, rollbacks }: Props = $props();

  /** A larger turn lists its files, and shows its diffs one change at a time. */
  const MOST_DIFFED = { changes: 40, files: 200 };

  const { kind, origin, changes, gaps } = $derived(entry);
  const directory = $derived(origin.directory);
  const files = $derived(filesOf(changes));
  const own = $derived(reached(entry));
  const only = $derived(kind === "change" ? changes[0] : undefined);
  const overwrites = $derived(changes.filter((change) => change.cause === "overwrote_save" && canRollBack(change)));
  const shellWork = $derived(changes.some((change) => change.cause === "shell" && canRollBack(change)));
  const diffed = $derived(
    kind === "change" ||
      (kind === "turn" && changes.length <= MOST_DIFFED.changes && files.length <= MOST_DIFFED.files),
  );
  const facts = $derived([
    projectName(world, directory),
    kind === "session" ? t("turn-count", { count: entry.children.length }) : moment(only?.at ?? origin.turn),
    ...(only ? [] : [t("edit-count", { count: changes.length })]),
    t("changed-file-count", { count: new Set(files.map(({ path }) => path)).size }),
  ]);
  const label = $derived.by(() => {
    if (only?.cause === "overwrote_save") return t("restore-mine");
    if (only?.cause === "shell") return t("roll-back-files");
    return { session: t("roll-back-session"), turn: t("roll-back-turn"), change: t("roll-back-edit") }[kind];
  });

  function rollBack(scope: RollbackScope, changes: Change[]) {
    const restoresSave = scope.type === "changes" && changes[0]?.cause === "overwrote_save";
    rollbacks.start({ request: { type: "rollback", scope }, directory, changes, restoresSave });
  }
</script>

<header>
  <div class="grow">
    <h2
      class={{ muted: kind === "turn" && !origin.prompt }}
      title={kind === "turn" ? visible(origin.prompt) : undefined}
    >
      {entryName(entry)}
    </h2>
    <p class="row muted">
      <span class="clip" title={directory}>{facts.join(" · ")}</span>
      <Marks cause={only?.cause} state={jointState(own)} />
    </p>
  </div>
  <Button
    {label}
    keys="Mod+Shift+R"
    outsideFields
    disabled={!own.some(canRollBack) && !cutShort}
    onpress={() => rollBack(scopeOf(entry), own)}
  />
</header>

<div class="notices">
  {#each overwrites as change (change.id)}
    {const names = $derived(listed(change.files.map(({ path }) => pathIn(directory, path))))}
    <Notice tone="warning" message={t("overwrote-save", { files: names })}>
      {#snippet action()}
        {#if !only}
          <Button label={t("restore-mine")} onpress={() => rollBack({ type: "changes", ids: [change.id] }, [change])} />
        {/if}
      {/snippet}
    </Notice>
  {/each}
  {#if shellWork}
    <Notice message={only ? t("change-shell-hint") : t("shell-work-left")} />
  {/if}
  <Unrecorded {gaps} paths={files.filter(({ recorded }) => !recorded).map(({ path }) => path)} {directory} />
  {#if cutShort}<Notice message={t("changes-cut-short")} />{/if}
</div>

<div class="column" data-body>
  {#if changes.length === 0}
    <Empty icon="unseen" title={t("nothing-recorded")} />
  {:else if diffed}
    <Diffs {host} {changes} {directory} {revision} {rollBack} />
  {:else}
    <FileSummary {changes} {directory} />
  {/if}
</div>

<style>
  header {
    display: flex;
    flex: none;
    align-items: flex-start;
    gap: 16px;
    padding: 10px 16px;
    border-bottom: 1px solid var(--line);
  }
  h2 {
    display: -webkit-box;
    overflow: hidden;
    overflow-wrap: anywhere;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 3;
    line-clamp: 3;
  }
  p {
    font-size: var(--font-sm);
  }
  .notices {
    flex: none;
    max-height: 35%;
    overflow: auto;
    font-size: var(--font-sm);
  }
  @container (max-width: 56rem) {
    header :global(button::after) {
      display: none;
    }
  }
</style>
