<script lang="ts">
  import { tick, type Snippet } from "svelte";
  import Button from "../shared/Button.svelte";
  import { isComposing } from "../shared/chords";
  import Icon from "../shared/Icon.svelte";
  import { t } from "../shared/text";
  import Counts from "./Counts.svelte";
  import { MOST_MATCHES, type Search } from "./search.svelte";
  import type { Sheet } from "./sheet.svelte";

  interface Props {
    sheets: Sheet[];
    search: Search;
    split: boolean;
    raw: boolean;
    tools?: Snippet;
    setSplit: (on: boolean) => void;
    setRaw?: (on: boolean) => void;
    toWarning: () => void;
    leaveSearch: () => void;
  }

  let { sheets, search, split, raw, tools, setSplit, setRaw, toWarning, leaveSearch }: Props = $props();

  let box = $state<HTMLInputElement>();
  const sum = (count: (sheet: Sheet) => number) => sheets.reduce((sum, sheet) => sum + count(sheet), 0);
  const warnings = $derived(sum((sheet) => sheet.warnings));
  const found = $derived(search.matches.length);

  async function openSearch() {
    search.open = true;
    await tick();
    box?.focus();
    box?.select();
  }

  function closeSearch() {
    leaveSearch();
    search.open = false;
  }

  function onkeydown(event: KeyboardEvent) {
    if (isComposing(event) || (event.key !== "Enter" && event.key !== "Escape")) return;
    event.stopPropagation();
    if (event.key === "Enter") search.step(event.shiftKey ? -1 : 1);
    else closeSearch();
  }
</script>

<div class="row bar">
  <span class="row summary">
    <span class="muted figure">{t("file-count", { count: sheets.length })}</span>
    <Counts additions={sum(({ shown }) => shown.additions)} deletions={sum(({ shown }) => shown.deletions)} />
    {#if warnings > 0}
      <button type="button" class="row figure warnings" onclick={toWarning}>
        <Icon name="warning" size={14} />{t("diff-warnings", { count: warnings })}
      </button>
    {/if}
  </span>
  <Button label={t("diff-find")} look="quiet" keys="Mod+F" onpress={openSearch} />
  <Button
    label={t("diff-split")}
    look="quiet"
    keys="Mod+L"
    pressed={split && !raw}
    onpress={() => setSplit(raw || !split)}
  />
  {#if setRaw}<Button label={t("diff-raw")} look="quiet" keys="Mod+U" pressed={raw} onpress={() => setRaw(!raw)} />{/if}
  {@render tools?.()}
</div>
{#if search.open}
  <div class="row bar" role="search">
    <label class="row field grow">
      <input
        class="grow"
        bind:this={box}
        bind:value={() => search.query, (query) => search.find(query)}
        aria-label={t("diff-find-label")}
        placeholder={t("diff-find-label")}
        spellcheck="false"
        {onkeydown}
      />
      <span class="muted figure" role="status">
        {#if found === MOST_MATCHES}
          {t("diff-match-many", { at: search.at + 1, count: found })}
        {:else if search.pattern}
          {t("diff-match", { at: Math.min(search.at + 1, found), count: found })}
        {/if}
      </span>
    </label>
    <Button
      label={t("previous")}
      look="quiet"
      shownKeys="Shift+Enter"
      disabled={!found}
      onpress={() => search.step(-1)}
    />
    <Button label={t("next")} look="quiet" shownKeys="Enter" disabled={!found} onpress={() => search.step(1)} />
    <Button label={t("diff-find-close")} look="quiet" icon="close" onpress={closeSearch} />
  </div>
{/if}

<style>
  .bar {
    flex: none;
    flex-wrap: wrap;
    gap: 0 2px;
    padding: 4px 8px 4px 16px;
    border-bottom: 1px solid var(--line);
  }
  .summary {
    flex: 1 0 auto;
    margin-right: 8px;
  }
  .warnings {
    gap: 4px;
    padding: 0 6px;
    border-radius: 4px;
    background: var(--warn-bg);
    color: var(--warn);
    font-weight: 500;
  }
  .field {
    margin-right: 6px;
  }
  @media (max-width: 960px) {
    .bar :global(button[data-keys]) {
      padding-inline: 6px;
    }
    .bar :global(button::after) {
      display: none;
    }
  }
</style>
