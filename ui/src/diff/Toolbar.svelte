<script lang="ts">
  import type { Snippet } from "svelte";
  import Button from "../shared/Button.svelte";
  import FindBar from "../shared/FindBar.svelte";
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

  let calls = $state(0);
  const sum = (count: (sheet: Sheet) => number) => sheets.reduce((sum, sheet) => sum + count(sheet), 0);
  const warnings = $derived(sum((sheet) => sheet.warnings));
  const found = $derived(search.matches.length);
  const place = $derived({ at: Math.min(search.at + 1, found), count: found });

  function openSearch() {
    search.open = true;
    calls++;
  }

  function closeSearch() {
    leaveSearch();
    search.open = false;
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
  <FindBar
    label={t("diff-find-label")}
    bind:text={() => search.query, (query) => search.find(query)}
    place={found === MOST_MATCHES ? t("diff-match-many", place) : search.pattern ? t("diff-match", place) : ""}
    found={found > 0}
    onward={t("next")}
    back={t("previous")}
    step={(by) => search.step(by)}
    close={closeSearch}
    {calls}
  />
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
  @container (max-width: 74rem) {
    .bar :global(button[data-keys]) {
      padding-inline: 6px;
    }
    .bar :global(button::after) {
      display: none;
    }
  }
</style>
