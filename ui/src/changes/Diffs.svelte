<!-- The diffs of one or more changes in the order in which they were made, with a rollback for each file and hunk. -->
<script lang="ts">
  import { untrack } from "svelte";
  import type { Host } from "../ipc/host";
  import type { Change, FileDiff, Hunk, RollbackScope } from "../ipc/wire";
  import Button from "../shared/Button.svelte";
  import { labelOf } from "../shared/machines";
  import { pathIn } from "../shared/names";
  import Pending from "../shared/Pending.svelte";
  import ProblemNotice from "../shared/ProblemNotice.svelte";
  import { Action, query, Remote } from "../shared/requests.svelte";
  import { t } from "../shared/text";
  import { Details, type Shown } from "./details";
  import Marks from "./Marks.svelte";

  interface Props {
    host: Host;
    /** Newest first. */
    changes: Change[];
    directory: string;
    revision: number;
    rollBack: (scope: RollbackScope, changes: Change[]) => void;
  }

  let { host, changes, directory, revision, rollBack }: Props = $props();

  /** An entry that a held arrow key only passes over is never read. */
  const PASSING_MS = 40;
  const details = $derived(new Details(host));
  const shown = new Remote<Shown[]>();
  const opening = new Action();

  const inOrder = $derived(changes.toReversed());
  const only = $derived(changes.length === 1 ? changes[0] : undefined);
  const versions = $derived(changes.map((change) => Details.version(change, revision)).join());

  $effect(() => {
    void versions;
    const timer = setTimeout(() => untrack(() => shown.load(details.of(inOrder, revision))), PASSING_MS);
    return () => clearTimeout(timer);
  });

  function sourceOf(diff: FileDiff) {
    const { change: id, offset, path } = diff as Shown;
    const index = inOrder.findIndex((change) => change.id === id);
    const change = inOrder[index];
    const file = change?.files.find((file) => file.path === path);
    return change && file && { change, file, offset, number: index + 1 };
  }

  function rollBackFile(diff: FileDiff) {
    const change = sourceOf(diff)?.change;
    if (!change) return;
    // The two ends of a move go back together.
    const target = shown.value?.find((other) => other.change === change.id && other.moved_from === diff.path);
    const paths = [diff.path, diff.moved_from, target?.path].filter((path) => typeof path === "string");
    rollBack({ type: "files", change: change.id, paths }, [change]);
  }

  function rollBackHunk(hunk: Hunk, diff: FileDiff) {
    const source = sourceOf(diff);
    if (!source?.file.recorded || hunk.rolled_back) return;
    if (diff.kind !== "modified") return rollBackFile(diff);
    rollBack({ type: "hunks", change: source.change.id, hunks: [hunk.number - source.offset] }, [source.change]);
  }

  async function loadPatch(): Promise<string> {
    const patches = await Promise.all(inOrder.map(({ id }) => query(host, { type: "patch", id }, "text")));
    return patches.map(({ text }) => text).join("\n");
  }
</script>

{#snippet fileActions(diff: FileDiff)}
  {const source = $derived(sourceOf(diff))}
  {#if source}
    {#if !only}<span class="muted figure">{t("edit-number", { number: source.number })}</span>{/if}
    {#if !source.file.recorded}
      <span class="tag">{t("not-recorded")}</span>
    {:else if source.file.state !== "rolled_back"}
      {#if !only && source.change.cause === "shell"}<Marks cause="shell" />{/if}
      <Button
        label={t("roll-back-file")}
        name={t("roll-back-file-named", { path: pathIn(directory, diff.path) })}
        look="quiet"
        onpress={() => rollBackFile(diff)}
      />
    {/if}
  {/if}
{/snippet}

{#snippet hunkActions(hunk: Hunk, diff: FileDiff)}
  {#if !hunk.rolled_back}
    <Button
      label={t("roll-back-hunk")}
      name={t("roll-back-hunk-named", { number: hunk.number, path: pathIn(directory, diff.path) })}
      look="quiet"
      onpress={() => rollBackHunk(hunk, diff)}
    />
  {/if}
{/snippet}

{#snippet tools()}
  {#if only && labelOf(only.id) === null}
    {const id = $derived(only.id)}
    <Button
      label={t("change-open-tool")}
      look="quiet"
      keys="Mod+O"
      onpress={() => opening.run(() => host.request({ type: "open_tool", id }))}
    />
  {/if}
{/snippet}

<ProblemNotice problem={opening.problem} />
<!-- Loaded here, so that the other tabs open without it. -->
{#await import("../diff/Files.svelte") then { default: Files }}
  {#if shown.value}
    <ProblemNotice problem={shown.problem} />
    <Files
      files={shown.value}
      {directory}
      {fileActions}
      {hunkActions}
      {tools}
      {loadPatch}
      hunkKey={{ keys: "Shift+Backspace", label: t("roll-back-hunk"), run: rollBackHunk }}
      focus={false}
    />
  {:else}
    <Pending problem={shown.problem} />
  {/if}
{/await}
