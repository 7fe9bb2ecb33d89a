<!-- How full the model's context is. It opens into the figures, and the offer to compact. -->
<script lang="ts">
  import type { Conversation } from "../../ipc/wire";
  import { cost, tokenCount, tokenWords } from "../../sessions/words";
  import Button from "../../shared/Button.svelte";
  import { outside } from "../../shared/outside";
  import { formatNumber, t } from "../../shared/text";
  import { useReader } from "../reader";
  import { totalOf } from "../transcript/words";

  let { about, busy }: { about: Conversation; busy: boolean } = $props();

  const NEARLY_FULL = 0.8;
  const [PERCENT, WHOLE] = [{ style: "percent" }, {}] as const;
  const reader = useReader();
  let open = $state(false);
  const close = () => (open = false);

  const { context, context_limit: limit, usage } = $derived(about);
  const used = $derived(totalOf(context));
  const share = $derived(limit ? Math.min(used / limit, 1) : 0);
  const fullness = $derived(limit ? formatNumber(share, PERCENT) : tokenWords(used));
  const figures = $derived([
    [t("chat-tokens-input"), formatNumber(context.input, WHOLE)],
    [t("chat-tokens-cached"), formatNumber(context.cache_read + context.cache_write, WHOLE)],
    [t("chat-tokens-output"), formatNumber(context.output, WHOLE)],
    [t("chat-reasoning"), formatNumber(context.reasoning, WHOLE)],
    [t("chat-tokens-all"), formatNumber(usage.tokens, WHOLE)],
    [t("chat-cost"), usage.cost_micros > 0 ? cost(usage.cost_micros) : "–"],
  ]);

  function compact() {
    close();
    reader.run(() => reader.host.request({ type: "compact_chat", session: about.id }), "compact");
  }

  function closeOnEscape(event: KeyboardEvent) {
    if (!open || event.key !== "Escape") return;
    event.stopPropagation();
    close();
  }
</script>

<svelte:document onkeydowncapture={closeOnEscape} />

<div class="root" {@attach outside("pointerdown", close)} {@attach outside("focusin", close)}>
  <button
    type="button"
    class={["row figure", share >= NEARLY_FULL ? "full" : "muted"]}
    aria-label={t("chat-context-named", { fullness })}
    aria-expanded={open}
    onclick={() => (open = !open)}
  >
    <svg viewBox="0 0 16 16" aria-hidden="true">
      <circle cx="8" cy="8" r="6" />
      <circle class="used" cx="8" cy="8" r="6" pathLength="1" stroke-dasharray="{share} 1" />
    </svg>
    {fullness}
  </button>
  {#if open}
    <section class="popover" aria-label={t("chat-context")}>
      <h2 class="row">
        <span class="grow">{t("chat-context")}</span>
        <span class="figure">
          {limit ? t("chat-context-of", { used: tokenCount(used), limit: tokenCount(limit) }) : fullness}
        </span>
      </h2>
      {#each figures as [name, figure] (name)}
        <p class="row"><span class="grow muted">{name}</span><span class="figure">{figure}</span></p>
      {/each}
      <p class="muted hint">{busy ? t("chat-compact-busy") : t("chat-compact-hint")}</p>
      <Button label={t("chat-compact")} disabled={busy || used === 0} onpress={compact} />
    </section>
  {/if}
</div>

<style>
  .root {
    flex: none;
  }
  button {
    gap: 6px;
    height: calc(24 * var(--px));
    padding: 0 8px;
    border-radius: 6px;
  }
  button:hover {
    background: var(--hover);
  }
  svg {
    width: calc(14 * var(--px));
    fill: none;
    stroke: var(--edge);
    stroke-width: 2.5;
    rotate: -90deg;
  }
  .used {
    stroke: var(--accent-text);
  }
  .full,
  .full .used {
    color: var(--warn);
    stroke: var(--warn);
  }
  section {
    width: 22rem;
    padding: 10px 12px 12px;
  }
  p {
    font-size: var(--font-sm);
  }
  .hint {
    margin-block: 8px;
    padding-top: 8px;
    border-top: 1px solid var(--line);
    line-height: 1.4;
  }
</style>
