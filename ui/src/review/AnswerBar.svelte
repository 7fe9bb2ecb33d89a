<script lang="ts">
  import type { Snippet } from "svelte";
  import { isTextBox, isTyping } from "../diff/typing";
  import type { Answer, Ask, FileDiff } from "../ipc/wire";
  import Button from "../shared/Button.svelte";
  import { chordLabel, isComposing } from "../shared/chords";
  import { useKeyboard } from "../shared/keyboard.svelte";
  import { t } from "../shared/text";
  import type { Draft } from "./drafts.svelte";
  import { Guard } from "./guard.svelte";
  import { partOf } from "./picks";
  import TextBox from "./TextBox.svelte";
  import type { Upcoming } from "./upcoming.svelte";

  interface Props {
    ask: Ask;
    files: FileDiff[];
    draft: Draft;
    upcoming: Upcoming;
    /** Why the proposal can only be taken whole. */
    barred?: string;
    hasEditsToCome: boolean;
    canApprove: boolean;
    canReject: boolean;
    answer: (answer: Answer) => void;
    tryIt: () => void;
    effects: Snippet;
  }

  let { ask, files, draft, upcoming, barred, hasEditsToCome, canApprove, canReject, answer, tryIt, effects }: Props =
    $props();

  const [TO_REASON, FROM_REASON] = ["Mod+E", "Alt+Enter"];
  let box = $state<HTMLTextAreaElement>();
  let inReason = $state(false);

  // In a text box, Mod+Backspace deletes and Mod+Enter means "done". So the chords rest while one has the focus,
  // and for a moment after that or after the window gets the focus. A box that scrolls away leaves them at rest.
  let typing = $state(false);
  let focusings = $state(0);
  const listening = new Guard(
    () => !typing && !isTyping(),
    () => focusings,
  );
  const follow = (target: EventTarget | null) => queueMicrotask(() => (typing = isTextBox(target)));

  const divisible = $derived(ask.reach.divisible && barred === undefined);
  const { part, total, whole } = $derived(partOf(files, draft));
  const allow = $derived.by((): { label: string; answer?: Answer } => {
    if (whole && !(draft.hasFeedback && divisible)) return { label: t("allow"), answer: { type: "allow" } };
    const answer = divisible && part.hunks.length + part.edited.length > 0 ? part : undefined;
    // Typing leaves the label alone: a wider button would slide under a pointer that rests on Reject.
    if (whole) return { label: t("allow"), answer };
    if (part.edited.length > 0) return { label: t("review-allow-own"), answer };
    return { label: t("review-allow-part", { count: part.hunks.length, total }), answer };
  });
  /** An answer that reaches past this ask takes it as proposed, and carries no notes. */
  const canWiden = $derived(canApprove && allow.answer?.type === "allow");

  const keyboard = useKeyboard();
  keyboard.bind(() => ({ keys: TO_REASON, label: t("review-reason-key"), run: () => box?.focus() }));
  keyboard.bind(() => ({ keys: inReason ? FROM_REASON : undefined, disabled: !canReject, run: reject }));

  const chord = (keys: string) => ({ keys: listening.open ? keys : undefined, shownKeys: keys });

  function reject() {
    answer({ type: "reject", feedback: draft.feedback });
  }

  function leaveReason(event: KeyboardEvent) {
    if (event.key !== "Escape" || isComposing(event)) return;
    event.stopPropagation();
    box?.closest("section, main")?.querySelector<HTMLElement>(".scroll[tabindex]")?.focus();
    box?.blur();
    follow(null);
  }
</script>

<svelte:window onfocus={() => focusings++} />
<svelte:document onfocusin={({ target }) => follow(target)} onpointerdown={({ target }) => follow(target)} />

<footer class={["bottom-bar", { listening: listening.open }]}>
  {@render effects()}
  <div class="row main">
    <label class="row field" data-keys={chordLabel(inReason ? FROM_REASON : TO_REASON)}>
      <TextBox
        label={t("review-reason")}
        bind:box
        bind:value={draft.reason}
        onfocus={() => (inReason = true)}
        onblur={() => queueMicrotask(() => (inReason = false))}
        onkeydown={leaveReason}
      />
    </label>
    <div class={["row answers", { seen: hasEditsToCome }]}>
      <Button label={t("reject")} {...chord("Mod+Backspace")} disabled={!canReject} onpress={reject} />
      {#if ask.always.length > 0}
        <Button
          label={t("always")}
          {...chord("Mod+Shift+Enter")}
          disabled={!canApprove}
          ignoreEnter
          onpress={() => answer({ type: "always" })}
        />
      {/if}
      <Button
        label={allow.label}
        look="primary"
        {...chord("Mod+Enter")}
        disabled={!canApprove || !allow.answer}
        ignoreEnter
        onpress={() => allow.answer && answer(allow.answer)}
      />
      {#if hasEditsToCome}
        <Button
          label={t("review-allow-seen", { count: upcoming.seals.length + 1 })}
          {...chord("Mod+Shift+Enter")}
          title={t("review-allow-seen-hint")}
          disabled={!canWiden || upcoming.seals.length === 0}
          ignoreEnter
          onpress={() => answer({ type: "allow_seen", seals: upcoming.seals })}
        />
      {/if}
    </div>
  </div>
  <div class="row more">
    <Button
      label={t("review-stop")}
      look="quiet"
      {...chord("Mod+Shift+Backspace")}
      title={t("review-stop-hint")}
      disabled={!canReject}
      onpress={() => answer({ type: "stop", feedback: draft.feedback })}
    />
    {#if ask.kind === "edit"}
      {#if ask.reach.to_come.length > 0}
        <Button
          label={t("review-skip")}
          look="quiet"
          {...chord("Mod+Shift+S")}
          title={barred ?? t("review-skip-hint")}
          disabled={!canReject || barred !== undefined}
          onpress={() => answer({ type: "part", hunks: [], edited: [], feedback: draft.feedback })}
        />
      {/if}
      <span class="grow"></span>
      <Button
        label={t("review-try")}
        look="quiet"
        title={barred ?? t("review-try-hint")}
        disabled={!canApprove || !whole || barred !== undefined || ask.trial_until !== null}
        ignoreEnter
        onpress={tryIt}
      />
      <Button
        label={t("review-allow-turn")}
        look="quiet"
        {...chord("Mod+Shift+A")}
        title={t("review-allow-turn-hint")}
        disabled={!canWiden}
        ignoreEnter
        onpress={() => answer({ type: "allow_turn" })}
      />
    {/if}
  </div>
</footer>

<style>
  footer {
    display: block;
    padding-bottom: 4px;
  }
  footer:not(.listening) :global(button::after) {
    opacity: 0.35;
  }
  .main,
  .answers,
  .more {
    flex-wrap: wrap;
    align-items: flex-end;
    justify-content: flex-end;
    row-gap: 4px;
  }
  .field {
    flex: 1 1 12rem;
    height: auto;
    min-height: var(--control);
    padding-block: 3px;
  }
  /* Room for any count, so that scrolling moves no button. */
  .seen > :global(button:last-child) {
    min-width: 17.5rem;
  }
  .more {
    justify-content: flex-start;
    gap: 0;
    margin: 4px -8px 0;
  }
  @container (max-width: 74rem) {
    .more :global(button::after) {
      display: none;
    }
  }
  @container (max-width: 56rem) {
    .answers :global(button[data-keys]) {
      padding-inline: 8px;
    }
    .seen > :global(button:last-child) {
      min-width: 10rem;
    }
    .answers :global(button::after) {
      display: none;
    }
  }
</style>
