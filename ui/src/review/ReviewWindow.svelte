<script lang="ts">
  import { untrack } from "svelte";
  import type { Answer, Ask, Request } from "../ipc/wire";
  import Button from "../shared/Button.svelte";
  import Empty from "../shared/Empty.svelte";
  import Notice from "../shared/Notice.svelte";
  import Pending from "../shared/Pending.svelte";
  import ProblemNotice from "../shared/ProblemNotice.svelte";
  import { Action } from "../shared/requests.svelte";
  import { t } from "../shared/text";
  import type { WindowProps } from "../shared/window";
  import { aftermath, type Aftermath } from "./aftermath";
  import AskPane from "./AskPane.svelte";
  import { Drafts } from "./drafts.svelte";
  import { fateWords } from "./fates";
  import Queue from "./Queue.svelte";
  import Unsent from "./Unsent.svelte";

  let { host, status, opening, close }: WindowProps = $props();

  const answering = new Action();
  const drafts = new Drafts();
  let chosen = $state<string | null>(null);
  /** Asks answered here, which the state may list a moment longer. */
  let answered = $state.raw<string[]>([]);
  /** Asks that the last answer settles too. One of them that comes on screen is left again once it has gone. */
  let takenAlong: string[] = [];
  let lastTried = $state.raw<Ask>();
  let lastSeen: Ask | undefined;

  const listed = $derived(new Set(status.state?.asks.map(({ id }) => id)));
  const asks = $derived(status.state?.asks.filter(({ id }) => !answered.includes(id)) ?? []);
  const pending = $derived(asks.find(({ id }) => id === chosen));
  /** Outlives its place in the queue, so that it stays on screen once settled. */
  const ask = $derived.by(() => {
    lastSeen = pending ?? (lastSeen?.id === chosen ? lastSeen : undefined);
    return lastSeen;
  });
  const gone = $derived(chosen !== null && status.state !== null && !pending && !answering.busy);
  const ended = $derived(status.state?.settled.find(({ ask }) => ask === chosen));
  const outcome = $derived(ended ? fateWords(ended).sentence : t("review-settled-hint"));
  const unsent = $derived(status.state ? drafts.withText.filter(({ ask }) => !listed.has(ask.id)) : []);

  function choose(id: string | null) {
    [chosen, takenAlong] = [id, []];
    answering.problem = null;
  }

  function moveOn() {
    choose(asks[0]?.id ?? null);
    if (chosen === null) close();
  }

  function settle(ask: Ask, request: Request, { settles, hasMore, usesDraft }: Aftermath) {
    const draft = drafts.get(ask.id);
    const asSent = draft?.serialized;
    void answering.run(async () => {
      lastTried = ask;
      await host.request(request);
      answered = [...answered, ask.id];
      if (draft?.serialized === asSent && (usesDraft || !draft?.hasText)) drafts.discard(ask.id);
      if (chosen !== ask.id) return;
      // The window stays for the outcomes of other asks, and for the rest of the same change.
      if (settles.length > 0 || hasMore) choose(asks[0]?.id ?? null);
      else moveOn();
      takenAlong = settles;
    });
  }

  function answer(ask: Ask, answer: Answer) {
    settle(ask, { type: "answer", ask: ask.id, answer }, aftermath(ask, answer));
  }

  function dismiss(ask: Ask, alert: string) {
    settle(ask, { type: "dismiss", alert }, { settles: [], hasMore: false, usesDraft: true });
  }

  function discard(id: string) {
    drafts.discard(id);
    choose(null);
  }

  $effect.pre(() => {
    const wanted = opening.view.type === "review" ? opening.view.ask : null;
    untrack(() => choose(wanted ?? pending?.id ?? null));
  });

  $effect.pre(() => {
    if (chosen === null || (gone && takenAlong.includes(chosen))) chosen = asks[0]?.id ?? null;
  });

  // An id that has left the state can return as a new ask.
  $effect(() => {
    if (answered.some((id) => !listed.has(id))) answered = answered.filter((id) => listed.has(id));
  });
</script>

{#snippet next()}
  <Button label={asks.length > 0 ? t("review-next") : t("close")} keys="Mod+N" onpress={moveOn} />
{/snippet}

{#snippet typed()}
  {#each unsent.filter(({ ask }) => ask.id === chosen) as draft (draft)}
    <Unsent {draft} copy={(text) => host.copy(text)} discard={() => discard(draft.ask.id)} />
  {/each}
{/snippet}

{#snippet notices()}
  <ProblemNotice problem={status.state ? null : status.problem} />
  {#if answering.problem && lastTried && lastTried.id !== chosen}
    <Notice tone="warning" message={t("review-not-answered", { summary: lastTried.summary })} />
  {/if}
  <ProblemNotice problem={answering.problem} />
  {#if gone}
    {#if ended || !answering.problem}<Notice tone="warning" message={t("review-settled")} hint={outcome} />{/if}
    {@render typed()}
  {/if}
{/snippet}

<div class="split">
  {#if ask || asks.length + unsent.length > 0 || status.state?.settled.length}
    <Queue {asks} {unsent} state={status.state} {chosen} {choose} />
  {/if}
  <main class="column">
    {#if ask}
      {#key `${ask.id} ${ask.unconfirmed}`}
        <AskPane
          {host}
          {ask}
          world={status.state}
          {opening}
          {drafts}
          busy={answering.busy}
          answer={(choice) => answer(ask, choice)}
          dismiss={(alert) => dismiss(ask, alert)}
          {notices}
          moveOn={gone ? next : undefined}
        />
      {/key}
    {:else if !status.state}
      <Pending problem={status.problem} />
    {:else if chosen !== null}
      {@render typed()}
      <Empty icon={ended ? fateWords(ended).icon : "done"} title={t("review-settled")} hint={outcome}>
        {@render next()}
      </Empty>
    {:else}
      <Empty icon="bell" title={t("review-empty")} hint={t("review-empty-hint")} />
    {/if}
  </main>
</div>
