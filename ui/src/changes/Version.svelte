<!-- One version of the lines in a conflict. Those that `base` does not have are marked. -->
<script lang="ts">
  import { formatNumber, t } from "../shared/text";
  import { visible } from "../shared/visible";

  let { text, base, firstLine }: { text: string; base: string; firstLine?: number } = $props();

  const MOST = { lines: 2000, characters: 200_000 };
  const PLAIN = { useGrouping: false };
  const linesOf = (text: string): string[] => text.slice(0, MOST.characters).match(/[^\n]*\n|[^\n]+/g) ?? [];

  const lines = $derived(linesOf(text).slice(0, MOST.lines));
  const hidden = $derived(text.length - lines.join("").length);
  const shared = $derived(new Set(linesOf(base)));
</script>

<div class="lines">
  {#each lines as line, index (index)}
    <code class={{ differs: !shared.has(line) }} data-line={firstLine && formatNumber(firstLine + index, PLAIN)}>
      {visible(line.replace(/\r?\n$/, ""))}
    </code>
  {:else}
    <p class="muted">{t("conflict-no-lines")}</p>
  {/each}
  {#if hidden > 0}<p class="muted">{t("conflict-cut", { count: hidden })}</p>{/if}
</div>

<style>
  .lines {
    padding: 4px 0;
  }
  code,
  p {
    position: relative;
    display: block;
    min-height: var(--leading);
    padding: 0 12px 0 calc(48 * var(--px));
    font-size: var(--font-sm);
  }
  code {
    white-space: pre-wrap;
    tab-size: 4;
  }
  code::before {
    content: attr(data-line);
    position: absolute;
    left: 0;
    width: calc(38 * var(--px));
    color: var(--muted);
    text-align: right;
  }
  .differs {
    background: var(--warn-bg);
    box-shadow: inset 2px 0 var(--warn);
  }
</style>
