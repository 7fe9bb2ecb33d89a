<script lang="ts">
  import { untrack } from "svelte";
  import type { Answer, Ask, Request } from "../ipc/wire";
  import Button from "../shared/Button.svelte";
  import Empty from "../shared/Empty.svelte";
  import Notice from "../shared/Notice.svelte";
  import Pending from "../shared/Pending.svelte";
  import ProblemNotice from "../shared/ProblemNotice.svelte";
  import { Action, query } from "../shared/requests.svelte";
  import { t } from "../shared/text";
  import type { WindowProps } from "../shared/window";
  import AskPane from "./AskPane.svelte";
  import Queue from "./Queue.svelte";
  import { siblingsOf } from "./siblings";

  let { host, status, opening, close }: WindowProps = $props();

  /** How long after an answer the asks that it may take along are expected to go. */
  const SWEEP_MS = 1000;

  const answering = new Action();
  let chosen = $state<string | null>(null);
  /** Asks answered here, which the state may list a moment longer. */
  let answered = $state.raw<string[]>([]);
  let sweep = { ids: [] as string[], until: 0 };
  let lastTried = $state.raw<Ask>();
  let lastSeen: Ask | undefined;

  const asks = $derived(status.state?.asks.filter(({ id }) => !answered.includes(id)) ?? []);
  const pending = $derived(asks.find(({ id }) => id === chosen));
  /** Outlives its place in the queue, so that it stays on screen once settled. */
  const ask = $derived.by(() => {
    lastSeen = pending ?? lastSeen;
    return lastSeen?.id === chosen ? lastSeen : undefined;
  });
  const gone = $derived(chosen !== null && status.state !== null && !pending && !answering.busy);

  function choose(id: string | null) {
    chosen = id;
    answering.problem = null;
  }

  function advance() {
    choose(asks[0]?.id ?? null);
    if (chosen === null) close();
  }

  function settle(ask: Ask, request: Request, takenAlong: Ask[]) {
    void answering.run(async () => {
      lastTried = ask;
      await host.request(request);
      answered = [...answered, ask.id];
      sweep = { ids: takenAlong.map(({ id }) => id), until: Date.now() + SWEEP_MS };
      if (chosen === ask.id) advance();
    });
  }

  function answer(ask: Ask, answer: Answer) {
    settle(ask, { type: "answer", ask: ask.id, answer }, answer.type === "allow" ? [] : siblingsOf(ask, asks));
  }

  $effect.pre(() => {
    const wanted = opening.view.type === "review" ? opening.view.ask : null;
    untrack(() => choose(wanted ?? pending?.id ?? null));
  });

  $effect.pre(() => {
    if (chosen === null && asks[0]) choose(asks[0].id);
    else if (gone && chosen !== null && sweep.ids.includes(chosen) && Date.now() < sweep.until) advance();
  });

  // An id that has left the state can return as a new ask.
  $effect(() => {
    const listed = answered.filter((id) => status.state?.asks.some((ask) => ask.id === id));
    if (listed.length < answered.length) answered = listed;
  });
</script>

{#snippet moveOn()}
  <Button label={asks.length > 0 ? t("review-next") : t("close")} keys="Mod+N" onpress={advance} />
{/snippet}

{#snippet notices()}
  <ProblemNotice problem={status.state ? null : status.problem} />
  {#if answering.problem && lastTried && lastTried.id !== chosen}
    <Notice tone="warning" message={t("review-not-answered", { summary: lastTried.summary })} />
  {/if}
  <ProblemNotice problem={answering.problem} />
  {#if gone && !answering.problem}
    <Notice tone="warning" message={t("review-settled")} hint={t("review-settled-hint")} />
  {/if}
{/snippet}

<div class="split">
  {#if ask || asks.length > 0}
    <Queue {asks} state={status.state} {chosen} {choose} />
  {/if}
  <main class="column">
    {#if ask}
      {#key `${ask.id} ${ask.unconfirmed}`}
        <AskPane
          {ask}
          world={status.state}
          {opening}
          busy={answering.busy || !status.state}
          load={async (id) => (await query(host, { type: "detail", id }, "detail")).detail}
          answer={(choice) => answer(ask, choice)}
          dismiss={(alert) => settle(ask, { type: "dismiss", alert }, [])}
          goTo={(session) => host.request({ type: "go_to", session })}
          setUp={() => host.show({ type: "settings" })}
          {notices}
          moveOn={gone ? moveOn : undefined}
        />
      {/key}
    {:else if !status.state}
      <Pending problem={status.problem} />
    {:else if chosen !== null}
      <Empty icon="done" title={t("review-settled")} hint={t("review-settled-hint")}>{@render moveOn()}</Empty>
    {:else}
      <Empty icon="bell" title={t("review-empty")} hint={t("review-empty-hint")} />
    {/if}
  </main>
</div>
