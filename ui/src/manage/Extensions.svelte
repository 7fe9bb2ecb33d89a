<script lang="ts">
  import { tick } from "svelte";
  import type { ExtensionKind, ExtensionRef, ExtensionScope } from "../ipc/wire";
  import Button from "../shared/Button.svelte";
  import Empty from "../shared/Empty.svelte";
  import Finding from "../shared/Finding.svelte";
  import PageHeading from "../shared/PageHeading.svelte";
  import Pending from "../shared/Pending.svelte";
  import { query } from "../shared/requests.svelte";
  import { t } from "../shared/text";
  import { Draft, draftsOf } from "./draft.svelte";
  import Editor from "./Editor.svelte";
  import ExtensionRow from "./ExtensionRow.svelte";
  import Group from "./Group.svelte";
  import type { Listing } from "./listing.svelte";
  import { kindWords, scopeWord, uptakeWords } from "./words";

  let { kind, listing }: { kind: ExtensionKind; listing: Listing } = $props();

  const SCOPES: ExtensionScope[] = ["project", "global", "opencode"];
  const drafts = $derived(draftsOf(listing.host));
  const draft = $derived(drafts.get(kind));
  const words = $derived(kindWords(kind));
  const listed = $derived(listing.entries.value);
  const entries = $derived(listed?.extensions.filter((entry) => entry.kind === kind) ?? []);
  const delay = $derived(listed && uptakeWords(listed.uptake));
  const problems = $derived([...(listed?.problems ?? []), listing.entries.problem].filter((it) => it !== null));
  let adder = $state<HTMLElement>();

  /** The entry as it is now, whatever the list has seen of it. */
  async function open(seen: ExtensionRef) {
    const target = { ...seen, revision: null };
    const { body, revision } = await query(listing.host, { type: "open_extension", target }, "open_extension");
    drafts.set(kind, new Draft(kind, target.directory, { target: { ...target, revision }, body }));
  }

  async function keepFocus() {
    await tick();
    adder?.querySelector("button")?.focus();
  }

  function close() {
    drafts.delete(kind);
    void keepFocus();
  }
</script>

{#if draft}
  {#key draft}<Editor {draft} {listing} {open} {close} />{/key}
{:else}
  <PageHeading title={words.title} about={words.about}>
    <Button label={t("manage-refresh")} look="quiet" keys="Mod+R" onpress={() => listing.refresh()} />
    <span bind:this={adder}>
      <Button label={words.add} onpress={() => drafts.set(kind, new Draft(kind, listing.directory))} />
    </span>
  </PageHeading>
  {#if listed}
    {#each SCOPES as scope (scope)}
      {const group = $derived(entries.filter((entry) => entry.scope === scope))}
      {#if group.length > 0}
        <Group title={scopeWord(scope)}>
          {#each group as entry, index ([entry.name, entry.file, index].join())}
            <ExtensionRow {entry} {listing} {open} {keepFocus} />
          {/each}
        </Group>
      {/if}
    {/each}
    {#if entries.length === 0}<Empty icon="plus" title={t("manage-empty")} hint={t("manage-empty-hint")} />{/if}
    <div class="remarks" role="status">
      {#each problems as { message, hint }, index (index)}<Finding verdict="warning" {message} {hint} />{/each}
      {#if delay}<Finding icon="info" message={delay} />{/if}
    </div>
  {:else}
    <Pending problem={listing.entries.problem} />
  {/if}
{/if}

<style>
  .remarks {
    display: grid;
    gap: 8px;
    margin-top: 16px;
  }
</style>
