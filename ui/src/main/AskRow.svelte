<script lang="ts">
  import type { Ask } from "../ipc/wire";
  import Button from "../shared/Button.svelte";
  import { askWord } from "../shared/names";
  import { t } from "../shared/text";
  import { visibleLine } from "../shared/visible";

  let { ask, open }: { ask: Ask; open: () => void } = $props();
</script>

<li class="row">
  <span class="kind">{askWord(ask)}</span>
  <code class="grow clip">{visibleLine(ask.summary)}</code>
  <Button label={t("review")} name={t("review-ask", { summary: ask.summary })} onpress={open} />
</li>

<style>
  li {
    margin: 0 0 4px 104px;
    padding: 4px 4px 4px 8px;
    border-radius: 8px;
    background: var(--warn-bg);
  }
  /* With no session above it, there is nothing to indent under. */
  li:first-child {
    margin-left: 0;
  }
  .kind {
    flex: none;
    min-width: 64px;
    color: var(--warn);
    font-size: 12px;
    font-weight: 500;
  }
</style>
