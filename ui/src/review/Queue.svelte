<!-- The asks of all projects, and under them those that have ended. -->
<script lang="ts">
  import type { Ask, State } from "../ipc/wire";
  import ChoiceList from "../shared/ChoiceList.svelte";
  import { elapsed } from "../shared/clock";
  import Icon from "../shared/Icon.svelte";
  import KeyHint from "../shared/KeyHint.svelte";
  import KeysButton from "../shared/KeysButton.svelte";
  import ListButton from "../shared/ListButton.svelte";
  import { askWord, projectName } from "../shared/names";
  import { t } from "../shared/text";
  import { visibleLine } from "../shared/visible";
  import type { Draft } from "./drafts.svelte";
  import { fateWords } from "./fates";

  interface Props {
    asks: Ask[];
    /** Typed for asks that are no longer waiting. */
    unsent: Draft[];
    state: State | null;
    chosen: string | null;
    choose: (id: string) => void;
  }

  let { asks, unsent, state, chosen, choose }: Props = $props();

  const settled = $derived(state?.settled ?? []);
</script>

<aside class="sidebar">
  <h2 class="top-bar"><span class="clip">{t("review-queue")}</span> <span class="tag">{asks.length}</span></h2>
  <ChoiceList label={t("review-queue")} items={asks} {chosen} {choose}>
    {#snippet entry(ask)}
      <span class="row">
        <strong class="clip">{projectName(state, ask.directory)}</strong>
        <span class="grow clip muted">{ask.trial_until === null ? askWord(ask) : t("review-on-trial")}</span>
        <span class="muted figure" title={t("time-waited")}>{elapsed(ask.asked_at)}</span>
      </span>
      <code class="clip muted">{visibleLine(ask.summary)}</code>
      {#if ask.subagent !== null}<span class="clip muted figure">{t("ask-from", { title: ask.subagent })}</span>{/if}
    {/snippet}
  </ChoiceList>
  {#if unsent.length + settled.length > 0}
    <div class="past">
      {#if unsent.length > 0}
        <h3 class="muted">{t("review-unsent")}</h3>
        <ul aria-label={t("review-unsent")}>
          {#each unsent as { ask } (ask.id)}
            <li>
              <ListButton aria-current={ask.id === chosen} onclick={() => choose(ask.id)}>
                <Icon name="quote" size={14} /><code class="clip">{visibleLine(ask.summary)}</code>
              </ListButton>
            </li>
          {/each}
        </ul>
      {/if}
      {#if settled.length > 0}
        <h3 class="muted">{t("review-outcomes")}</h3>
        <ul aria-label={t("review-outcomes")} aria-live="polite">
          {#each settled as { ask, summary, kind, fate, at } (`${ask} ${at}`)}
            {const words = $derived(fateWords({ kind, fate }))}
            <li class="outcome" title={words.sentence}>
              <Icon name={words.icon} size={14} />
              <code class="clip">{visibleLine(summary)}</code>
              <span class="clip muted">{words.word}</span>
            </li>
          {/each}
        </ul>
      {/if}
    </div>
  {/if}
  <p class="bottom-bar">
    <KeyHint label={t("next")} keys="Alt+ArrowDown" />
    <KeysButton />
  </p>
</aside>

<style>
  strong {
    font-weight: 500;
  }
  .past {
    flex: none;
    max-height: 36%;
    padding: 0 8px;
    overflow: auto;
    border-top: 1px solid var(--line);
    font-size: var(--font-sm);
  }
  h3 {
    padding: 8px 8px 2px;
    font-weight: 500;
  }
  .outcome {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    align-items: center;
    column-gap: 8px;
    padding: 2px 8px;
  }
  .outcome span {
    grid-column: 2;
    margin-top: -2px;
  }
  .bottom-bar {
    flex-wrap: wrap;
    justify-content: space-between;
    gap: 0;
    padding-right: 8px;
    border: 0;
  }
  /* What waits comes first. */
  @container (max-height: 38rem) {
    .past {
      max-height: calc(72 * var(--px));
    }
    .bottom-bar {
      display: none;
    }
  }
</style>
