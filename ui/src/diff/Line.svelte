<!-- One row of code, in one column or two, and the comments on it. -->
<script lang="ts">
  import { t } from "../shared/text";
  import Code from "./Code.svelte";
  import type { Slots } from "./props";
  import { hasTwoSides, isAt, spotsOf, type Row } from "./rows";
  import type { Search } from "./search.svelte";
  import type { SideName } from "./sheet.svelte";

  let { row, split, search, slots }: { row: Row; split: boolean; search: Search; slots: Slots } = $props();

  const { sheet, run } = $derived(row);
  const twoSides = $derived(hasTwoSides(sheet));
  const commented = $derived(sheet.isPatch ? undefined : slots.comments?.on(sheet.file));
  const digits = $derived(Math.max(3, String(Math.max(sheet.before.length, sheet.after.length)).length));
  const dimmed = $derived.by(() => {
    const hunk = run && sheet.own(row.hunk);
    return hunk && (hunk.rolled_back || slots.dimmed?.(hunk, sheet.file));
  });

  const SIGNS: Record<string, string> = { removed: "−", added: "+" };
  const PATCH_KINDS: Record<string, string> = { "-": "removed", "+": "added", "@": "heading" };
</script>

{#snippet cell(side: SideName, numbered: SideName[])}
  {const own = $derived(run ? side : "after")}
  {const line = $derived(row[own])}
  {#if line === undefined}
    <div class="cell absent"></div>
  {:else if sheet.isPatch}
    <div class="cell patch {PATCH_KINDS[sheet.after.text(line).charAt(0)]}">
      <Code {sheet} side={own} {line} {search} />
    </div>
  {:else}
    {const kind = $derived(run && (side === "before" ? "removed" : "added"))}
    {const spot = $derived({ line: line + 1, removed: own === "before" })}
    <div class={["cell", kind]} data-side={numbered.length === 1 && twoSides ? side : undefined}>
      <button
        type="button"
        tabindex="-1"
        disabled={!commented}
        aria-label={commented && t("diff-comment-on", { line: String(spot.line), side: own })}
        onclick={() => slots.comments?.add(sheet.file, spot)}
      >
        {#each numbered as name (name)}<span class="number">{(row[name] ?? -1) + 1 || ""}</span>{/each}
        <span class="sign">{kind && SIGNS[kind]}</span>
      </button>
      <Code {sheet} side={own} {line} {run} {search} />
    </div>
  {/if}
{/snippet}

<div class={["cells", { dimmed }]} style:--digits={digits}>
  {#if split && twoSides}
    {@render cell("before", ["before"])}
    {@render cell("after", ["after"])}
  {:else}
    {const side = $derived(row.after === undefined ? "before" : "after")}
    {@render cell(side, twoSides ? ["before", "after"] : [side])}
  {/if}
</div>
{#if commented?.length}
  {#each spotsOf(row).filter((spot) => commented.some((other) => isAt(spot, other))) as spot (spot.removed)}
    {@render slots.comments?.view(sheet.file, spot)}
  {/each}
{/if}

<style>
  .cells {
    display: flex;
    font: var(--font-sm) / var(--leading) var(--mono);
  }
  .cell {
    display: flex;
    flex: 1;
    align-items: flex-start;
    min-width: 0;
  }
  .cell + :global(.cell) {
    box-shadow: inset 1px 0 var(--line);
  }
  :global([data-selecting="before"]) [data-side="after"],
  :global([data-selecting="after"]) [data-side="before"] {
    -webkit-user-select: none;
    user-select: none;
  }
  .absent {
    background: var(--panel);
  }
  .patch {
    padding-left: 16px;
  }
  .heading {
    background: var(--picked);
    color: var(--muted);
  }
  .added {
    --word: var(--added-word);
    --sign: var(--good);
    background: var(--added);
  }
  .removed {
    --word: var(--removed-word);
    --sign: var(--bad);
    background: var(--removed);
  }
  .dimmed .cell {
    --word: var(--chosen);
    --sign: var(--muted);
    background: var(--panel);
  }
  .dimmed :global(span) {
    color: var(--muted);
  }
  button {
    position: relative;
    display: flex;
    flex: none;
    color: var(--muted);
  }
  .number {
    width: calc((var(--digits) + 1.5) * 1ch);
    text-align: right;
  }
  .sign {
    width: 3ch;
    color: var(--sign);
    text-align: center;
  }
  .cell:hover button:enabled::after {
    content: "+";
    position: absolute;
    inset: 2px 0.3ch 2px auto;
    display: grid;
    place-content: center;
    width: 2.4ch;
    border-radius: 4px;
    background: var(--accent);
    color: var(--on-accent);
  }
</style>
