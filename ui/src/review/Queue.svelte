<script lang="ts">
  import type { Ask, State } from "../ipc/wire";
  import Ago from "../shared/Ago.svelte";
  import ChoiceList from "../shared/ChoiceList.svelte";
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
  <h2 class="top-bar">{t("review-queue")} <span class="tag">{asks.length}</span></h2>
  <ChoiceList label={t("review-queue")} items={asks} {chosen} {choose}>
    {#snippet entry(ask)}
      <span class="row">
        <strong class="clip">{projectName(state, ask.directory)}</strong>
        <span class="grow clip muted">{askWord(ask)}</span>
        <Ago at={ask.asked_at} />
      </span>
      <code class="clip muted">{visibleLine(ask.summary)}</code>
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
    overflow: hidden;
    border: 0;
  }
</style>
