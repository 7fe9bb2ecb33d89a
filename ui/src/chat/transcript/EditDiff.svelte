<!-- An edit in the lines of the review window's diff: the journal's exact record, or else opencode's own patch. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { Details } from "../../changes/details";
  import "../../diff/code.css";
  import FileLine from "../../diff/FileLine.svelte";
  import Line from "../../diff/Line.svelte";
  import { notesOn } from "../../diff/notes";
  import { patchRows, rowsOf } from "../../diff/rows";
  import { Search } from "../../diff/search.svelte";
  import { patchSheet, sheetsOf } from "../../diff/sheet.svelte";
  import type { FileDiff } from "../../ipc/wire";
  import Button from "../../shared/Button.svelte";
  import Notice from "../../shared/Notice.svelte";
  import ProblemNotice from "../../shared/ProblemNotice.svelte";
  import { query, Remote } from "../../shared/requests.svelte";
  import { t } from "../../shared/text";
  import { useReader } from "../reader";

  let { change, patch }: { change: string | null; patch: string | null } = $props();

  const [FIRST_ROWS, FEW_ROWS, MORE_ROWS] = [20, 6, 300];
  const reader = useReader();
  const files = new Remote<FileDiff[]>();
  const search = new Search(() => []);
  let most = $state(FIRST_ROWS);

  const id = $derived(change);
  const version = $derived.by(() => {
    const known = id === null ? undefined : reader.change(id);
    return known?.state === "applied" || !known ? "" : Details.version(known, reader.revision);
  });
  const ownPatch = $derived(id === null || files.problem ? patch : null);
  const rows = $derived.by(() => {
    if (ownPatch !== null) return patchRows(patchSheet(ownPatch));
    const sheets = sheetsOf(files.value ?? []);
    const all = rowsOf(sheets, { split: false }).filter(({ type }) => type !== "entry");
    // The call's own line names a single file, and lines that are left out at either end need no mark.
    const isInner = (index: number) => all[index - 1]?.type === "line" && all[index + 1]?.type === "line";
    return all.filter(({ type }, index) => (type === "file" ? sheets.length > 1 : type !== "bar" || isInner(index)));
  });
  /** A few more rows take no more room than the button that would show them. */
  const drawn = $derived(rows.length > most + FEW_ROWS ? rows.slice(0, most) : rows);

  $effect(() => {
    void version;
    if (id === null) return;
    const loading = query(reader.host, { type: "detail", id }, "detail");
    untrack(() => files.load(loading.then(({ detail }) => (detail.type === "edit" ? detail.files : []))));
  });

  $effect(() => {
    const rows = drawn;
    let wanted = true;
    if (rows.length > 0) void import("../../diff/syntax").then(({ colourRows }) => colourRows(rows, () => wanted));
    return () => (wanted = false);
  });
</script>

{#if ownPatch === null}<ProblemNotice problem={files.problem} />{/if}
{#each drawn as row (row.place)}
  {#if row.type === "line"}
    <Line {row} split={false} {search} slots={{}} />
  {:else if row.type === "file"}
    <div class="row file">
      <FileLine file={row.sheet.shown} directory={reader.directory} leaves={row.sheet.movedTo !== null} />
    </div>
  {:else if row.type === "notes"}
    {#each notesOn(row.sheet, reader.directory) as note, index (index)}<Notice {...note} />{/each}
  {:else}
    <hr />
  {/if}
{/each}
{#if rows.length > drawn.length}
  <p>
    <Button
      label={t("chat-show-lines", { count: rows.length - most })}
      look="quiet"
      onpress={() => (most += MORE_ROWS)}
    />
  </p>
{/if}

<style>
  .file {
    padding: 4px 8px;
    background: var(--panel);
    box-shadow:
      0 -1px var(--line),
      inset 0 -1px var(--line);
  }
  hr {
    height: 8px;
    margin: 0;
    border: solid var(--line);
    border-width: 1px 0;
    background: var(--panel);
  }
  p {
    border-top: 1px solid var(--line);
    background: var(--panel);
  }
</style>
