<script lang="ts">
  import { onDestroy } from "svelte";
  import "../diff/code.css";
  import { pieces } from "../diff/marks";
  import { visible, visibleLine } from "../shared/visible";
  import { useSetting } from "./setting";
  import Copy from "./Copy.svelte";
  import { marked } from "./Marked.svelte";

  let { text, language }: { text: string; language: string } = $props();

  const MOST_COLOURED = 12_000;
  /** While it streams, the newest lines are plain for this long. */
  const COLOUR_EVERY_MS = 250;
  const setting = useSetting();
  let coloured = $state.raw({ text: "", pieces: pieces("", 0, []) });
  let timer: ReturnType<typeof setTimeout> | undefined;

  const wanted = $derived(language === "" ? "" : text.slice(0, MOST_COLOURED));
  const usable = $derived(text.startsWith(coloured.text) && !setting.pattern?.test(text));

  async function colour() {
    const [source, name] = [wanted, language];
    const marks = await (await import("./colours")).coloursOf(source, name);
    timer = undefined;
    coloured = { text: source, pieces: pieces(source, 0, marks) };
  }

  $effect(() => {
    if (wanted !== coloured.text) timer ??= setTimeout(colour, coloured.text === "" ? 0 : COLOUR_EVERY_MS);
  });
  onDestroy(() => clearTimeout(timer));
</script>

<div class="code-block">
  <!-- prettier-ignore -->
  <pre class="block">{#if usable}{#each coloured.pieces as piece, index (index)}<span class={piece.names}>{piece.text}</span>{/each}{/if
    }{@render marked(visible(text.slice(usable ? coloured.text.length : 0)), setting.pattern)}</pre>
  <div class="row corner">
    <span class="clip muted figure">{visibleLine(language.slice(0, 24))}</span>
    <Copy {text} code />
  </div>
</div>

<style>
  .code-block {
    position: relative;
  }
  pre {
    tab-size: 4;
  }
  .corner {
    position: absolute;
    top: 5px;
    right: 5px;
    gap: 2px;
    padding-left: 8px;
    border-radius: 6px;
    background: var(--panel);
    -webkit-user-select: none;
    user-select: none;
  }
  .code-block:not(:hover, :focus-within) .corner {
    opacity: 0;
  }
</style>
