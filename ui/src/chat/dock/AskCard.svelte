<!-- The oldest of a conversation's asks, in the review window's own pane. -->
<script lang="ts">
  import type { Host, Opening } from "../../ipc/host";
  import type { Answer, Ask, Request, State } from "../../ipc/wire";
  import { aftermath } from "../../review/aftermath";
  import { Drafts } from "../../review/drafts.svelte";
  import Unsent from "../../review/Unsent.svelte";
  import Button from "../../shared/Button.svelte";
  import { isComposing, matches } from "../../shared/chords";
  import { timeWaited } from "../../shared/clock";
  import Icon from "../../shared/Icon.svelte";
  import { provideKeyboard, useKeyboard } from "../../shared/keyboard.svelte";
  import KeyHint from "../../shared/KeyHint.svelte";
  import { askWord } from "../../shared/names";
  import ProblemNotice from "../../shared/ProblemNotice.svelte";
  import { Action } from "../../shared/requests.svelte";
  import { t } from "../../shared/text";

  interface Props {
    host: Host;
    world: State | null;
    opening: Opening;
    moves: number;
    asks: Ask[];
    /** Gives the focus back to the composer. */
    leave: () => void;
  }

  let { host, world, opening, moves, asks, leave }: Props = $props();

  const ENTER_KEYS = "Mod+J";
  const answering = new Action();
  const drafts = new Drafts();
  let card = $state<HTMLElement>();
  /** Answered here, which the state may list a moment longer. */
  let answered = $state<string>();
  let shown = $state.raw<string[]>([]);

  const waiting = $derived(asks.filter(({ id }) => id !== answered));
  const unsent = $derived(
    drafts.withText.filter(({ ask }) => shown.includes(ask.id) && !asks.some(({ id }) => id === ask.id)),
  );

  const enter = () => (card?.querySelector<HTMLElement>(".scroll[tabindex]") ?? card)?.focus();
  useKeyboard().bind(() => ({ keys: ENTER_KEYS, label: t("chat-to-ask"), disabled: !card, run: enter }));

  // The card's keys are its own, and hear only what is pressed inside it. So none meant for the composer answers.
  const keyboard = provideKeyboard();

  function onkeydown(event: KeyboardEvent) {
    keyboard.down(event);
    const leaves = event.key === "Escape" && !isComposing(event);
    if (leaves) leave();
    const scrolls = matches("PageUp", event) || matches("PageDown", event);
    if (leaves || scrolls || event.defaultPrevented) event.stopPropagation();
  }

  function settle({ id }: Ask, request: Request, usesDraft: boolean) {
    leave();
    void answering.run(async () => {
      await host.request(request);
      answered = id;
      if (usesDraft || !drafts.get(id)?.hasText) drafts.discard(id);
    });
  }

  const answer = (ask: Ask, answer: Answer) =>
    settle(ask, { type: "answer", ask: ask.id, answer }, aftermath(ask, answer).usesDraft);

  $effect(() => {
    const id = waiting[0]?.id;
    if (id !== undefined && !shown.includes(id)) [shown, answering.problem] = [[...shown, id], null];
    // An id that has left the state can return as a new ask.
    if (!asks.some(({ id }) => id === answered)) answered = undefined;
  });
</script>

{#snippet notices()}<ProblemNotice problem={answering.problem} />{/snippet}

{#each unsent as draft (draft)}
  <Unsent {draft} copy={(text) => host.copy(text)} discard={() => drafts.discard(draft.ask.id)} />
{/each}
{#each waiting.slice(0, 1) as ask (`${ask.id} ${ask.unconfirmed}`)}
  <!-- svelte-ignore a11y_no_noninteractive_element_interactions (it hears the keys of the controls inside it) -->
  <section class={["card", ask.kind]} aria-label={t("state-waiting")} tabindex="-1" bind:this={card} {onkeydown}>
    <div class="row head">
      <Icon name="waiting" size={14} />
      <strong role="alert">{askWord(ask)}</strong>
      <span class="muted figure">{timeWaited(ask)}</span>
      {#if waiting.length > 1}<span class="tag">{t("chat-more-asks", { count: waiting.length - 1 })}</span>{/if}
      <span class="grow"></span>
      <span class="row hint"><KeyHint label={t("chat-to-ask")} keys={ENTER_KEYS} /></span>
      <Button
        label={t("chat-review")}
        icon="outward"
        look="quiet"
        onpress={() => host.show({ type: "review", ask: ask.id })}
      />
    </div>
    {#await import("../../review/AskPane.svelte") then { default: AskPane }}
      <AskPane
        {host}
        {ask}
        {world}
        {opening}
        {moves}
        {drafts}
        embedded
        busy={answering.busy || !world}
        answer={(choice) => answer(ask, choice)}
        dismiss={(alert) => settle(ask, { type: "dismiss", alert }, true)}
        {notices}
      />
    {/await}
  </section>
{/each}

<style>
  .card {
    --font-lg: var(--font-md);
    display: flex;
    flex: 0 1 auto;
    flex-direction: column;
    min-height: 0;
    max-height: 60vh;
    margin-bottom: 6px;
    overflow: hidden;
    border: 1px solid var(--edge);
    border-radius: 10px;
    outline: none;
  }
  .card:focus-within {
    border-color: var(--accent-text);
  }
  .edit {
    height: 34rem;
  }
  .head {
    flex: none;
    padding: 2px 4px 2px 12px;
    border-bottom: 1px solid var(--line);
    background: var(--warn-bg);
  }
  .card:focus-within .hint {
    visibility: hidden;
  }
  .card:not(:focus-within) :global(:is(footer, .bar) [data-keys]::after) {
    opacity: 0.35;
  }
  .card > :global(.body),
  .card > :global(.body > .scroll) {
    flex: 1 1 auto;
  }
  .card :global(.page) {
    gap: 6px;
    padding: 8px 12px;
  }
  .card :global(.page :is(pre, fieldset)) {
    max-width: none;
    margin-bottom: 4px;
  }
  .card :global(.page pre) {
    padding-block: 6px;
  }
  .card :global(.plan) {
    max-height: 24vh;
  }
  .card > :global(footer) {
    padding-inline: 12px;
  }
  .card :global(.more button::after) {
    display: none;
  }
  @container (max-height: 37rem) {
    .card {
      max-height: none;
    }
    .card :global(.effects) {
      max-height: calc(var(--leading) + 2px);
    }
    .head {
      display: none;
    }
  }
</style>
