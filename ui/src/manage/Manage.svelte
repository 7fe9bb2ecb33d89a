<!-- opencode's own set-up. It opens on `directory`, or with none on what all projects share. -->
<script lang="ts">
  import { untrack } from "svelte";
  import type { Host, Status } from "../ipc/host";
  import type { ExtensionKind } from "../ipc/wire";
  import { arrows } from "../shared/arrows";
  import Button from "../shared/Button.svelte";
  import ListButton from "../shared/ListButton.svelte";
  import { isRunning, projectName } from "../shared/names";
  import Notice from "../shared/Notice.svelte";
  import Pending from "../shared/Pending.svelte";
  import ProblemNotice from "../shared/ProblemNotice.svelte";
  import { t } from "../shared/text";
  import About from "./About.svelte";
  import { draftsOf } from "./draft.svelte";
  import Edits from "./Edits.svelte";
  import Extensions from "./Extensions.svelte";
  import { Listing } from "./listing.svelte";
  import Select from "./Select.svelte";
  import { editWords, KINDS, kindWords } from "./words";

  type Page = ExtensionKind | "edits" | "opencode";

  let { host, status, directory }: { host: Host; status: Status; directory: string | null } = $props();

  let page = $state<Page>(KINDS.find((kind) => draftsOf(host).has(kind)) ?? "mcp");
  // svelte-ignore state_referenced_locally (from here on it is the user's choice)
  let project = $state(directory);
  const listing = $derived(new Listing(host, project));
  const pages = $derived<[Page, string][]>([
    ...KINDS.map((kind): [Page, string] => [kind, kindWords(kind).title]),
    ["edits", t("manage-edits")],
    ["opencode", "opencode"],
  ]);
  const projects = $derived.by(() => {
    const known = [project, directory, ...(status.state?.projects.map((it) => it.directory) ?? [])];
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

<div class="split">
  <div class="sidebar">
    <Select label={t("manage-project")} options={projects} value={project ?? ""} set={(it) => (project = it || null)} />
    <nav class="scroll" aria-label={t("manage-title")} {@attach arrows}>
      {#each pages as [id, title] (id)}
        <ListButton aria-current={id === page} onclick={() => (page = id)}>{title}</ListButton>
      {/each}
    </nav>
  </div>
  <div class="column">
    {#key page}
      <section class="scroll" aria-label={pages.find(([id]) => id === page)?.[1]}>
        {#if !status.state}
          <Pending problem={status.problem} />
        {:else if page === "opencode"}
          <About {listing} {activity} />
        {:else if page === "edits"}
          <Edits {listing} />
        {:else}
          <Extensions kind={page} {listing} />
        {/if}
      </section>
    {/key}
    <!-- Below the list, so that no row moves under the pointer. -->
    <footer>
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
    </footer>
  </div>
</div>

<style>
  .sidebar {
    gap: 8px;
    width: min(176 * var(--px), 30vw);
    padding: 8px;
  }
  nav {
    display: grid;
    align-content: start;
    gap: 2px;
    line-height: calc(24 * var(--px));
  }
  section {
    display: flex;
    flex-direction: column;
    min-width: 0;
    padding: 8px max(24px, 50% - 440 * var(--px)) 24px;
    overflow-wrap: anywhere;
  }
  footer :global(.notice) {
    border-top: 1px solid var(--line);
    border-bottom: 0;
  }
</style>
