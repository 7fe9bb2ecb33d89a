<!-- A model's text. Only the elements named here are ever made: its HTML stays text, and its images are links. -->
<script lang="ts">
  import type { MarkedToken, Token, Tokens } from "marked";
  import { prose, visible } from "../shared/visible";
  import { useSetting } from "./setting";
  import { Blocks, decoded } from "./blocks";
  import CodeBlock from "./CodeBlock.svelte";
  import Link from "./Link.svelte";
  import { marked } from "./Marked.svelte";
  import "./markdown.css";

  let { text }: { text: string } = $props();

  const DEEPEST = 24;
  const setting = useSetting();
  const blocks = new Blocks();
  const tokens = $derived(blocks.of(text));
  const known = (tokens: Token[]) => tokens.filter(({ type }) => type !== "space" && type !== "def") as MarkedToken[];
</script>

{#snippet cells(row: Tokens.TableCell[], depth: number)}
  <tr>
    {#each row as { header, align, tokens }, index (index)}
      <svelte:element this={header ? "th" : "td"} style:text-align={align}>{@render all(tokens, depth)}</svelte:element>
    {/each}
  </tr>
{/snippet}

{#snippet items(list: Tokens.List, depth: number)}
  {#each list.items as item, index (index)}<li class={{ task: item.task }}>{@render all(item.tokens, depth)}</li>{/each}
{/snippet}

{#snippet all(tokens: Token[], above: number)}
  {#each known(tokens) as token, index (index)}
    {@render one(token, above + 1)}
  {/each}
{/snippet}

{#snippet one(token: MarkedToken, depth: number)}
  {#if depth > DEEPEST}
    {visible(token.raw)}
  {:else if token.type === "text" && token.tokens}
    {@render all(token.tokens, depth)}
  {:else if token.type === "text" || token.type === "escape"}
    {@render marked(prose(decoded(token.text)), setting.pattern)}
  {:else if token.type === "paragraph"}
    <p dir="auto">{@render all(token.tokens, depth)}</p>
  {:else if token.type === "codespan"}
    <code>{@render marked(visible(token.text), setting.pattern)}</code>
  {:else if token.type === "strong" || token.type === "em" || token.type === "del" || token.type === "blockquote"}
    <svelte:element this={token.type}>{@render all(token.tokens, depth)}</svelte:element>
  {:else if token.type === "code"}
    <CodeBlock text={token.text} language={token.lang?.split(/[\s,:{]/)[0] ?? ""} />
  {:else if token.type === "list" && token.ordered}
    <ol start={token.start === "" ? 1 : token.start}>{@render items(token, depth)}</ol>
  {:else if token.type === "list"}
    <ul>{@render items(token, depth)}</ul>
  {:else if token.type === "heading"}
    <svelte:element this={`h${Math.min(token.depth + 1, 6)}`}>{@render all(token.tokens, depth)}</svelte:element>
  {:else if token.type === "link"}
    <Link href={decoded(token.href)} words={token.text}>{@render all(token.tokens, depth)}</Link>
  {:else if token.type === "image"}
    <Link href={decoded(token.href)} words={token.text} image>{prose(token.text)}</Link>
  {:else if token.type === "table"}
    <div class="table">
      <table>
        <thead>{@render cells(token.header, depth)}</thead>
        <tbody>
          {#each token.rows as row, index (index)}{@render cells(row, depth)}{/each}
        </tbody>
      </table>
    </div>
  {:else if token.type === "checkbox"}
    <input type="checkbox" checked={token.checked} disabled />
  {:else if token.type === "br"}
    <br />
  {:else if token.type === "hr"}
    <hr />
  {:else if token.type === "html" && token.block}
    <p>{@render marked(visible(token.raw.trimEnd()), setting.pattern)}</p>
  {:else}
    {@render marked(visible(token.raw), setting.pattern)}
  {/if}
{/snippet}

<div class="markdown">{@render all(tokens, 0)}</div>
