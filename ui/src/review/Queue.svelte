<script lang="ts">
  import type { Ask, State } from "../ipc/wire";
  import ChoiceList from "../shared/ChoiceList.svelte";
  import { elapsed } from "../shared/clock";
  import KeyHint from "../shared/KeyHint.svelte";
  import { askWord, projectName } from "../shared/names";
  import { t } from "../shared/text";
  import { visibleLine } from "../shared/visible";

  interface Props {
    asks: Ask[];
    state: State | null;
    chosen: string | null;
    choose: (id: string) => void;
  }

  let { asks, state, chosen, choose }: Props = $props();
</script>

<aside class="sidebar">
  <h2 class="top-bar"><span class="clip">{t("review-queue")}</span> <span class="tag">{asks.length}</span></h2>
  <ChoiceList label={t("review-queue")} items={asks} {chosen} {choose}>
    {#snippet entry(ask)}
      <span class="row">
        <strong class="clip">{projectName(state, ask.directory)}</strong>
        <span class="grow clip muted">{askWord(ask)}</span>
        <span class="muted figure" title={t("time-waited")}>{elapsed(ask.asked_at)}</span>
      </span>
      <code class="clip muted">{visibleLine(ask.summary)}</code>
      {#if ask.subagent !== null}<span class="clip muted figure">{t("ask-from", { title: ask.subagent })}</span>{/if}
    {/snippet}
  </ChoiceList>
  <p class="bottom-bar">
    <KeyHint label={t("next")} keys="Alt+ArrowDown" />
    <KeyHint label={t("keys")} keys="Mod+K" />
  </p>
</aside>

<style>
  strong {
    font-weight: 500;
  }
  .bottom-bar {
    flex-wrap: wrap;
    row-gap: 0;
    border: 0;
  }
</style>
