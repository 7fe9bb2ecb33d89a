<script lang="ts">
  import type { Alert, Request } from "../ipc/wire";
  import Ago from "../shared/Ago.svelte";
  import { elapsed } from "../shared/clock";
  import Icon from "../shared/Icon.svelte";
  import { isRunning, sessionTitle, stateWord } from "../shared/names";
  import { t } from "../shared/text";
  import { visible, visibleLine } from "../shared/visible";
  import type { Row } from "./groups";
  import SessionButtons from "./SessionButtons.svelte";
  import { cost, currentStep, tokenWords } from "./words";

  interface Props {
    row: Row;
    /** The session's open alert, other than for an ask. */
    alert: Alert | undefined;
    /** Set while this session is picked out. Each new value brings it into view. */
    picked: object | undefined;
    /** Some session has a cost, so each row keeps a column for it. */
    priced: boolean;
    send: (request: Request) => void;
    showChanges: () => void;
    showAnswer: () => void;
    showChat: () => void;
  }

  let { row, alert, picked, priced, send, ...views }: Props = $props();

  /** Deeper subagents would leave no room for their titles. */
  const MAX_INDENT = 6;

  const session = $derived(row.session);
  const { id, state, since } = $derived(session);
  const { todo, model, started } = $derived(session.progress);
  const { tokens, cost_micros } = $derived(row.usage);
  const title = $derived(sessionTitle(session.title));
  const tooltip = $derived(model ? `${title}\n${visibleLine(model)}` : title);
  const step = $derived(currentStep(session, alert));
  const running = $derived(isRunning(state));
  const pick = $derived(picked);

  const time = $derived.by(() => {
    if (state === "waiting") return { from: row.asks[0]?.asked_at ?? since, meaning: t("time-waited") };
    if (state === "stalled") return { from: since, meaning: t("time-stalled") };
    return { from: started ?? since, meaning: t("time-running") };
  });

  function reveal(node: HTMLElement) {
    if (!pick) return;
    node.focus({ preventScroll: true });
    node.scrollIntoView({ block: "center" });
  }
</script>

<li
  data-row
  data-session={id}
  data-state={state}
  data-depth={row.depth}
  aria-current={pick !== undefined}
  tabindex="-1"
  {@attach reveal}
>
  <div class="row line">
    <span class="row state {state}" title={stateWord(state)}><Icon name={state} />{stateWord(state)}</span>
    <span class="row grow what">
      {#if row.depth > 0}<span class="elbow" style:--indent={Math.min(row.depth, MAX_INDENT) - 1}></span>{/if}
      <span class={["clip title", { muted: row.depth > 0 && !running }]} title={tooltip}>{title}</span>
      {#if step}<span class="clip muted step" title={step}>{step}</span>{/if}
    </span>
    {#if todo && todo.total > 0}
      {const counts = $derived({ done: todo.done, total: todo.total })}
      <span class="row muted figure todo" title={t("todo-done", counts)}>
        <span class="pie" style:--share={todo.done / todo.total}></span>{t("todo-short", counts)}
      </span>
    {/if}
    <span class="clip muted figure model" title={model}>{visibleLine(model?.split("/").at(-1) ?? "")}</span>
    <span class="muted figure time">
      {#if running}<span title={time.meaning}>{elapsed(time.from)}</span>{:else}<Ago at={since} />{/if}
    </span>
    <span class="muted figure tokens">{tokens > 0 ? tokenWords(tokens) : ""}</span>
    {#if priced}<span class="muted figure cost">{cost_micros > 0 ? cost(cost_micros) : ""}</span>{/if}
    <SessionButtons {row} {alert} {send} {...views} />
  </div>
  {#if state === "failed" && session.reason}<p>{visible(session.reason)}</p>{/if}
</li>

<style>
  li {
    padding: 2px 2px 2px 8px;
    border-radius: 6px;
    outline: none;
  }
  li:hover,
  li:has(:global(:focus-visible)) {
    background: var(--hover);
  }
  li[aria-current="true"] {
    background: var(--picked);
    box-shadow: inset 0 0 0 1px var(--accent-text);
  }
  .line {
    height: calc(24 * var(--px));
  }
  .state {
    flex: none;
    width: calc(var(--state-column) - 8px);
    overflow: hidden;
    color: var(--muted);
    font-size: var(--font-sm);
    white-space: nowrap;
  }
  .waiting,
  .stalled {
    color: var(--warn);
    font-weight: 500;
  }
  .failed {
    color: var(--bad);
    font-weight: 500;
  }
  .title {
    flex: 0 1 auto;
  }
  .step {
    flex: 1 0 34%;
    font-size: var(--font-sm);
  }
  .elbow {
    flex: none;
    width: 8px;
    height: 8px;
    margin: -7px -2px 0 calc(3px + var(--indent) * 14px);
    border: solid var(--muted);
    border-width: 0 0 1px 1px;
    border-bottom-left-radius: 3px;
    opacity: 0.6;
  }
  .todo {
    gap: 4px;
  }
  .pie {
    width: calc(12 * var(--px));
    height: calc(12 * var(--px));
    padding: 1px;
    border: 1px solid var(--muted);
    border-radius: 50%;
    background: conic-gradient(var(--muted) calc(var(--share) * 1turn), transparent 0) content-box;
  }
  .model {
    width: calc(116 * var(--px));
    margin-left: 4px;
  }
  .time,
  .tokens,
  .cost {
    min-width: calc(48 * var(--px));
    text-align: right;
  }
  .time {
    min-width: calc(66 * var(--px));
  }
  .tokens {
    min-width: calc(80 * var(--px));
  }
  p {
    max-height: calc(80 * var(--px));
    margin: 0 8px 2px var(--state-column);
    overflow: auto;
    color: var(--muted);
    font-size: var(--font-sm);
    overflow-wrap: anywhere;
  }
  /* What a session is doing comes before its figures, which give way one by one. */
  @container (max-width: 90rem) {
    .model {
      display: none;
    }
  }
  @container (max-width: 64rem) {
    .tokens {
      display: none;
    }
  }
  @container (max-width: 56rem) {
    .cost {
      display: none;
    }
  }
</style>
