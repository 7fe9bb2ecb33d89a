<!-- The text of one line. Of a very long one it draws a part, at first around the change. -->
<script lang="ts">
  import type { Run } from "../ipc/wire";
  import { t } from "../shared/text";
  import { EXCERPT, marksFor, pieces, type Mark } from "./marks";
  import type { Search } from "./search.svelte";
  import type { Sheet, SideName } from "./sheet.svelte";
  import { wordMarks } from "./words";

  let { sheet, side, line, run, search }: { sheet: Sheet; side: SideName; line: number; run?: Run; search: Search } =
    $props();

  /** How much of a long line is drawn ahead of its first change. */
  const LEAD = 80;

  const text = $derived(sheet[side].text(line));
  const words = $derived(run ? wordMarks(sheet, run, side, line) : []);
  const match = $derived.by(() => {
    const found = search.current;
    return found?.sheet === sheet && found.side === side && found.line === line ? found : undefined;
  });
  let from = $derived(text.length > EXCERPT ? Math.max(0, ((match ?? words[0])?.from ?? 0) - LEAD) : 0);
  const to = $derived(Math.min(text.length, from + EXCERPT));

  const parts = $derived.by(() => {
    const excerpt = text.slice(from, to);
    const marks: Mark[] = [...(sheet.colours[side].get(line) ?? []), ...words];
    if (search.pattern) marks.push(...marksFor(search.pattern, excerpt, "diff-match", from));
    if (match) marks.push({ ...match, name: "diff-current" });
    return pieces(excerpt, from, marks);
  });
  const showsEnding = $derived(sheet.before.endings === "mixed" || sheet.after.endings === "mixed");
</script>

{#snippet more(count: number, changed: boolean, start: number)}
  <button type="button" class={{ changed }} onclick={() => (from = start)}>
    {changed ? t("diff-more-changed", { count }) : t("diff-more", { count })}
  </button>
{/snippet}

<!-- prettier-ignore -->
<div
  class={{ long: text.length > EXCERPT, crlf: run && showsEnding && sheet[side].endsInCrlf(line) }}
  role={run && (side === "before" ? "deletion" : "insertion")}
>{#if from > 0}{@render more(from, words.some((word) => word.from < from), Math.max(0, from - EXCERPT))}{/if
}{#each parts as part, index (index)}<span class={part.names}>{part.text}</span>{/each
}{#if to < text.length}{@render more(text.length - to, words.some((word) => word.to > to), to)}{/if}</div>

<style>
  div {
    flex: 1;
    min-width: 0;
    min-height: var(--leading);
    padding-right: 12px;
    font-variant-ligatures: none;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
    tab-size: 4;
  }
  .long {
    word-break: break-all;
  }
  button,
  .crlf::after {
    margin-inline: 4px;
    padding: 0 4px;
    border-radius: 4px;
    background: var(--chosen);
    color: var(--muted);
    font: var(--font-xs) / 1.5 var(--sans);
    white-space: nowrap;
  }
  .changed,
  .crlf::after {
    background: var(--warn-bg);
    color: var(--warn);
    box-shadow: inset 0 0 0 1px var(--warn);
  }
  .crlf::after {
    content: "CRLF";
  }
</style>
