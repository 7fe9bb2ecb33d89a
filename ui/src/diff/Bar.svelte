<!-- Stands for folded lines, starts a hunk, or both. -->
<script lang="ts">
  import { t } from "../shared/text";
  import { visibleLine } from "../shared/visible";
  import type { Slots } from "./props";
  import type { Row } from "./rows";

  let { row, slots }: { row: Row; slots: Slots } = $props();

  const STEP = 20;
  const { sheet, hunk, after: from = 0, folded = 0 } = $derived(row);
  const to = $derived(from + folded);
  const around = $derived(sheet.insight?.hunks.find((place) => place.hunk === hunk?.number)?.name);
</script>

{#snippet step(arrow: string, label: string, from: number)}
  <button type="button" class="step" title={label} aria-label={label} onclick={() => sheet.unfold(from, from + STEP)}>
    {arrow}
  </button>
{/snippet}

<div class="row muted">
  {#if folded > STEP}
    {#if from > 0}{@render step("↓", t("diff-unfold-first", { count: STEP }), from)}{/if}
    {#if to < sheet.after.length}{@render step("↑", t("diff-unfold-last", { count: STEP }), to - STEP)}{/if}
  {/if}
  {#if folded > 0}
    <button type="button" class="clip" onclick={() => sheet.unfold(from, to)}>
      {t("diff-unfold", { count: folded })}
    </button>
  {/if}
  <span class="grow clip">
    {#if around}<code class="around">{visibleLine(around)}</code>{/if}
  </span>
  {#if hunk}
    {#if hunk.rolled_back}<span class="tag">{t("diff-rolled-back")}</span>{/if}
    <span class="figure number">{t("diff-hunk", { number: hunk.number })}</span>
    {@render slots.hunkActions?.(hunk, sheet.file)}
  {/if}
</div>

<style>
  div {
    gap: 2px;
    height: var(--control);
    padding: 0 var(--scrollbar) 0 8px;
    background: var(--picked);
    font-size: var(--font-sm);
  }
  button {
    padding: 0 8px;
    border-radius: 4px;
  }
  button:hover {
    background: var(--chosen);
    color: var(--accent-text);
  }
  .step {
    flex: none;
    padding: 0 6px;
  }
  .around {
    padding-inline: 8px;
    color: var(--text);
  }
  .number {
    margin-inline: 6px 10px;
  }
</style>
