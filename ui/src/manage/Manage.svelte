<!-- opencode's own set-up. It opens on `directory`, or with none on what all projects share. -->
<script lang="ts">
  import { untrack } from "svelte";
  import type { Host, Status } from "../ipc/host";
  import type { ExtensionKind } from "../ipc/wire";
  import Button from "../shared/Button.svelte";
  import { isRunning, projectName } from "../shared/names";
  import Notice from "../shared/Notice.svelte";
  import Pages from "../shared/Pages.svelte";
  import Pending from "../shared/Pending.svelte";
  import ProblemNotice from "../shared/ProblemNotice.svelte";
  import Select from "../shared/Select.svelte";
  import { t } from "../shared/text";
  import About from "./About.svelte";
  import { draftsOf } from "./draft.svelte";
  import Edits from "./Edits.svelte";
  import Extensions from "./Extensions.svelte";
  import { Listing } from "./listing.svelte";
  import { editWords, KINDS, kindWords } from "./words";

  type Page = ExtensionKind | "edits" | "opencode";

  let { host, status, directory }: { host: Host; status: Status; directory: string | null } = $props();

  let page = $state<Page>(KINDS.find((kind) => draftsOf(host).has(kind)) ?? "mcp");
  // svelte-ignore state_referenced_locally (from here on it is the user's choice)
  let project = $state(directory);
  const listing = $derived(new Listing(host, project));
  const pages = $derived<{ id: Page; title: string }[]>([
    ...KINDS.map((kind) => ({ id: kind, title: kindWords(kind).title })),
    { id: "edits", title: t("manage-edits") },
    { id: "opencode", title: "opencode" },
  ]);
  const projects = $derived.by(() => {
    // Another machine's opencode is set up from there.
    const local = status.state?.projects.filter((it) => it.host === null) ?? [];
    const known = [project, directory, ...local.map((it) => it.directory)];
    const named = known.flatMap((it) => (it === null ? [] : [[it, projectName(status.state, it)] as const]));
    return {
      "": t("manage-all-projects"),
      ...Object.fromEntries(named.toSorted(([, a], [, b]) => a.localeCompare(b))),
    };
  });
  const activity = $derived(
    status.state &&
      [status.state.projects.length, status.state.sessions.filter((it) => isRunning(it.state)).length].join(),
  );

  $effect(() => {
    const shown = listing;
    if (activity) untrack(() => void shown.refresh());
    return () => void shown.stop();
  });
</script>

<svelte:window onfocus={() => listing.refresh()} />

<Pages label={t("manage-title")} {pages} chosen={page} choose={(id) => (page = id)}>
  {#snippet aboveList()}
    <Select label={t("manage-project")} options={projects} value={project ?? ""} set={(it) => (project = it || null)} />
  {/snippet}
  {#if !status.state}
    <Pending problem={status.problem} />
  {:else if page === "opencode"}
    <About {listing} {activity} />
  {:else if page === "edits"}
    <Edits {listing} />
  {:else}
    <Extensions kind={page} {listing} />
  {/if}
  {#snippet footer()}
    <ProblemNotice problem={listing.action.problem} />
    {#if listing.latest && !listing.action.problem}
      {const edit = $derived(listing.latest)}
      <Notice tone="done" message={editWords(edit)}>
        {#snippet action()}
          <Button
            label={t("manage-undo")}
            disabled={listing.action.busy}
            onpress={() => listing.change({ type: "undo_config_edit", id: edit.id })}
          />
        {/snippet}
      </Notice>
    {/if}
  {/snippet}
</Pages>
