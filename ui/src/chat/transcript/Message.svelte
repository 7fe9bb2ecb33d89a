<script lang="ts">
  import type { ChatPart } from "../../ipc/wire";
  import Button from "../../shared/Button.svelte";
  import Notice from "../../shared/Notice.svelte";
  import { t } from "../../shared/text";
  import { flat, prose } from "../../shared/visible";
  import Markdown from "../../markdown/Markdown.svelte";
  import { marked } from "../../markdown/Marked.svelte";
  import { useReader } from "../reader";
  import type { Entry, Thread } from "../thread.svelte";
  import Attachment from "./Attachment.svelte";
  import Clipped from "./Clipped.svelte";
  import Copy from "../../markdown/Copy.svelte";
  import Fold from "./Fold.svelte";
  import ToolCall from "./ToolCall.svelte";
  import { receipt } from "./words";

  interface Props {
    thread: Thread;
    entry: Entry;
    /** Its session is at work, so what has not ended is still under way. */
    live: boolean;
    /** It is a subagent's, shown inside the call that began it. */
    nested?: boolean;
  }

  let { thread, entry, live, nested = false }: Props = $props();

  const MOST = { typed: 2_000, answered: 60_000 };
  const reader = useReader();
  let article: HTMLElement;

  const message = $derived(entry.message);
  const author = $derived(message.author);
  const parts = $derived(message.parts.filter((part) => !("text" in part) || /\S/.test(part.text)));
  const text = $derived(parts.flatMap((part) => (part.type === "text" ? part.text : [])).join("\n\n"));
  const endsTurn = $derived(author === "agent" && message.ended_at !== null && parts.at(-1)?.type === "text");

  function quote() {
    const selection = getSelection();
    reader.quote((article.contains(selection?.anchorNode ?? null) && selection?.toString()) || text);
  }
</script>

{#snippet markdown(text: string)}
  <Clipped {text} most={MOST.answered}>
    {#snippet children(shown)}<Markdown text={shown} />{/snippet}
  </Clipped>
{/snippet}

{#snippet aside({ id, text }: { id: string; text: string }, icon: "thought" | "info", label: string)}
  <Fold {entry} part={id} {icon} {label} detail={flat(text.slice(0, 200).replace(/\*\*|^(#+|-) /gm, ""))}>
    <div class="muted aside">{@render markdown(text)}</div>
  </Fold>
{/snippet}

{#snippet one(part: ChatPart)}
  {#if part.type === "tool"}
    <ToolCall {thread} {entry} call={part} {live} />
  {:else if part.type === "attachment"}
    <Attachment attachment={part} load={() => reader.run(() => thread.readWhole(entry))} />
  {:else if part.type === "reasoning"}
    {@render aside(part, "thought", part.streaming && live ? t("chat-thinking") : t("chat-reasoning"))}
  {:else if author === "note" || author === "summary"}
    {@render aside(part, "info", author === "note" ? t("chat-note") : t("chat-summary"))}
  {:else if author === "user"}
    <Clipped text={part.text} most={MOST.typed}>
      {#snippet children(shown)}<p class="typed" dir="auto">{@render marked(prose(shown), reader.pattern)}</p>{/snippet}
    </Clipped>
  {:else}
    <div class="answer">{@render markdown(part.text)}</div>
  {/if}
{/snippet}

<article class={author} aria-label={author === "user" ? t("chat-you") : undefined} bind:this={article}>
  <!-- Not keyed by id, since a provider may give two calls the same one. -->
  {#each parts as part, index (index)}
    {const found = $derived(reader.found?.message === message.id && reader.found.part === part.id)}
    <div class={[part.type, { found }]} data-part={part.id}>{@render one(part)}</div>
  {/each}
  {#if message.stopped}
    <p class="muted figure end">{t("step-stopped")}</p>
  {:else if message.error !== null}
    <Notice tone="failed" message={message.error} />
  {/if}
  {#if !nested && (author === "user" || (author === "agent" && text !== ""))}
    <div class={["row", endsTurn ? "end" : "floating"]}>
      {#if endsTurn}<span class="clip muted receipt">{receipt(message)}</span>{/if}
      <div class="row tools">
        <Copy {text} />
        <Button label={t("chat-quote")} icon="quote" look="quiet" onpress={quote} />
        {#if author === "user"}
          <Button label={t("chat-fork-here")} icon="branch" look="quiet" onpress={() => reader.fork(message)} />
          <Button
            label={t("chat-go-back")}
            title={live ? t("chat-go-back-busy") : t("chat-go-back-hint")}
            icon="undo"
            look="quiet"
            disabled={live}
            onpress={() => reader.goBack(message)}
          />
        {/if}
      </div>
    </div>
  {/if}
</article>

<style>
  article {
    position: relative;
  }
  .user {
    margin: 12px -12px 8px;
    padding: 8px 12px;
    border-radius: 8px;
    background: var(--picked);
  }
  .typed {
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  .answer {
    padding-block: 4px;
  }
  .aside {
    margin: 0 0 6px 6px;
    padding-left: 15px;
    border-left: 1px solid var(--line);
  }
  .attachment {
    display: inline-block;
    max-width: 100%;
    margin: 6px 6px 0 0;
    vertical-align: top;
  }
  .end {
    line-height: calc(24 * var(--px));
  }
  .receipt {
    font-size: var(--font-xs);
  }
  .tools {
    gap: 0;
  }
  .floating {
    position: absolute;
    z-index: 1;
    top: -12px;
    right: 8px;
  }
  .floating .tools {
    border: 1px solid var(--line);
    border-radius: 7px;
    background: var(--raised);
  }
  article:not(:hover) .tools:not(:focus-within) {
    opacity: 0;
  }
  article > :global(.notice) {
    margin-block: 4px;
    padding-inline: 8px;
    border: 0;
    border-radius: 6px;
  }
  article :global(mark) {
    color: inherit;
  }
  .found :global(mark) {
    background: var(--warn);
    color: var(--bg);
  }
</style>
