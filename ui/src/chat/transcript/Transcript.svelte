<!-- The messages. Only those near the view are drawn, and earlier ones are read as the reader nears them. -->
<script lang="ts">
  import { tick, untrack } from "svelte";
  import type { ChatMatch, Session } from "../../ipc/wire";
  import { currentStep } from "../../sessions/words";
  import Button from "../../shared/Button.svelte";
  import { elapsed } from "../../shared/clock";
  import Icon from "../../shared/Icon.svelte";
  import { useKeyboard } from "../../shared/keyboard.svelte";
  import { isRunning, stateWord } from "../../shared/names";
  import ProblemNotice from "../../shared/ProblemNotice.svelte";
  import { t } from "../../shared/text";
  import ToLatest from "../../shared/ToLatest.svelte";
  import type { Entry, Thread } from "../thread.svelte";
  import Message from "./Message.svelte";
  import { Place } from "./place.svelte";
  import { Sight } from "./sight";

  let { thread, session }: { thread: Thread; session: Session | undefined } = $props();

  const place = new Place(untrack(() => thread));
  const sight = new Sight();
  let list: HTMLElement;

  const entries = $derived(thread.entries ?? []);
  const undone = $derived(entries.findIndex(({ message }) => message.id === thread.about?.undone_from));
  const live = $derived(session !== undefined && isRunning(session.state));
  /** An opencode that ends in mid-turn leaves no word of that in the conversation. */
  const isCutOff = $derived.by(() => {
    const last = entries.at(-1)?.message;
    if (last?.author !== "agent" || last.ended_at !== null || last.stopped || last.error !== null) return false;
    return (session?.state === "idle" || session?.state === "failed") && session.since >= last.at;
  });

  export const toEnd = () => place.toEnd();

  export async function reveal({ message, part }: ChatMatch) {
    const entry = thread.entry(message);
    if (entry) entry.drawn = true;
    await tick();
    const row = place.row(message);
    const holder = [...(row?.querySelectorAll<HTMLElement>("[data-part]") ?? [])].find(
      (it) => it.dataset.part === part,
    );
    const target = holder?.querySelector("mark") ?? holder ?? row;
    if (target) place.bringIntoView(target);
  }

  const drawnWhenNear = (entry: Entry) =>
    sight.watch((near, height) => {
      if (entry.drawn) entry.height = height;
      entry.drawn = near;
    });

  const turnPage = (by: number) => list.scrollBy({ top: by * 0.9 * list.clientHeight });
  const keyboard = useKeyboard();
  keyboard.bind(() => ({ keys: "PageUp", run: () => turnPage(-1) }));
  keyboard.bind(() => ({ keys: "PageDown", run: () => turnPage(1) }));
</script>

<div class="column frame">
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (a region that scrolls has to take the keyboard) -->
  <div
    class="scroll"
    role="log"
    aria-live="off"
    aria-label={t("chat-messages")}
    tabindex="0"
    bind:this={list}
    {@attach (list) => untrack(() => place.scroller(list))}
  >
    <div class="sizer">
      <div class="page">
        {#if thread.older !== null}
          {#key thread.older}
            <p class="older" {@attach sight.watch((near) => near && thread.readOlder())}>
              <Button label={t("chat-older")} look="quiet" onpress={() => thread.readOlder()} />
            </p>
          {/key}
          <ProblemNotice problem={thread.paging.problem} />
        {/if}
        {#each entries as entry, index (entry)}
          <div
            class={["message", { undone: undone >= 0 && index >= undone }]}
            data-message={entry.message.id}
            style:height={entry.drawn ? undefined : `${entry.height}px`}
            {@attach drawnWhenNear(entry)}
          >
            {#if entry.drawn}<Message {thread} {entry} {live} />{/if}
          </div>
        {/each}
        <p class="row muted doing">
          {#if session && live && session.state !== "waiting"}
            <Icon name={session.state} size={14} />
            <span role="status">{stateWord(session.state)}</span>
            {#if session.progress.started !== null}<span class="figure">{elapsed(session.progress.started)}</span>{/if}
            {#if session.progress.retry}<span class="clip">{currentStep(session, undefined)}</span>{/if}
          {:else if isCutOff}
            <span class="clip" role="status">{session?.reason ?? t("step-stopped")}</span>
          {/if}
        </p>
      </div>
    </div>
  </div>
  {#if !place.following}<ToLatest label={t("chat-latest")} onpress={toEnd} />{/if}
</div>

<style>
  .frame,
  .page {
    position: relative;
  }
  .scroll {
    overflow-x: hidden;
    outline: none;
    overflow-anchor: none;
    contain: strict;
  }
  .sizer {
    overflow: clip;
  }
  .page {
    max-width: var(--page);
    margin: 0 auto;
    padding: 8px 24px 4px;
  }
  .message {
    display: flow-root;
  }
  .undone {
    opacity: 0.5;
  }
  .older {
    text-align: center;
  }
  .doing {
    height: var(--control);
    font-size: var(--font-sm);
  }
</style>
