<!-- Says, before the click, all that an answer would do besides settling its own ask. -->
<script lang="ts">
  import type { Ask } from "../ipc/wire";
  import { activityWords } from "../shared/activity";
  import { pathIn } from "../shared/names";
  import { t } from "../shared/text";
  import { visibleLine } from "../shared/visible";
  import type { Draft } from "./drafts.svelte";
  import type { Upcoming } from "./upcoming.svelte";

  interface Props {
    ask: Ask;
    asks: Ask[];
    draft: Draft;
    upcoming: Upcoming;
    barred?: string;
    showGrants: () => void;
  }

  let { ask, asks, draft, upcoming, barred, showGrants }: Props = $props();

  const { rejects, always_allows, always_is_saved, to_come, divisible } = $derived(ask.reach);
  const comments = $derived(draft.feedback.comments);
  const summaries = (ids: string[]) => asks.filter(({ id }) => ids.includes(id)).map(({ summary }) => summary);
</script>

{#snippet chips(texts: string[])}
  {#each texts as text, index (index)}<code>{visibleLine(text)}</code>{/each}
{/snippet}

<div class="effects muted">
  {#if rejects.length > 0}
    <p class="loud">{t("review-rejects-others", { count: rejects.length })} {@render chips(summaries(rejects))}</p>
  {/if}
  {#if ask.always.length > 0}
    {#if always_allows.length > 0}
      <p class="loud">
        {t("review-always-others", { count: always_allows.length })}
        {@render chips(summaries(always_allows))}
      </p>
    {/if}
    <p>
      {always_is_saved ? t("review-always-saved") : t("review-always-until-exit")}
      {@render chips(ask.always)}
      <button type="button" onclick={showGrants}>{t("review-grants")}</button>
    </p>
  {/if}
  {#if to_come.length > 0}
    <p>{t("review-to-come")} {@render chips(to_come.map((call) => activityWords(call, ask.directory)))}</p>
  {/if}
  {#if upcoming.edits.length > 0}
    <p>{t("review-seen-count", { seen: upcoming.seals.length, count: upcoming.edits.length })}</p>
  {/if}
  {#if comments.length > 0}
    <p>
      {t("review-comments", { count: comments.length })}
      {@render chips(comments.map(({ path, line }) => `${pathIn(ask.directory, path)}:${line}`))}
    </p>
  {/if}
  {#if barred}<p>{barred}</p>{/if}
  {#if draft.hasFeedback}
    <p>{divisible && !barred ? t("review-notes-either-way") : t("review-notes-reject-only")}</p>
  {/if}
  {#if draft.tooLarge}<p class="loud">{t("review-draft-too-large")}</p>{/if}
</div>

<style>
  .effects {
    max-height: 20vh;
    overflow: auto;
    font-size: var(--font-sm);
  }
  .effects:has(p) {
    margin-bottom: 6px;
  }
  .loud {
    color: var(--warn);
  }
  code {
    display: inline-block;
    line-height: 1.3;
    margin-right: 4px;
    padding: 1px 4px;
    border-radius: 4px;
    background: var(--chosen);
    color: var(--text);
  }
  button {
    color: var(--accent-text);
  }
  button:hover {
    text-decoration: underline;
  }
</style>
