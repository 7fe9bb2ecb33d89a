<!-- One region of a conflict, or a file that can only be settled whole, with the choice between its two sides. -->
<script lang="ts">
  import type { Region, Side } from "../ipc/wire";
  import { t } from "../shared/text";
  import Version from "./Version.svelte";

  interface Props {
    region: Region | undefined;
    isUndo: boolean;
    side: Side | undefined;
    choose: (side: Side) => void;
  }

  let { region, isUndo, side, choose }: Props = $props();
</script>

{#snippet option(value: Side, keys: string, label: string, text?: string)}
  <div class={["card", { chosen: side === value }]}>
    <label class="row" data-keys={keys}>
      <input
        type="radio"
        name="side"
        checked={side === value}
        aria-keyshortcuts={keys}
        onchange={() => choose(value)}
      />
      <span class="grow">{label}</span>
    </label>
    {#if region && text !== undefined}
      <Version {text} base={region.written} firstLine={value === "keep" ? region.line : undefined} />
    {/if}
  </div>
{/snippet}

<div class="cards" role="radiogroup" aria-label={t("conflict-choice")}>
  {#if region}
    {@render option("keep", "1", t("conflict-keep"), region.now)}
    {@render option("restore", "2", isUndo ? t("conflict-reapply") : t("conflict-restore"), region.restored)}
  {:else}
    <p class="muted">{t("conflict-whole")}</p>
    {@render option("keep", "1", t("conflict-keep-file"))}
    {@render option("restore", "2", isUndo ? t("conflict-reapply-file") : t("conflict-restore-file"))}
  {/if}
</div>
{#if region}
  <div class="card written">
    <h4 class="muted">{isUndo ? t("conflict-left") : t("conflict-written")}</h4>
    <Version text={region.written} base={region.written} />
  </div>
{/if}

<style>
  .cards {
    display: grid;
    gap: 8px;
  }
  .card {
    overflow: hidden;
    border: 1px solid var(--edge);
    border-radius: 8px;
  }
  .chosen {
    border-color: var(--accent-text);
    box-shadow: 0 0 0 1px var(--accent-text);
  }
  label,
  h4 {
    margin: 0;
    padding: 6px 12px;
    font-weight: 500;
  }
  label {
    background: var(--panel);
  }
  label:hover {
    background: var(--hover);
  }
  .chosen label {
    background: var(--picked);
  }
  .written {
    margin-top: 16px;
    border-color: var(--line);
    border-style: dashed;
  }
  h4 {
    padding-bottom: 0;
    font-size: var(--font-sm);
  }
</style>
