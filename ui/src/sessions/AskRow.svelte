<script lang="ts">
  import type { Ask } from "../ipc/wire";
  import Button from "../shared/Button.svelte";
  import { timeWaited } from "../shared/clock";
  import { askWord } from "../shared/names";
  import { t } from "../shared/text";
  import { visibleLine } from "../shared/visible";

  let { ask, open }: { ask: Ask; open: () => void } = $props();
</script>

<li data-row data-ask={ask.id}>
  <div class="row">
    <span class="kind">{askWord(ask)}</span>
    <svelte:element this={ask.kind === "question" ? "span" : "code"} class="clip summary">
      {visibleLine(ask.summary)}
    </svelte:element>
    {#if ask.subagent !== null}<span class="clip muted from">{t("ask-from", { title: ask.subagent })}</span>{/if}
    <span class="figure waited">{timeWaited(ask)}</span>
    <Button label={t("review")} name={t("review-ask", { summary: ask.summary })} onpress={open} />
  </div>
</li>

<style>
  li {
    padding: 1px 0 1px var(--state-column);
  }
  /* With no session above it, there is nothing to indent under. */
  li:first-child {
    padding-left: 0;
  }
  div {
    gap: 12px;
    padding: 3px 3px 3px 8px;
    border-radius: 6px;
    background: var(--warn-bg);
  }
  div :global(button) {
    height: calc(22 * var(--px));
    padding: 0 8px;
    font-size: var(--font-sm);
  }
  .kind {
    flex: none;
    min-width: calc(64 * var(--px));
    color: var(--warn);
    font-size: var(--font-sm);
    font-weight: 500;
  }
  .summary {
    flex: 1 0 30%;
  }
  .from {
    max-width: 36%;
    font-size: var(--font-sm);
  }
  .waited {
    color: var(--warn);
  }
</style>
