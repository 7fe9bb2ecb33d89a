<!-- Any ask but an edit. -->
<script lang="ts">
  import { untrack, type Snippet } from "svelte";
  import { isTyping } from "../diff/typing";
  import type { Detail, Question } from "../ipc/wire";
  import { t } from "../shared/text";
  import { visible, visibleLine } from "../shared/visible";

  interface Props {
    detail: Exclude<Detail, { type: "edit" }> | { type: "unconfirmed"; summary: string };
    directory: string | null;
    /** Draws one question of the form. */
    field?: Snippet<[Question, number]>;
    focus: boolean;
  }

  let { detail, directory, field, focus }: Props = $props();

  /** So that the arrow keys scroll it, and so that no button has the focus. */
  const takeFocus = (section: HTMLElement) => untrack(() => void (!focus || isTyping() || section.focus()));
</script>

<section class="scroll" aria-label={t("review-detail")} tabindex="-1" {@attach takeFocus}>
  <div class="page">
    {#if detail.type === "command"}
      {const folder = $derived(detail.directory ?? directory)}
      <h2>{t("review-command", { lines: detail.command.trimEnd().split("\n").length })}</h2>
      <pre class="block">{visible(detail.command)}</pre>
      {#if folder}<p class="muted">{t("review-command-folder", { folder })}</p>{/if}
    {:else if detail.type === "other"}
      <h2>{t("review-permission", { permission: detail.permission })}</h2>
      {#if detail.patterns.length > 0}<pre class="block">{detail.patterns.map(visibleLine).join("\n")}</pre>{/if}
    {:else if detail.type === "question"}
      {#each detail.questions as question, index (index)}
        {@render field?.(question, index)}
      {/each}
    {:else}
      <h2>{t("review-unconfirmed")}</h2>
      {#if detail.summary}<pre class="block">{visible(detail.summary)}</pre>{/if}
      <p class="muted">{t("review-unconfirmed-hint")}</p>
    {/if}
  </div>
</section>

<style>
  section {
    outline: none;
  }
  .page {
    display: grid;
    gap: 8px;
    padding: 20px 16px;
    overflow-wrap: anywhere;
  }
  h2 {
    font-size: var(--font-lg);
    white-space: pre-wrap;
  }
  pre {
    padding: 12px;
    font-size: var(--font-md);
    /* Right-to-left letters would otherwise reorder the arguments around them. */
    direction: ltr;
    unicode-bidi: bidi-override;
  }
</style>
